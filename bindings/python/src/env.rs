//! Environments, which `affray.aec` and `affray.batch` dress for learners.

use std::collections::BTreeMap;

use affray::env::{self, ACTIONS, Buffers};
use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::battle::Battle;
use crate::convert::{from_python, seat};
use crate::engine::Engine;
use crate::errors::{Outcome, usage};

#[pyclass(module = "affray._native", frozen)]
pub struct Environment {
    engine: Py<Engine>,
    environment: env::Environment,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(engine: Py<Engine>, options: &Bound<'_, PyAny>) -> Outcome<Self> {
        Ok(Self { environment: env::Environment::new(&engine.get().0, from_python("", options)?)?, engine })
    }

    #[getter]
    fn seats(&self) -> usize {
        self.environment.seats()
    }

    #[getter]
    fn learners(&self) -> Vec<usize> {
        (0..self.seats()).filter(|&seat| self.environment.is_learners(seat)).collect()
    }

    #[getter]
    fn observation_size(&self) -> usize {
        self.environment.observation_size()
    }

    #[getter]
    fn parts(&self) -> Vec<(&str, usize, usize, Vec<&str>)> {
        self.environment.parts().iter().map(|part| (part.name, part.start, part.rows, part.columns.clone())).collect()
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        self.environment.names().to_vec()
    }

    fn begin(&self, py: Python<'_>, seed: u64, game: u64) -> Outcome<Episode> {
        Ok(Episode { episode: self.environment.begin(seed, game)?, owner: self.sibling(py) })
    }

    fn batch(&self, py: Python<'_>, size: usize, seed: u64, threads: Option<usize>) -> Outcome<Batch> {
        let batch = py.detach(|| env::Batch::new(&self.environment, size, seed, threads))?;
        Ok(Batch { batch, engine: self.engine.clone_ref(py) })
    }
}

impl Environment {
    fn sibling(&self, py: Python<'_>) -> Self {
        Self { engine: self.engine.clone_ref(py), environment: self.environment.clone() }
    }
}

#[pyclass(module = "affray._native")]
pub struct Episode {
    owner: Environment,
    episode: env::Episode,
}

type Seen<'py> = (Bound<'py, PyArray1<i16>>, Bound<'py, PyArray1<i8>>);

#[pymethods]
impl Episode {
    #[getter]
    fn seat(&self) -> Option<u8> {
        self.episode.seat().map(|seat| seat.0)
    }

    #[getter]
    fn seats(&self) -> u8 {
        self.episode.battle().seats()
    }

    #[getter]
    fn truncated(&self) -> bool {
        self.episode.is_truncated()
    }

    fn reward(&self, seat: i64) -> Outcome<f32> {
        Ok(self.episode.reward(self::seat(seat)?))
    }

    fn battle(&self, py: Python<'_>) -> Battle {
        Battle::new(self.owner.engine.clone_ref(py), self.episode.battle().clone())
    }

    fn observe<'py>(&mut self, py: Python<'py>, seat: i64) -> Outcome<Seen<'py>> {
        let seat = self.episode.battle().check_seat(self::seat(seat)?)?;
        let (mut observation, mut mask) = (vec![0; self.owner.observation_size()], [false; ACTIONS]);
        self.episode.observe(seat, &mut observation, &mut mask);
        Ok((PyArray1::from_slice(py, &observation), PyArray1::from_slice(py, &mask.map(i8::from))))
    }

    fn step(&mut self, action: i64) -> Outcome<()> {
        let action = usize::try_from(action).map_err(|_| usage(format!("there is no action {action}")))?;
        Ok(self.episode.step(action)?)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Self {
        Self { owner: self.owner.sibling(py), episode: self.episode.clone() }
    }
}

#[pyclass(module = "affray._native")]
pub struct Batch {
    engine: Py<Engine>,
    batch: env::Batch,
}

/// The fields of `affray.batch.Step`.
#[derive(FromPyObject)]
struct Arrays<'py> {
    observations: PyReadwriteArrayDyn<'py, i16>,
    masks: PyReadwriteArrayDyn<'py, bool>,
    seats: PyReadwriteArrayDyn<'py, u8>,
    rewards: PyReadwriteArrayDyn<'py, f32>,
    terminated: PyReadwriteArrayDyn<'py, bool>,
    truncated: PyReadwriteArrayDyn<'py, bool>,
}

fn rows<'a, T: Element>(array: &'a mut PyReadwriteArrayDyn<'_, T>) -> Outcome<&'a mut [T]> {
    array.as_array_mut().into_slice().ok_or_else(|| usage("a buffer must be contiguous, row by row"))
}

#[pymethods]
impl Batch {
    #[getter]
    fn decisions(&self) -> u64 {
        self.batch.decisions()
    }

    fn reset(&mut self, py: Python<'_>, seed: u64) -> Outcome<()> {
        Ok(py.detach(|| self.batch.reset(seed))?)
    }

    fn step(
        &mut self,
        py: Python<'_>,
        actions: Option<PyReadonlyArray1<'_, i64>>,
        mut out: Arrays<'_>,
    ) -> Outcome<BTreeMap<String, u64>> {
        let actions = actions.map(|actions| actions.as_array().to_vec());
        let out = Buffers {
            observations: rows(&mut out.observations)?,
            masks: rows(&mut out.masks)?,
            seats: rows(&mut out.seats)?,
            rewards: rows(&mut out.rewards)?,
            terminated: rows(&mut out.terminated)?,
            truncated: rows(&mut out.truncated)?,
        };
        py.detach(|| match actions {
            Some(actions) => self.batch.step(&actions, out),
            None => self.batch.observe(out),
        })?;
        Ok(self.batch.take_faults())
    }

    fn battle(&self, py: Python<'_>, index: i64) -> Outcome<Battle> {
        let episode = usize::try_from(index).ok().and_then(|index| self.batch.episode(index));
        let episode = episode.ok_or_else(|| usage(format!("there is no game {index} among {}", self.batch.size())))?;
        Ok(Battle::new(self.engine.clone_ref(py), episode.battle().clone()))
    }
}
