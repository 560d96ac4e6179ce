//! Runs of abilities: starting them, moving them through their phases and marks, and ending them.

use affray_core::{DefId, EntityId, Flow, Symbol};

use super::statuses::{barring_tag, has_tag};
use super::{Data, Game, current_value};
use crate::api::{Activation, Advance};
use crate::catalog::Version;
use crate::rules::Rules;
use crate::state::{Grant, Run, State, Tenure};
use crate::timeline::{Mark, MarkKind};
use crate::{Ability, symbol, topic};
use crate::{AbilityId, ActivationId, Error, ErrorKind, GrantId, Group, Happening, Instancing, Nanos, Phase};

/// Why a grant cannot be activated now.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    Cooldown,
    Running,
    Blocked,
    NoFighter,
    Tag(Symbol),
    Cost(Symbol),
}

impl Refusal {
    #[cold]
    pub fn explain(self, rules: &Rules) -> Error {
        use ErrorKind::{Conflict, PreconditionViolation as Precondition};
        match self {
            Self::Cooldown => Error::new(Precondition, "cooldown", "the grant is still cooling down"),
            Self::Running => Error::new(Conflict, "grantId", "the grant is running already"),
            Self::Blocked => {
                Error::new(Conflict, "activationGroup", "the owner's exclusive ability cannot be cancelled now")
            }
            Self::NoFighter => Error::new(Precondition, "ownerId", "the ability needs its owner to have a fighter"),
            Self::Tag(tag) => {
                Error::new(Precondition, "tags", format!("the tag `{}` is missing or in the way", rules.text(tag)))
            }
            Self::Cost(name) => {
                Error::new(Precondition, "cost", format!("the fighter has too little `{}`", rules.text(name)))
            }
        }
    }
}

#[inline]
pub(crate) fn refusal(rules: &Rules, state: &State, grant: &Grant) -> Option<Refusal> {
    let Version { ability, script, .. } = state.catalog.get(grant.ability);
    if state.owner_now(grant.owner) < grant.ready_at {
        return Some(Refusal::Cooldown);
    }
    if ability.instancing != Instancing::PerExecution && grant.running > 0 {
        return Some(Refusal::Running);
    }
    if ability.group != Group::Independent
        && let Some(run) = state.exclusive_run(grant.owner).map(|index| &state.runs[index])
        && !state.catalog.versions[run.version as usize].ability.yields_to(&ability.id, state.elapsed(run))
    {
        return Some(Refusal::Blocked);
    }
    if rules.definitions.len() > 1 { content_refusal(rules, state, grant, ability, *script) } else { None }
}

fn content_refusal(rules: &Rules, state: &State, grant: &Grant, ability: &Ability, script: DefId) -> Option<Refusal> {
    let definition = rules.definition(script);
    let Some(fighter) = state.owners[grant.owner as usize].fighter else {
        return (!definition.details.costs.is_empty() || !definition.details.requires.is_empty())
            .then_some(Refusal::NoFighter);
    };
    // Flinching and dying are nothing that a fighter chooses.
    if ability.adapter != Some("reaction") && has_tag(rules, state, fighter, symbol::DISABLE_SKILL) {
        return Some(Refusal::Tag(symbol::DISABLE_SKILL));
    }
    let lacks =
        |&&(name, cost): &&(Symbol, f64)| current_value(rules, state, fighter, name).is_none_or(|held| held < cost);
    let lacking = || definition.details.costs.iter().find(lacks).map(|&(name, _)| Refusal::Cost(name));
    barring_tag(rules, state, fighter, definition).map(Refusal::Tag).or_else(lacking)
}

/// The elapsed time at which a run next has something to do.
#[inline]
fn next_stop(ability: &Ability, phase: Phase, marks_passed: u32) -> Nanos {
    let mark = ability.timeline.marks.get(marks_passed as usize);
    mark.map_or(Nanos::NEVER, |mark| mark.time).min(ability.end_of(phase))
}

impl Game<'_> {
    #[inline]
    pub fn version(&self, version: u32) -> &Version {
        &self.state.catalog.versions[version as usize]
    }

    pub fn mark(&self, version: u32, mark: u32) -> &Mark {
        &self.version(version).ability.timeline.marks[mark as usize]
    }

    pub fn grant(&mut self, owner: u32, ability: AbilityId) -> GrantId {
        let is_per_owner = self.state.catalog.get(ability).ability.instancing == Instancing::PerOwner;
        let board = self.board_mut();
        board.grants += 1;
        board.instances += u64::from(is_per_owner);
        let (id, instance) = (GrantId(board.grants), if is_per_owner { board.instances } else { 0 });
        let holder = self.state.owners.edit(owner as usize);
        holder.uses += 1;
        let earlier = std::mem::replace(&mut holder.last_grant, id);
        self.state.grants.push(Grant {
            id,
            earlier,
            instance,
            ready_at: Nanos::ZERO,
            owner,
            ability,
            running: 0,
            is_revoked: false,
        });
        id
    }

    /// Starts a run of the grant in a row, which has no [`refusal`].
    #[inline]
    pub fn activate(&mut self, row: usize, tick: u64) -> Flow<Activation> {
        let Grant { id: grant, owner, ability, mut instance, .. } = self.state.grants[row];
        let version = self.state.catalog.version_of(ability);
        let &Version { ref ability, script, .. } = self.version(version);
        let (cooldown, group, instancing, next) =
            (ability.cooldown, ability.group, ability.instancing, next_stop(ability, Phase::Windup, 0));
        if let Some(replaced) = self.state.exclusive_run(owner).filter(|_| group != Group::Independent) {
            self.end_run(replaced, Phase::Cancelled)?;
        }

        let board = self.board_mut();
        board.activations += 1;
        board.latest_activation = board.latest_activation.max(tick);
        if instancing == Instancing::PerExecution {
            board.instances += 1;
            instance = board.instances;
        }
        let (id, start) = (ActivationId(board.activations), self.state.owner_now(owner));
        let granted = self.state.grants.edit(row);
        (granted.ready_at, granted.running) = (start + cooldown, granted.running + 1);
        if group != Group::Independent {
            self.state.owners.edit(owner as usize).exclusive = id;
        }
        let run = Run {
            id,
            grant,
            tick,
            start,
            next,
            owner,
            version,
            marks_passed: 0,
            entity: EntityId::NONE,
            phase: Phase::Windup,
        };
        let run = self.state.runs.push(run);
        self.report(Happening::Activated { grant, activation: id });
        if self.rules.definitions.len() > 1 {
            self.start_content(run, script)?;
        }
        Ok(Activation { id, grant, instance })
    }

    fn start_content(&mut self, row: usize, script: DefId) -> Flow {
        let Run { id, owner, version, .. } = self.state.runs[row];
        let Some(fighter) = self.state.owners[owner as usize].fighter else { return Ok(()) };
        if script != DefId::ZONE {
            for &(attribute, cost) in &self.rules.definition(script).details.costs {
                self.add_to_base(fighter, attribute, -cost)?;
            }
            let entity =
                self.enter(script, Tenure { fighter, source: Some(fighter), run: id, ..Tenure::VACANT }, &[])?;
            self.state.runs.edit(row).entity = entity;
            self.tell(entity, topic::WINDUP, Data::Ability(version))?;
        }
        self.emit(topic::USE_ABILITY, fighter, None, || Data::Ability(version))
    }

    #[inline]
    pub fn end_run(&mut self, row: usize, phase: Phase) -> Flow {
        let run = self.state.runs.edit(row);
        run.phase = phase;
        let Run { id, grant, owner, entity, version, .. } = *run;
        self.board_mut().ended_runs += 1;
        if let Some(grant) = self.state.grant_index(grant) {
            self.state.grants.edit(grant).running -= 1;
        }
        if self.state.owners[owner as usize].exclusive == id {
            self.state.owners.edit(owner as usize).exclusive = ActivationId(0);
        }
        if phase == Phase::Cancelled {
            self.report(Happening::Cancelled { activation: id });
        }
        if entity == EntityId::NONE {
            return Ok(());
        }
        self.tell(
            entity,
            if phase == Phase::Cancelled { topic::CANCEL } else { topic::COMPLETE },
            Data::Ability(version),
        )?;
        self.leave(entity)
    }

    /// Brings every run up to the clock, in order of activation.
    #[inline]
    pub fn advance_runs(&mut self) -> Flow {
        self.scratch.advances.clear();
        let (mut row, count) = (0, self.state.runs.len());
        while let Some(mut advance) = self.coast(&mut row, count) {
            self.catch_up(row, &mut advance)?;
            self.scratch.advances.push(advance);
            row += 1;
        }
        Ok(())
    }

    /// Reports the runs from `row` on that only let time pass, and stops at the first that has more to do.
    #[inline]
    fn coast(&mut self, row: &mut usize, count: usize) -> Option<Advance> {
        let (clock, owners, advances) = (self.state.board().clock, &self.state.owners[..], &mut self.scratch.advances);
        for (offset, run) in self.state.runs[*row..count].iter().enumerate().filter(|(_, run)| run.is_live()) {
            let elapsed = Nanos(owners[run.owner as usize].now(clock).0 - run.start.0);
            let marks = (run.marks_passed, run.marks_passed);
            let advance = || Advance { activation: run.id, phase: run.phase, elapsed, version: run.version, marks };
            if elapsed >= run.next {
                *row += offset;
                return Some(advance());
            }
            advances.push(advance());
        }
        None
    }

    /// Takes a run through each phase and mark that it has reached. A phase starts before a mark at the same time.
    fn catch_up(&mut self, row: usize, advance: &mut Advance) -> Flow {
        loop {
            let Run { phase, marks_passed, version, entity, next, .. } = self.state.runs[row];
            let ability = &self.state.catalog.versions[version as usize].ability;
            (advance.phase, advance.marks.1) = (phase, marks_passed);
            if phase >= Phase::Completed || advance.elapsed < next {
                advance.elapsed = advance.elapsed.min(ability.timeline.duration());
                return Ok(());
            }
            let mark = ability.timeline.marks.get(marks_passed as usize);
            let mark = mark.filter(|mark| mark.time < ability.end_of(phase) || phase == Phase::Recover);
            let (phase, marks_passed, topics, data) = match (mark.map(|mark| mark.kind), phase) {
                (Some(kind), _) => {
                    let topics = match kind {
                        MarkKind::Notify => topic::NOTIFY,
                        MarkKind::StateEnter => topic::STATE_ENTER,
                        MarkKind::StateExit => topic::STATE_EXIT,
                    };
                    (phase, marks_passed + 1, topics, Data::Mark(version, marks_passed))
                }
                (None, Phase::Windup) => (Phase::Active, marks_passed, topic::ACTIVE, Data::Ability(version)),
                (None, Phase::Active) => (Phase::Recover, marks_passed, topic::RECOVER, Data::Ability(version)),
                (None, _) => {
                    self.end_run(row, Phase::Completed)?;
                    self.settle()?;
                    continue;
                }
            };
            let next = next_stop(ability, phase, marks_passed);
            let run = self.state.runs.edit(row);
            (run.phase, run.marks_passed, run.next) = (phase, marks_passed, next);
            if entity != EntityId::NONE {
                self.tell(entity, topics, data)?;
                self.settle()?;
            }
        }
    }

    /// Activates the buffered inputs that have become possible, in the order of their grants, and drops stale ones.
    pub fn try_buffers(&mut self, tick: u64) -> Flow {
        let mut waiting: Vec<_> =
            self.state.buffers.iter().map(|&owner| (self.state.owners[owner as usize].buffered, owner)).collect();
        waiting.sort_unstable();
        waiting.dedup();
        for (grant, owner) in waiting.into_iter().filter(|(grant, _)| grant.0 != 0) {
            let is_fresh = self.state.owner_now(owner) <= self.state.owners[owner as usize].buffered_until;
            let row = self.state.grant_index(grant).filter(|_| is_fresh);
            if row.is_some_and(|row| refusal(self.rules, self.state, &self.state.grants[row]).is_some()) {
                continue;
            }
            self.state.owners.edit(owner as usize).buffered = GrantId(0);
            if let Some(row) = row {
                self.activate(row, tick)?;
                self.settle()?;
            }
        }
        Ok(())
    }
}
