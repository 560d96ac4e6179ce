//! Statuses and attributes, which content defines.

use affray_core::Symbol;
use affray_core::effects::dispose;

use super::Arena;
use crate::error::require;
use crate::game::{base_value, current_value, variable};
use crate::rules::Sort;
use crate::{Error, ErrorKind, FighterId, Nanos, Result};

/// A status as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct StatusState<'a> {
    /// The id of its definition.
    pub id: u32,
    /// The name that players see.
    pub name: &'a str,
    /// Who gave it, if a fighter did and is still there.
    pub source: Option<FighterId>,
    /// The time until it ends, unless it lasts.
    pub remaining: Option<Nanos>,
    /// Its variables, in the order they are declared.
    pub variables: Vec<(&'a str, f64)>,
}

impl Arena {
    /// Gives a fighter the status with an id, or gives it again. It says `false` if the fighter is dead, or a tag keeps
    /// the status off.
    pub fn add_status(&mut self, fighter: FighterId, status: u32, source: Option<FighterId>) -> Result<bool> {
        self.check(fighter, "subject")?;
        source.map_or(Ok(()), |source| self.check(source, "source"))?;
        let def = self.rules.find(Sort::Status, status)?;
        self.transact(|game| Ok(game.add_status(def, fighter, source, &[])?.is_some()))
    }

    /// Takes a status from a fighter, and says whether it was there.
    pub fn remove_status(&mut self, fighter: FighterId, status: u32) -> Result<bool> {
        self.check(fighter, "subject")?;
        let held = self.state.field().find(self.state.vitals(fighter).node, self.rules.find(Sort::Status, status)?);
        self.transact(|game| Ok(held.map(|held| dispose(game, held)).transpose()?.is_some()))
    }

    /// A fighter's statuses, in order of arrival.
    pub fn statuses(&self, fighter: FighterId) -> Result<Vec<StatusState<'_>>> {
        self.check(fighter, "subject")?;
        let (rules, state) = (&*self.rules, &self.state);
        let entities = state.entities(fighter).map(|entity| (entity, rules.definition(state.field().def(entity))));
        let statuses =
            entities.filter(|(_, definition)| definition.details.sort == Sort::Status).map(|(entity, definition)| {
                let (tenure, names) =
                    (&state.tenures[entity.index()], definition.variables.iter().map(|spec| spec.name));
                StatusState {
                    id: definition.id,
                    name: &definition.name,
                    source: tenure.source.filter(|&source| state.has(source)),
                    remaining: (tenure.expires != Nanos::NEVER).then(|| tenure.expires - self.clock()),
                    variables: names
                        .filter_map(|name| Some((rules.text(name), variable(state, entity, name)?)))
                        .collect(),
                }
            });
        Ok(statuses.collect())
    }

    /// Whether one of a fighter's statuses or running abilities has a tag.
    pub fn has_tag(&self, fighter: FighterId, tag: &str) -> Result<bool> {
        self.check(fighter, "subject")?;
        Ok(self.symbol(tag).is_some_and(|tag| crate::game::has_tag(&self.rules, &self.state, fighter, tag)))
    }

    /// An attribute's value with its modifiers and within its bounds. Every fighter has `speed`, `acceleration`,
    /// `maxHealth` and `maxPoise`, and whatever content defines.
    pub fn attribute(&self, fighter: FighterId, name: &str) -> Result<f64> {
        self.check(fighter, "subject")?;
        self.symbol(name)
            .and_then(|name| current_value(&self.rules, &self.state, fighter, name))
            .ok_or_else(no_attribute)
    }

    /// An attribute's value before modifiers.
    pub fn base_attribute(&self, fighter: FighterId, name: &str) -> Result<f64> {
        self.check(fighter, "subject")?;
        self.symbol(name).and_then(|name| base_value(&self.rules, &self.state, fighter, name)).ok_or_else(no_attribute)
    }

    /// Sets an attribute's value before modifiers, within its bounds.
    pub fn set_base_attribute(&mut self, fighter: FighterId, name: &str, value: f64) -> Result<()> {
        self.base_attribute(fighter, name)?;
        require(value.is_finite(), "value", "an attribute must be finite")?;
        let name = self.symbol(name).ok_or_else(no_attribute)?;
        self.transact(|game| game.set_base(fighter, name, value))
    }

    fn symbol(&self, text: &str) -> Option<Symbol> {
        self.rules.program.constants().symbols.get(text)
    }
}

fn no_attribute() -> Error {
    Error::new(ErrorKind::NotFound, "attribute", "there is no such attribute")
}
