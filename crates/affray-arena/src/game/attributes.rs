//! Fighters' attributes. A *base* is the fighter's own; the *current* value is worked out from it when it is read:
//! `(base + additions) * multipliers`, or the newest override, then held within its bounds.
//!
//! A bound may be another attribute's current value, so bounds are always settled before the values that they hold.

use affray_core::{DefId, EntityId, Flow, Symbol, fail};

use super::{Game, variable};
use crate::rules::{Attribute, Bound, Rules};
use crate::state::State;
use crate::symbol::STATS;
use crate::{FighterId, Nanos};

/// The name under which a fighter keeps when an attribute's base was last written.
fn since(name: Symbol) -> Symbol {
    Symbol(name.0 | 1 << 31)
}

fn stat(name: Symbol) -> Option<usize> {
    STATS.iter().position(|&stat| stat == name)
}

pub(crate) fn bounds(rules: &Rules, state: &State, fighter: FighterId, attribute: &Attribute) -> [f64; 2] {
    let [min, max] = [attribute.min, attribute.max].map(|bound| match bound {
        Bound::Number(number) => number,
        Bound::Attribute(name) => current_value(rules, state, fighter, name).unwrap_or(0.0),
    });
    [min, max.max(min)]
}

/// Regeneration is worked out when the base is read, so it costs nothing in a frame and ignores the frame rate.
pub(crate) fn base_value(rules: &Rules, state: &State, fighter: FighterId, name: Symbol) -> Option<f64> {
    if let Some(stat) = stat(name) {
        return Some(state.profile(fighter).base[stat]);
    }
    let (attribute, node) = (rules.attribute(name)?, state.vitals(fighter).node);
    let base = state.field().get(node, name).unwrap_or(attribute.initial);
    if attribute.regen == 0.0 {
        return Some(base);
    }
    let since = state.field().get(node, since(name)).map_or(state.profile(fighter).born, |nanos| Nanos(nanos as i64));
    let [_, max] = bounds(rules, state, fighter, attribute);
    Some((base + attribute.regen * (state.board().clock - since).seconds()).min(max).max(base))
}

pub(crate) fn current_value(rules: &Rules, state: &State, fighter: FighterId, name: Symbol) -> Option<f64> {
    let (mut sum, mut product, mut set) = (base_value(rules, state, fighter, name)?, 1.0, None);
    for entity in state.entities(fighter) {
        let modifiers = rules.definition(state.field().def(entity)).details.modifiers.iter();
        for modifier in modifiers.filter(|modifier| modifier.attribute == name) {
            let times = modifier.per.map_or(1, |per| variable(state, entity, per).unwrap_or(0.0) as u32);
            sum += modifier.add * f64::from(times);
            product *= power(modifier.multiply, times);
            set = modifier.set.filter(|_| times > 0).or(set);
        }
    }
    let [min, max] =
        rules.attribute(name).map_or([0.0, f64::MAX], |attribute| bounds(rules, state, fighter, attribute));
    Some(set.unwrap_or(sum * product).max(min).min(max))
}

/// By squaring, because the library's power differs between platforms.
fn power(base: f64, exponent: u32) -> f64 {
    let bits = (0..u32::BITS - exponent.leading_zeros()).rev();
    bits.fold(1.0, |result, bit| result * result * if exponent >> bit & 1 == 1 { base } else { 1.0 })
}

impl Game<'_> {
    /// The node that holds a fighter's entities, which is made when it is first needed.
    pub(super) fn node(&mut self, fighter: FighterId) -> EntityId {
        if self.state.vitals(fighter).node == EntityId::NONE {
            self.state.vitals.edit(fighter.index()).node = self.state.world.create(DefId::ZONE, &self.rules.hears);
        }
        self.state.vitals(fighter).node
    }

    pub(super) fn write_base(&mut self, fighter: FighterId, attribute: &Attribute, value: f64) {
        let (node, now) = (self.node(fighter), self.state.board().clock);
        self.state.world.set(node, attribute.name, value);
        if attribute.regen != 0.0 {
            self.state.world.set(node, since(attribute.name), now.0 as f64);
        }
    }

    /// Does something that may change a fighter's attributes. What has regenerated so far is kept under the old bounds.
    pub(super) fn reshaping<T>(&mut self, fighter: FighterId, change: impl FnOnce(&mut Self) -> T) -> T {
        for attribute in self.rules.attributes.iter().filter(|attribute| attribute.regen != 0.0) {
            let base = base_value(self.rules, self.state, fighter, attribute.name);
            base.into_iter().for_each(|base| self.write_base(fighter, attribute, base));
        }
        let result = change(self);
        let [speed, acceleration, max_health, max_poise] =
            STATS.map(|stat| current_value(self.rules, self.state, fighter, stat).unwrap_or(0.0));
        let vitals = self.state.vitals.edit(fighter.index());
        // Only damage kills, so a living fighter keeps a sliver.
        let max_health = if vitals.health > 0.0 { max_health.max(f64::MIN_POSITIVE) } else { max_health };
        (vitals.max_health, vitals.health) = (max_health, vitals.health.min(max_health));
        (vitals.max_poise, vitals.poise) = (max_poise, vitals.poise.min(max_poise));
        let (drive, profile) =
            (self.state.drives.edit(vitals.rank as usize), self.state.profiles.edit(fighter.index()));
        profile.speed = speed;
        (drive.desired, drive.acceleration) = (profile.direction * speed * profile.fraction, acceleration);
        result
    }

    /// Sets an attribute's base, within its bounds.
    pub fn set_base(&mut self, fighter: FighterId, name: Symbol, value: f64) -> Flow {
        if !value.is_finite() {
            return fail(format!("an attribute cannot be {value}"));
        }
        match (stat(name), self.rules.attribute(name)) {
            (Some(stat), _) => {
                self.reshaping(fighter, |game| game.state.profiles.edit(fighter.index()).base[stat] = value.max(0.0))
            }
            (_, Some(attribute)) => self.reshaping(fighter, |game| {
                let [min, max] = bounds(game.rules, game.state, fighter, attribute);
                game.write_base(fighter, attribute, value.max(min).min(max));
            }),
            _ => return fail("there is no such attribute"),
        }
        Ok(())
    }

    /// Adds to an attribute's base. One that a lowered bound hides part of loses that part first.
    pub fn add_to_base(&mut self, fighter: FighterId, name: Symbol, amount: f64) -> Flow {
        let base = base_value(self.rules, self.state, fighter, name).unwrap_or(0.0);
        let max = self.rules.attribute(name).map_or(f64::MAX, |each| bounds(self.rules, self.state, fighter, each)[1]);
        self.set_base(fighter, name, base.min(max) + amount)
    }
}
