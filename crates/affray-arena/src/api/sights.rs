//! What a tool that draws the arena reads, beyond the fighters' states.

use super::Arena;
use crate::game::{bounds, current_value};
use crate::rules::Bound;
use crate::{Ability, FighterId, Happening, Nanos, Phase, Result, Shape};

/// Something to draw that a call set off while the arena was [tracing](Arena::set_tracing).
#[derive(Clone, Debug, PartialEq)]
pub enum Sight {
    /// A hit or a healing, and the position of its note among the trace's entries.
    Figure(Happening, usize),
    /// One of a fighter's handlers looked for fighters in a shape.
    Shape(FighterId, Shape),
}

/// A run as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunState<'a> {
    /// The definition that it started with.
    pub ability: &'a Ability,
    /// Its phase.
    pub phase: Phase,
    /// How far it has come.
    pub elapsed: Nanos,
}

impl Arena {
    /// Takes the sights that belong to the trace. [`Self::take_trace`] drops those that are left.
    pub fn take_sights(&mut self) -> Vec<Sight> {
        std::mem::take(&mut self.scratch.sights)
    }

    /// An owner's exclusive run, or else the oldest of its others.
    pub fn run_state(&self, owner: &str) -> Option<RunState<'_>> {
        let (state, owner) = (&self.state, self.state.roster.owner(owner)?);
        let is_running = || state.grants_of(owner).any(|row| state.grants[row].running > 0);
        let other = || state.runs.iter().position(|run| run.is_live() && run.owner == owner);
        let run = &state.runs[state.exclusive_run(owner).or_else(|| is_running().then(other)?)?];
        let ability = &*state.catalog.versions[run.version as usize].ability;
        Some(RunState { ability, phase: run.phase, elapsed: state.elapsed(run) })
    }

    /// A fighter's attributes that content defines, but for those that only bound others: the name, the value and the
    /// greatest value of each.
    pub fn gauges(&self, fighter: FighterId) -> Result<Vec<(&str, f64, f64)>> {
        self.check(fighter, "subject")?;
        let (rules, state) = (&*self.rules, &self.state);
        let limits = rules.attributes.iter().map(|each| each.max);
        let is_bound = |name| limits.clone().any(|max| matches!(max, Bound::Attribute(other) if other == name));
        let gauges = rules.attributes.iter().filter(|each| !is_bound(each.name)).filter_map(|each| {
            let [_, most] = bounds(rules, state, fighter, each);
            Some((rules.text(each.name), current_value(rules, state, fighter, each.name)?, most))
        });
        Ok(gauges.collect())
    }
}
