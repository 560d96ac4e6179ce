//! Batches of games, whole or in shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use affray::Error;
use affray::sim::Results;
use affray::simulation::{self, Parcel, Watch};
use pyo3::prelude::*;

use crate::convert::{from_python, to_python};
use crate::engine::Engine;
use crate::errors::{Outcome, usage};

/// How soon Ctrl-C is noticed.
const PATIENCE: Duration = Duration::from_millis(50);

#[pyclass(module = "affray._native")]
pub struct Simulation {
    simulation: simulation::Simulation,
    results: Results,
}

impl From<simulation::Simulation> for Simulation {
    fn from(simulation: simulation::Simulation) -> Self {
        Self { results: simulation.no_results(), simulation }
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python<'_>, engine: &Engine, options: &Bound<'_, PyAny>) -> Outcome<Self> {
        let plan = from_python("", options)?;
        Ok(py.detach(|| simulation::Simulation::new(&engine.0, plan))?.into())
    }

    #[getter]
    fn games(&self) -> u64 {
        self.simulation.games()
    }

    /// Python only notices signals on its main thread, so that waits while another plays.
    fn run(&mut self, py: Python<'_>, progress: Option<Py<PyAny>>) -> Outcome<()> {
        let (simulation, stop, done) = (&self.simulation, &AtomicBool::new(false), &AtomicU64::new(0));
        let look_up = || {
            Python::attach(|py| {
                py.check_signals()?;
                let told =
                    progress.as_ref().map(|tell| tell.call1(py, (done.load(Ordering::Relaxed), simulation.games())));
                told.transpose().map(drop)
            })
        };
        let play = move || {
            let count = |more| _ = done.fetch_add(more, Ordering::Relaxed);
            simulation.play(0..simulation.games(), Watch { stop: Some(stop), progress: Some(&count) })
        };
        self.results = py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let player = std::thread::Builder::new().spawn_scoped(scope, move || drop(sender.send(play())));
                player.map_err(|error| Error::System(format!("cannot start a thread: {error}")))?;
                loop {
                    let received = receiver.recv_timeout(PATIENCE);
                    look_up().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    match received {
                        Ok(results) => return Outcome::Ok(results?),
                        Err(RecvTimeoutError::Timeout) => {}
                        Err(RecvTimeoutError::Disconnected) => panic!("the thread that played the batch has panicked"),
                    }
                }
            })
        })?;
        Ok(())
    }

    fn parcel(&self) -> Outcome<String> {
        serde_json::to_string(&self.simulation.parcel()?).map_err(usage)
    }

    #[staticmethod]
    fn open(py: Python<'_>, parcel: &str) -> Outcome<Self> {
        let parcel: Parcel = serde_json::from_str(parcel).map_err(usage)?;
        Ok(py.detach(|| parcel.open())?.into())
    }

    fn play_share(&self, py: Python<'_>, first: u64, end: u64) -> Outcome<Vec<u8>> {
        let results = py.detach(|| self.simulation.play(first..end, Watch::default()))?;
        Ok(postcard::to_allocvec(&results).expect("memory takes any results"))
    }

    fn add_share(&mut self, share: &[u8]) -> Outcome<()> {
        let share = postcard::from_bytes(share).map_err(usage)?;
        self.results = std::mem::replace(&mut self.results, Results::new(0, 0)).merge(share);
        Ok(())
    }

    fn report<'py>(&self, py: Python<'py>, seconds: f64) -> Outcome<Bound<'py, PyAny>> {
        to_python(py, &self.simulation.report(&self.results, seconds).to_json())
    }
}
