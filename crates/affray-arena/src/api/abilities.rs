//! Abilities: their definitions, their grants, and their runs.

use std::sync::Arc;

use affray_core::DefId;

use super::{Arena, after};
use crate::error::require;
use crate::game::refusal;
use crate::state::State;
use crate::timeline::Mark;
use crate::{Ability, AbilityId, ActivationId, Error, ErrorKind, GrantId, Id, Nanos, Phase, Result, Tag};

/// A grant as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrantState<'a> {
    /// Which it is.
    pub id: GrantId,
    /// Who holds it.
    pub owner: &'a str,
    /// What its next run will be.
    pub ability: &'a Ability,
    /// The time until it can be activated again.
    pub cooldown: Nanos,
}

/// A run that has just started. Its id is also that of its execution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activation {
    /// The run.
    pub id: ActivationId,
    /// What it is a run of.
    pub grant: GrantId,
    /// Its instance: see [`Instancing`](crate::Instancing).
    pub instance: u64,
}

/// Where a run stands after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    /// The run.
    pub activation: ActivationId,
    /// Its phase. It is [`Phase::Completed`] once, and then the run is gone.
    pub phase: Phase,
    /// How far it has come, which is never beyond its end.
    pub elapsed: Nanos,
    pub(crate) version: u32,
    pub(crate) marks: (u32, u32),
}

impl Advance {
    /// The marks that the step passed, as positions among those of the run's [ability](AbilityStep::ability).
    pub fn mark_range(&self) -> std::ops::Range<usize> {
        self.marks.0 as usize..self.marks.1 as usize
    }
}

/// A step of the abilities' clock that has just happened.
#[derive(Clone, Copy, Debug)]
pub struct AbilityStep<'a> {
    /// Each run that it moved, in order of activation.
    pub advances: &'a [Advance],
    state: &'a State,
}

impl<'a> AbilityStep<'a> {
    /// The ability as it was when one of this step's runs started.
    pub fn ability(&self, advance: &Advance) -> &'a Arc<Ability> {
        &self.state.catalog.versions[advance.version as usize].ability
    }

    /// The marks that one of this step's runs passed in it.
    pub fn marks(&self, advance: &Advance) -> &'a [Mark] {
        &self.ability(advance).timeline.marks[advance.mark_range()]
    }

    /// How many runs completed.
    pub fn completed(&self) -> usize {
        self.advances.iter().filter(|advance| advance.phase == Phase::Completed).count()
    }

    /// How many runs go on.
    pub fn active(&self) -> usize {
        self.state.runs.len() - self.state.board().ended_runs as usize
    }
}

impl Arena {
    /// The ability with a name such as `combat-ability:dash`.
    pub fn find_ability(&self, name: &str) -> Result<AbilityId> {
        Id::check(name)?;
        self.state.catalog.find(name).ok_or_else(no_ability)
    }

    /// An ability's present definition.
    pub fn ability(&self, ability: AbilityId) -> Result<&Ability> {
        let catalog = &self.state.catalog;
        if (ability.0 as usize) < catalog.current.len() { Ok(&catalog.get(ability).ability) } else { Err(no_ability()) }
    }

    /// Adds an ability.
    pub fn register_ability(&mut self, ability: Ability) -> Result<AbilityId> {
        ability.check()?;
        if self.state.catalog.find(ability.id.as_str()).is_some() {
            return Err(Error::new(ErrorKind::AlreadyExists, "definitionId", "an ability has this id already"));
        }
        Ok(Arc::make_mut(&mut self.state.catalog).put(ability, DefId::ZONE, &[]))
    }

    /// Replaces the ability of the same name. Grants, instances and cooldowns stay, and runs keep the definition that
    /// they started with. An ability of content's keeps its handlers, and the windows that still fit unless it is given
    /// others.
    pub fn replace_ability(&mut self, mut ability: Ability) -> Result<AbilityId> {
        ability.check()?;
        let (id, state) = (self.find_ability(ability.id.as_str())?, &mut self.state);
        let old = state.catalog.get(id);
        if old.ability.instancing != ability.instancing
            && state.grants.iter().any(|each| each.ability == id && !each.is_revoked)
        {
            return Err(Error::new(ErrorKind::Conflict, "instancing", "instancing cannot change while a grant exists"));
        }
        if old.script != DefId::ZONE && ability.windows.is_empty() && ability.group != crate::Group::Independent {
            let end = ability.timeline.duration();
            let kept = old.ability.windows.iter().filter(|window| window.from < end);
            ability.windows = kept.map(|window| crate::Window { to: window.to.min(end), ..window.clone() }).collect();
        }
        let (script, running) = (old.script, state.runs.iter().filter(|run| run.is_live()).map(|run| run.version));
        Ok(Arc::make_mut(&mut state.catalog).put(ability, script, &running.collect::<Vec<_>>()))
    }

    /// Gives an owner an ability. An owner need not have a fighter, and may hold one ability twice.
    pub fn grant(&mut self, owner: &str, ability: AbilityId) -> Result<GrantId> {
        require(!owner.is_empty(), "ownerId", "an owner cannot be empty")?;
        self.ability(ability)?;
        let owner = self.owner_or_new(owner);
        self.transact(|game| Ok(game.grant(owner, ability)))
    }

    /// Takes a grant away. It must not be running.
    pub fn revoke(&mut self, grant: GrantId) -> Result<()> {
        let (row, state) = (self.grant_row(grant)?, &mut self.state);
        let revoked = state.grants[row];
        if revoked.running > 0 {
            return Err(Error::new(ErrorKind::Conflict, "grantId", "the grant is running"));
        }
        let later = state.grants_of(revoked.owner).find(|&later| state.grants[later].earlier == grant);
        match later {
            Some(later) => state.grants.edit(later).earlier = revoked.earlier,
            None => state.owners.edit(revoked.owner as usize).last_grant = revoked.earlier,
        }
        state.grants.edit(row).is_revoked = true;
        state.world.board_mut().revoked_grants += 1;
        self.release_owner(revoked.owner);
        self.sweep();
        Ok(())
    }

    #[inline]
    fn grant_row(&self, grant: GrantId) -> Result<usize> {
        self.state
            .grant_index(grant)
            .ok_or_else(|| Error::new(ErrorKind::NotFound, "grantId", "there is no such grant"))
    }

    /// A grant as it stands.
    pub fn grant_state(&self, grant: GrantId) -> Result<GrantState<'_>> {
        let (state, row) = (&self.state, &self.state.grants[self.grant_row(grant)?]);
        let cooldown = (row.ready_at - state.owner_now(row.owner)).max(Nanos::ZERO);
        Ok(GrantState {
            id: grant,
            owner: state.roster.owner_name(row.owner),
            ability: &state.catalog.get(row.ability).ability,
            cooldown,
        })
    }

    /// An owner's grants, in order of id.
    pub fn grants(&self, owner: &str) -> Vec<GrantId> {
        let rows = self.state.roster.owner(owner).into_iter().flat_map(|owner| self.state.grants_of(owner));
        let mut grants: Vec<_> = rows.map(|row| self.state.grants[row].id).collect();
        grants.reverse();
        grants
    }

    /// Those of an owner's grants whose trigger matches an event, whatever their cooldowns. None is activated.
    pub fn matching(&self, owner: &str, event: &Tag) -> Vec<GrantId> {
        let matches =
            |state: GrantState<'_>| state.ability.trigger.as_ref().is_some_and(|trigger| trigger.matches(event));
        self.grants(owner).into_iter().filter(|&grant| self.grant_state(grant).is_ok_and(matches)).collect()
    }

    /// Whether [`Self::activate`] would get past its checks.
    pub fn can_activate(&self, grant: GrantId) -> bool {
        self.state
            .grant_index(grant)
            .is_some_and(|row| refusal(&self.rules, &self.state, &self.state.grants[row]).is_none())
    }

    /// Starts a run, and the grant's cooldown. It checks the cooldown, the instancing, the group, then tags and costs.
    #[inline]
    pub fn activate(&mut self, grant: GrantId, tick: u64) -> Result<Activation> {
        let row = self.grant_row(grant)?;
        if let Some(refusal) = refusal(&self.rules, &self.state, &self.state.grants[row]) {
            return Err(refusal.explain(&self.rules));
        }
        let activation = self.transact(|game| game.activate(row, tick))?;
        if self.state.board().ended_runs as usize > self.state.runs.len() / 2 {
            self.sweep();
        }
        Ok(activation)
    }

    /// Activates a grant now if it can be. Otherwise [`Self::advance_abilities`] does so as soon as it can, for up to
    /// `patience`. An owner remembers one input, the latest.
    pub fn buffer(&mut self, grant: GrantId, tick: u64, patience: Nanos) -> Result<Option<Activation>> {
        let owner = self.state.grants[self.grant_row(grant)?].owner;
        require(patience >= Nanos::ZERO, "seconds", "a buffer's time cannot be negative")?;
        let activation = self.can_activate(grant).then(|| self.activate(grant, tick)).transpose()?;
        let state = &mut self.state;
        if activation.is_none() && state.owners[owner as usize].buffered.0 == 0 {
            state.buffers.push(owner);
        }
        let until = state.owner_now(owner) + patience;
        let holder = state.owners.edit(owner as usize);
        (holder.buffered, holder.buffered_until) = activation.map_or((grant, until), |_| Default::default());
        state.commit();
        Ok(activation)
    }

    /// Ends a run early. Nothing is refunded.
    pub fn cancel(&mut self, activation: ActivationId) -> Result<()> {
        let row = self.state.run_index(activation);
        let row = row.ok_or_else(|| Error::new(ErrorKind::NotFound, "activationId", "there is no such run"))?;
        self.transact(|game| game.end_run(row, Phase::Cancelled))?;
        self.sweep();
        Ok(())
    }

    /// An owner's exclusive run, and its phase.
    pub fn exclusive_run(&self, owner: &str) -> Option<(ActivationId, Phase)> {
        let run = &self.state.runs[self.state.exclusive_run(self.state.roster.owner(owner)?)?];
        Some((run.id, run.phase))
    }

    /// Moves the clock of statuses, runs and cooldowns, which is apart from that of movement. Ticks must rise.
    pub fn advance_abilities(&mut self, tick: u64, step: Nanos) -> Result<AbilityStep<'_>> {
        let (state, board) = (&self.state, self.state.board());
        let until = after(board.clock, step, "delta")?;
        require(board.ability_tick <= Some(tick), "tick", "the tick is before that of the last step")?;
        if board.ability_tick == Some(tick) {
            return Err(Error::new(ErrorKind::Conflict, "tick", "this tick has been stepped already"));
        }
        let is_after_runs =
            tick >= board.latest_activation || state.runs.iter().all(|run| !run.is_live() || run.tick <= tick);
        require(is_after_runs, "tick", "the tick is before that at which a run was activated")?;
        self.transact(|game| {
            game.board_mut().ability_tick = Some(tick);
            game.pass_time(until)?;
            game.advance_runs()?;
            if game.state.buffers.is_empty() { Ok(()) } else { game.try_buffers(tick) }
        })?;
        self.sweep();
        self.sweep_frame();
        Ok(AbilityStep { advances: &self.scratch.advances, state: &self.state })
    }
}

fn no_ability() -> Error {
    Error::new(ErrorKind::NotFound, "definitionId", "there is no such ability")
}
