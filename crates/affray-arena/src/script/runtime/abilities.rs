//! Grants, and their runs.

use std::ops::Range;
use std::sync::Arc;

use crate::error::require;
use crate::script::argument::{name, natural, time};
use crate::script::method::methods;
use crate::script::reply::{applied, done, nothing, ok};
use crate::script::value::{Items, record, shown_as};
use crate::script::{List, Method, Reply, Value, Visitor};
use crate::timeline::{Mark, MarkKind};
use crate::{Ability, AbilityStep, Activation, ActivationId, Advance, Arena, GrantId, GrantState, Id, Phase, Result};

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Gives an owner an ability, and gives the Grant.
    fn grantAbility(ownerId: &str, definitionId: &str) {
        Id::check(definitionId)?;
        require(!ownerId.is_empty(), "ownerId", "an owner cannot be empty")?;
        runtime.change(|arena| {
            let id = arena.grant(ownerId, arena.find_ability(definitionId)?)?;
            ok(grant(arena, id)?)
        })
    }

    /// Takes away a grant that is not running.
    fn revokeAbility(grantId: i64) {
        runtime.change(|arena| arena.revoke(GrantId(grantId.try_into().unwrap_or(0))).and_then(|()| done()))
    }

    /// Gives a Grant.
    fn abilityGrant(grantId: i64) {
        ok(grant(&*runtime.read()?, grant_id(grantId)?)?)
    }

    /// Lists an owner's Grants, in order of id.
    fn abilityGrants(ownerId: &str) {
        let arena = runtime.read()?;
        ok(arena.grants(ownerId).into_iter().map(|id| grant(&arena, id)).collect::<Result<List>>()?)
    }

    /// Lists the ids of an owner's grants whose trigger matches an event, in order. None is activated.
    fn matchingAbilities(ownerId: &str, eventTag: &str) {
        ok(runtime.read()?.matching(ownerId, &name(eventTag, "eventTag")?).iter().map(|id| id.0).collect::<List>())
    }

    /// Says whether a grant could be activated now.
    fn canActivateAbility(grantId: i64) {
        let arena = runtime.read()?;
        ok(arena.can_activate(arena.grant_state(grant_id(grantId)?)?.id))
    }

    /// Starts a run and the grant's cooldown, and gives the Activation.
    fn activateAbility(grantId: i64, tick: i64) {
        let (grant, tick) = (grant_id(grantId)?, natural(tick, "tick")?);
        runtime.change(|arena| arena.activate(grant, tick).and_then(|activation| activated(arena, activation)))
    }

    /// Activates a grant and gives the Activation, or else keeps trying for `seconds` and gives no value.
    fn bufferAbility(grantId: i64, tick: i64, seconds: f64) {
        let (grant, tick, patience) = (grant_id(grantId)?, natural(tick, "tick")?, time(seconds, "seconds")?);
        runtime.change(|arena| arena.buffer(grant, tick, patience)?.map_or_else(done, |run| activated(arena, run)))
    }

    /// Ends a run early, with no refund, and gives `{activationId, phase}`.
    fn cancelAbility(activationId: i64, tick: i64) {
        require(activationId > 0 && tick >= 0, "activation", "the id must be above 0, and the tick not below")?;
        runtime.change(|arena| {
            arena.cancel(ActivationId(activationId.unsigned_abs()))?;
            applied(run(ActivationId(activationId.unsigned_abs()), Phase::Cancelled))
        })
    }

    /// Gives `{activationId, phase}` of an owner's exclusive run, or no value if it has none.
    fn exclusiveAbility(ownerId: &str) {
        runtime.read()?.exclusive_run(ownerId).map_or_else(nothing, |(id, phase)| ok(run(id, phase)))
    }

    /// Moves runs, cooldowns and statuses on, and gives `{advances, completedCount, activeCount}`. Ticks must rise.
    fn advanceAbilities(tick: i64, seconds: f64) {
        let (tick, step) = (natural(tick, "tick")?, time(seconds, "delta")?);
        runtime.change(|arena| {
            let step = arena.advance_abilities(tick, step)?;
            let advances: List = step.advances.iter().map(|&advance| advanced(&step, advance)).collect();
            let (completed, active) = (step.completed(), step.active());
            applied(record! { advances: advances, completedCount: completed, activeCount: active })
        })
    }
};

fn grant_id(number: i64) -> Result<GrantId> {
    require(number > 0, "grantId", "a grant's id must be above 0").map(|()| GrantId(number.unsigned_abs()))
}

fn grant(arena: &Arena, id: GrantId) -> Result<impl Value + use<>> {
    let GrantState { owner, ability, cooldown, .. } = arena.grant_state(id)?;
    let (owner, definition) = (owner.to_owned(), ability.id.clone());
    Ok(record! { grantId: id.0, ownerId: owner, definitionId: definition, cooldownSeconds: cooldown })
}

fn run(id: ActivationId, phase: Phase) -> impl Value {
    record! { activationId: id.0, phase: phase.name() }
}

fn activated(arena: &Arena, Activation { id, grant, instance }: Activation) -> Result<Reply> {
    let owner = arena.grant_state(grant).ok().map(|grant| grant.owner.to_owned());
    applied(record! { activationId: id.0, grantId: grant.0, instanceId: instance, executionId: id.0, ownerId: owner })
}

fn advanced(step: &AbilityStep, advance: Advance) -> impl Value + use<> {
    let Advance { activation, phase, elapsed, .. } = advance;
    let range = advance.mark_range();
    let events = if range.is_empty() { List::EMPTY } else { List::new(Marks(step.ability(&advance).clone(), range)) };
    record! {
        activationId: activation.0,
        executionId: activation.0,
        phase: phase.name(),
        elapsedSeconds: elapsed,
        events: events,
    }
}

/// Some of an ability's marks, whose payloads are not copied until they are read.
struct Marks(Arc<Ability>, Range<usize>);

impl Items for Marks {
    fn count(&self) -> usize {
        self.1.len()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    fn visit(&self, index: usize, visitor: &mut dyn Visitor) {
        self.0.timeline.marks[self.1.clone()].get(index).visit(visitor);
    }
}

shown_as! {
    Mark => |mark| record! {
        kind: mark.kind, trackId: mark.track, itemId: mark.item, type: mark.type_id, timeSeconds: mark.time,
        payloadJson: mark.payload,
    };
    MarkKind => |kind| match kind {
        MarkKind::Notify => "notify",
        MarkKind::StateEnter => "state_enter",
        MarkKind::StateExit => "state_exit",
    };
}
