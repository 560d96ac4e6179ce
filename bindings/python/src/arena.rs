//! An arena, driven by arrays. `affray.arena` has given them their shapes and types.

use affray::any::Compiled;
use affray::arena::navigation::{Goal, Grid, Layout, Topology};
use affray::arena::script::Module;
use affray::arena::script::json::{CallError, Session};
use affray::arena::{self, Amounts, FighterId, FighterSpec, GrantId, Hit, MoveKind, Nanos, Subject, Vec2};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use serde_json::Value;

use crate::convert::{from_python, to_python};
use crate::engine::Engine;
use crate::errors::{Outcome, arena_error, usage};

#[pyclass(module = "affray._native")]
pub struct Arena {
    session: Session,
    /// The subject that was last made up for a fighter.
    last_subject: u128,
}

// SAFETY: a session counts references without atomics, and shares some with its forks. Nothing else holds any, and
// every use and drop of one happens under the global interpreter lock, which no method here lets go of while it
// touches the session.
unsafe impl Send for Arena {}
// SAFETY: as above.
unsafe impl Sync for Arena {}

type Ids<'py> = PyReadonlyArray1<'py, u64>;
type Table<'py> = PyReadonlyArray2<'py, f64>;

fn handles(ids: &Ids<'_>) -> Vec<FighterId> {
    ids.as_array().iter().copied().map(FighterId::from_bits).collect()
}

fn rows<'a, const WIDTH: usize>(table: &'a Table<'_>) -> Outcome<&'a [[f64; WIDTH]]> {
    let numbers = table.as_array().to_slice().filter(|_| table.as_array().ncols() == WIDTH);
    Ok(numbers.ok_or_else(|| usage(format!("the array must have contiguous rows of {WIDTH}")))?.as_chunks().0)
}

/// Names the row at fault.
fn in_row<T>(row: usize, result: arena::Result<T>) -> Outcome<T> {
    result.map_err(|error| arena_error(error.message(), error.kind().code(), &format!("{}[{row}]", error.path())))
}

fn time(seconds: f64) -> Outcome<Nanos> {
    Ok(Nanos::from_seconds(seconds).ok_or_else(|| arena::Error::invalid("seconds", "a time must be finite"))?)
}

impl Arena {
    /// Checks every row, and only then obeys each.
    fn for_each<T: Copy>(
        &self,
        rows: impl Iterator<Item = T> + Clone,
        check: impl Fn(&arena::Arena, T) -> arena::Result<()>,
        mut obey: impl FnMut(&mut arena::Arena, T) -> arena::Result<()>,
    ) -> Outcome<()> {
        let arena = &mut *self.session.runtime().write()?;
        rows.clone().enumerate().try_for_each(|(index, row)| in_row(index, check(arena, row)))?;
        rows.enumerate().try_for_each(|(index, row)| in_row(index, obey(arena, row)))
    }

    /// For what cannot be checked beforehand. One call alone is undone by the arena itself.
    fn all_or_none<T>(&self, calls: usize, work: impl FnOnce(&mut arena::Arena) -> Outcome<T>) -> Outcome<T> {
        let arena = &mut *self.session.runtime().write()?;
        let before = (calls > 1).then(|| arena.snapshot());
        work(arena).inspect_err(|_| before.iter().for_each(|before| arena.restore(before).expect("it is its own")))
    }
}

#[pymethods]
impl Arena {
    #[new]
    fn new(engine: Option<&Engine>, seed: u64) -> Outcome<Self> {
        let module = match engine.map(|engine| engine.0.compiled()) {
            None => Module::default(),
            Some(Compiled::Arena(rules)) => Module::new(rules.clone()),
            Some(_) => return Err(usage("the engine is not for `arena`; load it with ruleset=\"arena\"")),
        };
        Ok(Self { session: Session::new(module, seed), last_subject: 0 })
    }

    fn fork(&self) -> Self {
        Self { session: self.session.fork(), ..*self }
    }

    fn add<'py>(
        &mut self,
        py: Python<'py>,
        specs: Table<'_>,
        team: Option<u8>,
        kind: Option<u32>,
    ) -> Outcome<Bound<'py, PyArray1<u64>>> {
        let (specs, mut last) = (rows(&specs)?, self.last_subject);
        let added = self.all_or_none(specs.len(), |arena| {
            let add = |(row, &[x, z, health, poise, speed, acceleration, radius]): (usize, &[f64; 7])| {
                last = (last + 1..).find(|&number| arena.fighter(Subject(number)).is_err()).expect("one is free");
                let (subject, position) = (Subject(last), Vec2::new(x, z));
                let owner = &subject.to_string();
                let spec = FighterSpec { subject, owner, team, position, radius, health, poise, speed, acceleration };
                let added = match kind {
                    Some(kind) => arena.spawn(kind, &spec),
                    None => arena.register(&spec),
                };
                in_row(row, added).map(FighterId::to_bits)
            };
            specs.iter().enumerate().map(add).collect::<Outcome<Vec<_>>>()
        })?;
        self.last_subject = last;
        Ok(PyArray1::from_vec(py, added))
    }

    fn remove(&mut self, ids: Ids<'_>) -> Outcome<()> {
        let ids = handles(&ids);
        self.all_or_none(ids.len(), |arena| {
            (0..).zip(&ids).try_for_each(|(row, &id)| in_row(row, arena.unregister(id)))
        })
    }

    fn fighters<'py>(&self, py: Python<'py>) -> Outcome<Bound<'py, PyArray1<u64>>> {
        Ok(PyArray1::from_iter(py, self.session.runtime().read()?.fighters().into_iter().map(FighterId::to_bits)))
    }

    fn subject(&self, id: u64) -> Outcome<String> {
        Ok(self.session.runtime().read()?.state(FighterId::from_bits(id))?.subject.to_string())
    }

    /// Rows of `affray.arena.STATE`, one after another.
    fn states<'py>(&self, py: Python<'py>, ids: Ids<'_>) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let (arena, ids) = (self.session.runtime().read()?, handles(&ids));
        let mut states = Vec::<f64>::with_capacity(13 * ids.len());
        for (row, id) in ids.into_iter().enumerate() {
            let state = in_row(row, arena.state(id))?;
            states.extend([state.position, state.velocity, state.facing].map(|each| [each.x, each.z]).as_flattened());
            states.extend([state.health, state.max_health, state.poise, state.max_poise, state.radius]);
            states.extend([state.team.map_or(-1.0, f64::from), u8::from(state.goal.is_some()).into()]);
        }
        Ok(PyArray1::from_vec(py, states))
    }

    fn set_intents(&mut self, ids: Ids<'_>, intents: Table<'_>) -> Outcome<()> {
        let intents: Vec<_> = handles(&ids).into_iter().zip(rows(&intents)?).collect();
        let intent_of = |&(id, &[x, z, fraction]): &(_, &[f64; 3])| (id, Vec2::new(x, z), fraction);
        let set = self.session.runtime().write()?.set_intents(&intents, intent_of);
        set.or_else(|(row, error)| in_row(row, Err(error)))
    }

    fn navigate(&mut self, ids: Ids<'_>, goals: Table<'_>) -> Outcome<()> {
        let ids = handles(&ids);
        self.for_each(
            ids.iter()
                .zip(rows(&goals)?)
                .map(|(&id, &[x, z, radius])| (id, Goal { position: Vec2::new(x, z), radius })),
            |arena, (id, goal)| arena.check_goal(id, goal),
            |arena, (id, goal)| arena.navigate_to(id, goal),
        )
    }

    fn set_poses(&mut self, ids: Ids<'_>, poses: Table<'_>) -> Outcome<()> {
        let (ids, vectors) = (handles(&ids), |pose: &[f64; 6]| [0, 2, 4].map(|at| Vec2::new(pose[at], pose[at + 1])));
        self.for_each(
            ids.iter().copied().zip(rows(&poses)?.iter().map(vectors)),
            |arena, (id, [position, velocity, facing])| arena.check_pose(id, position, velocity, facing),
            |arena, (id, [position, velocity, facing])| arena.set_pose(id, position, velocity, facing),
        )
    }

    /// Rows of `affray.arena.HIT`, one after another.
    fn damage<'py>(
        &mut self,
        py: Python<'py>,
        targets: Ids<'_>,
        sources: Option<Ids<'_>>,
        amounts: Table<'_>,
        damage_type: &str,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let (targets, sources) = (handles(&targets), sources.as_ref().map(handles).unwrap_or_default());
        let hits = targets.iter().zip(rows(&amounts)?).enumerate().map(|(row, (&target, &[health, poise]))| Hit {
            amounts: Amounts { health, poise, ..Amounts::default() },
            ..Hit::new(sources.get(row).copied(), target, 0.0)
        });
        let (mut kind, mut outcomes) = (None, Vec::with_capacity(3 * targets.len()));
        self.for_each(
            hits,
            |arena, hit| arena.check_hit(&hit),
            |arena, hit| {
                // A new type joins the state, so it waits until the hits have been checked.
                let kind = *kind.insert(kind.map_or_else(|| arena.damage_kind(damage_type), Ok)?);
                let outcome = arena.apply_damage(&Hit { kind, ..hit })?;
                outcomes.extend([outcome.applied.health, outcome.applied.poise, (outcome.reaction as u8).into()]);
                Ok(())
            },
        )?;
        Ok(PyArray1::from_vec(py, outcomes))
    }

    fn activate<'py>(&mut self, py: Python<'py>, grants: Ids<'_>, tick: u64) -> Outcome<Bound<'py, PyArray1<u64>>> {
        let (grants, mut activations) = (grants.as_array().to_vec(), Vec::new());
        self.for_each(
            grants.iter().copied().map(GrantId),
            |arena, grant| arena.grant_state(grant).map(drop),
            |arena, grant| {
                activations.push(if arena.can_activate(grant) { arena.activate(grant, tick)?.id.0 } else { 0 });
                Ok(())
            },
        )?;
        Ok(PyArray1::from_vec(py, activations))
    }

    fn set_map(&mut self, costs: Table<'_>, origin: [f64; 2], cell_size: f64, diagonals: bool) -> Outcome<()> {
        let (costs, side) = (costs.as_array(), |cells: usize| u32::try_from(cells).unwrap_or(u32::MAX));
        let mut grid = Grid::new(side(costs.ncols()), side(costs.nrows()))?;
        grid.set_topology(if diagonals { Topology::Ortho8 } else { Topology::Ortho4 });
        for ((z, x), &cost) in costs.indexed_iter().filter(|&(_, &cost)| cost != 1.0) {
            grid.set_cell_cost(x as i32, z as i32, cost)?;
        }
        Ok(self.session.runtime().steer_over(grid, Layout::new(Vec2::new(origin[0], origin[1]), cell_size)?)?)
    }

    fn set_cell(&mut self, x: i32, z: i32, cost: f64) -> Outcome<()> {
        Ok(self.session.runtime().edit_grid(|grid| grid.set_cell_cost(x, z, cost))?)
    }

    fn advance<'py>(&mut self, py: Python<'py>, tick: u64, seconds: f64) -> Outcome<Bound<'py, PyArray1<u64>>> {
        let runtime = self.session.runtime();
        let (plan, mut arena) = (runtime.plan_frame(tick, time(seconds)?)?, runtime.write()?);
        let arrivals = arena.advance_planned(plan)?.events().filter(|event| event.kind == MoveKind::Arrived);
        let arrivals = arrivals.map(|event| event.fighter.to_bits()).collect();
        drop(arena);
        Ok(PyArray1::from_vec(py, arrivals))
    }

    fn advance_abilities(&mut self, tick: u64, seconds: f64) -> Outcome<usize> {
        Ok(self.session.runtime().write()?.advance_abilities(tick, time(seconds)?)?.active())
    }

    fn call<'py>(
        &mut self,
        object: Option<u64>,
        method: &str,
        arguments: &Bound<'py, PyAny>,
    ) -> Outcome<Bound<'py, PyAny>> {
        let result = self.session.call(object, method, &from_python::<Vec<Value>>("arguments", arguments)?);
        let result = result.map_err(|error| match error {
            CallError::Refused(error) => error.into(),
            other => usage(other),
        })?;
        to_python(arguments.py(), &result)
    }

    fn release(&mut self, object: u64) -> Outcome<()> {
        self.session.release(object).map_err(usage)
    }
}
