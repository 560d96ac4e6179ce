//! The rules that entities follow in every ruleset: dispatch, usage, duration, shields and stacking.
//!
//! They are written against [`Effects`], so each ruleset gets its own compiled copy and pays nothing for sharing.

use crate::symbol::{DURATION, SHIELD, USAGE};
use crate::{DefId, Definition, EntityId, Field, Flow, Journaled, Symbol, Topics, Trigger, Usage, VariableSpec, World};

/// An entity that may hear an event, as it was defined when the event started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    /// The entity.
    pub entity: EntityId,
    /// The definition whose triggers are tried.
    pub def: DefId,
}

/// Which listeners to gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Those that can fire where they are now.
    Awake,
    /// Also those that could fire if a handler moved them, such as a weapon that is still in the pile.
    All,
}

/// What a ruleset supplies for the shared rules. `'r` is the lifetime of its compiled content.
pub trait Effects<'r> {
    /// The ruleset's part of a definition.
    type Details: 'r;
    /// The ruleset's part of a trigger.
    type Hook: 'r;
    /// Names one raising of an event.
    type Event: Copy;

    /// The entities.
    fn field(&self) -> &Field;
    /// Looks a definition up.
    fn definition(&self, def: DefId) -> &'r Definition<Self::Details, Self::Hook>;
    /// A stack for the listeners of the events under way.
    fn listeners(&mut self) -> &mut Vec<Listener>;
    /// Pushes an event's listeners in the ruleset's order, and says whether that was all of them.
    fn gather(&mut self, event: Self::Event, topics: Topics, reach: Reach) -> bool;
    /// Tests a trigger's condition, leaving the state as it was.
    fn holds(&mut self, entity: EntityId, trigger: &'r Trigger<Self::Hook>, event: Self::Event) -> Flow<bool>;
    /// Says in the trace that a trigger has no use left, if the event concerns it.
    #[inline]
    fn note_spent(&mut self, _entity: EntityId, _trigger: &'r Trigger<Self::Hook>, _event: Self::Event) {}
    /// Runs a trigger's body, then [`count_use`].
    fn fire(&mut self, entity: EntityId, trigger: &'r Trigger<Self::Hook>, event: Self::Event) -> Flow;
    /// Sets a variable as content would, with its range and its events.
    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow;
    /// Takes an entity off the field, with its events.
    fn remove(&mut self, entity: EntityId) -> Flow;
}

/// Offers an event to its listeners. Their list is fixed at the start; each condition is tested in its turn.
#[inline]
pub fn dispatch<'r, E: Effects<'r>>(host: &mut E, event: E::Event, topics: Topics) -> Flow {
    let base = host.listeners().len();
    let mut complete = host.gather(event, topics, Reach::Awake);
    let mut at = base;
    while let Some(&listener) = host.listeners().get(at) {
        for trigger in &host.definition(listener.def).triggers {
            if !trigger.topics.meets(topics) || !can_fire(host, listener.entity, trigger, event)? {
                continue;
            }
            if !complete {
                // Nothing has changed yet, so this is still the list as of the event's start.
                host.listeners().truncate(base);
                complete = host.gather(event, topics, Reach::All);
                at = base + host.listeners()[base..].iter().take_while(|&&other| other != listener).count();
            }
            host.fire(listener.entity, trigger, event)?;
        }
        at += 1;
    }
    host.listeners().truncate(base);
    Ok(())
}

/// Whether a trigger has uses left and its condition holds.
#[inline]
pub fn can_fire<'r, E: Effects<'r>>(
    host: &mut E,
    entity: EntityId,
    trigger: &'r Trigger<E::Hook>,
    event: E::Event,
) -> Flow<bool> {
    if has_uses(host.field(), entity, &trigger.usages) {
        return host.holds(entity, trigger, event);
    }
    host.note_spent(entity, trigger, event);
    Ok(false)
}

/// Whether none of these limits is spent.
#[inline]
pub fn has_uses(field: &Field, entity: EntityId, usages: &[Usage]) -> bool {
    usages.iter().all(|usage| amount(field, entity, usage.variable) > 0.0)
}

/// Counts one use against each limit.
#[inline]
pub fn count_use<'r>(host: &mut impl Effects<'r>, entity: EntityId, usages: &[Usage]) -> Flow {
    usages.iter().filter(|usage| usage.counted).try_for_each(|usage| consume(host, entity, usage.variable, 1.0))
}

/// Lowers a limit, not below 0. An entity that expires goes with its last `usage`.
pub fn consume<'r>(host: &mut impl Effects<'r>, entity: EntityId, limit: Symbol, count: f64) -> Flow {
    let left = amount(host.field(), entity, limit);
    if left > 0.0 {
        host.assign(entity, limit, left - count.min(left))?;
        if limit == USAGE && expires(host, entity) && amount(host.field(), entity, USAGE) <= 0.0 {
            host.remove(entity)?;
        }
    }
    Ok(())
}

/// Takes an entity off the field. Its `usage` is spent first, for whatever watches that.
pub fn dispose<'r>(host: &mut impl Effects<'r>, entity: EntityId) -> Flow {
    spend_usage(host, entity)?;
    host.remove(entity)
}

/// The first half of [`dispose`], for a ruleset that removes the entity in its own way.
pub fn spend_usage<'r>(host: &mut impl Effects<'r>, entity: EntityId) -> Flow {
    if expires(host, entity) && amount(host.field(), entity, USAGE) > 0.0 {
        host.assign(entity, USAGE, 0.0)?;
    }
    Ok(())
}

/// Lets one unit of time pass for these of an entity's variables: per-round limits refill and `duration` drops.
pub fn upkeep<'r>(host: &mut impl Effects<'r>, entity: EntityId, variables: &[VariableSpec]) -> Flow {
    let definition = host.definition(host.field().def(entity));
    // A transformed entity refills to its new definition's figure.
    for current in variables.iter().filter(|old| old.per_round).filter_map(|old| definition.variable(old.name)) {
        host.assign(entity, current.name, current.initial)?;
    }
    if variables.iter().any(|variable| variable.name == DURATION) {
        host.assign(entity, DURATION, amount(host.field(), entity, DURATION) - 1.0)?;
        if amount(host.field(), entity, DURATION) <= 0.0 {
            dispose(host, entity)?;
        }
    }
    Ok(())
}

/// Spends an entity's shield on `incoming` damage, and says how much it took. A broken shield goes.
pub fn absorb<'r>(host: &mut impl Effects<'r>, entity: EntityId, incoming: f64) -> Flow<f64> {
    let shield = amount(host.field(), entity, SHIELD);
    let taken = shield.min(incoming);
    host.assign(entity, SHIELD, shield - taken)?;
    if shield <= incoming {
        dispose(host, entity)?;
    }
    Ok(taken)
}

/// Gives a new entity its variables. `given` holds values that its creator chose.
#[inline]
pub fn initialise<B: Copy, S: Journaled>(
    world: &mut World<B, S>,
    entity: EntityId,
    specs: &[VariableSpec],
    given: &[(Symbol, f64)],
) {
    for spec in specs {
        world.set(entity, spec.name, spec.created(lookup(given, spec.name)));
    }
}

/// Updates the variables of an entity that is created where it already is.
pub fn restack<'a, B: Copy, S: Journaled>(
    world: &mut World<B, S>,
    entity: EntityId,
    specs: impl Iterator<Item = &'a VariableSpec>,
    given: &[(Symbol, f64)],
) {
    for spec in specs {
        let old = world.state().field.get(entity, spec.name).unwrap_or(0.0);
        world.set(entity, spec.name, spec.recreated(old, lookup(given, spec.name)));
    }
}

fn lookup(given: &[(Symbol, f64)], name: Symbol) -> Option<f64> {
    given.iter().find(|(other, _)| *other == name).map(|&(_, value)| value)
}

fn expires<'r>(host: &impl Effects<'r>, entity: EntityId) -> bool {
    host.definition(host.field().def(entity)).expires
}

/// A missing variable is NaN, which fails every comparison, as `undefined` does in content.
#[inline]
fn amount(field: &Field, entity: EntityId, name: Symbol) -> f64 {
    field.get(entity, name).unwrap_or(f64::NAN)
}
