//! Carrying fighters' entities and attributes over to other content, which numbers its definitions and names anew.

use affray_core::{DefId, EntityId, Field, Flow, Symbol};

use super::{Game, base_value};
use crate::state::{REMOVED, State, Tenure};
use crate::{FighterId, Nanos, Rules};

/// The definition of `new` that has the sort and the id of one of `old`.
pub(crate) fn successor(old: &Rules, new: &Rules, def: DefId) -> Option<DefId> {
    let definition = (def != DefId::ZONE).then(|| old.definition(def))?;
    new.find(definition.details.sort, definition.id).ok()
}

impl Game<'_> {
    /// Builds the field again from that of `old`, of which this game's state is a copy.
    pub fn inherit(&mut self, old_rules: &Rules, old: &State) -> Flow {
        let (rules, state) = (self.rules, &mut *self.state);
        let field = Field::new(REMOVED.index() + 1, 0);
        state.world.swap(&mut affray_core::State { board: *old.board(), field, store: () });
        state.tenures.rewrite(Vec::clear);
        state.watchers.rewrite(Vec::clear);
        state.vitals.rewrite(|all| all.iter_mut().for_each(|vitals| vitals.node = EntityId::NONE));
        state.runs.rewrite(|runs| runs.iter_mut().for_each(|run| run.entity = EntityId::NONE));
        for row in 0..state.flights.len() {
            let flight = state.flights.edit(row);
            flight.status = successor(old_rules, rules, flight.status).unwrap_or(DefId::ZONE);
        }
        old.ranks.iter().try_for_each(|ranked| self.inherit_fighter(old_rules, old, ranked.fighter))
    }

    fn inherit_fighter(&mut self, old_rules: &Rules, old: &State, fighter: FighterId) -> Flow {
        let rules = self.rules;
        let renamed = |name: Symbol| rules.program.constants().symbols.get(old_rules.text(name));
        for entity in old.entities(fighter) {
            let Some(def) = successor(old_rules, rules, old.field().def(entity)) else { continue };
            let variables = old.field().variables(entity).filter_map(|(name, value)| Some((renamed(name)?, value)));
            let was = old.tenures[entity.index()];
            let blank = Tenure { fighter, source: was.source, run: was.run, ..Tenure::VACANT };
            let heir = self.place(def, blank, &variables.collect::<Vec<_>>())?;
            let now = self.state.tenures.edit(heir.index());
            let deadlines = [&mut now.expires, &mut now.next_tick, &mut now.next_round];
            for (deadline, earlier) in deadlines.into_iter().zip([was.expires, was.next_tick, was.next_round]) {
                if *deadline != Nanos::NEVER && earlier != Nanos::NEVER {
                    *deadline = earlier;
                }
            }
            self.state.run_index(was.run).into_iter().for_each(|row| self.state.runs.edit(row).entity = heir);
        }
        for name in old_rules.attributes.iter().map(|attribute| attribute.name) {
            let attribute = renamed(name).and_then(|name| rules.attribute(name));
            if let Some((attribute, base)) = attribute.zip(base_value(old_rules, old, fighter, name)) {
                self.write_base(fighter, attribute, base);
            }
        }
        // While only some of its modifiers were back, its health and poise may have been cut.
        self.reshaping(fighter, |game| {
            let (vitals, was) = (game.state.vitals.edit(fighter.index()), old.vitals(fighter));
            (vitals.health, vitals.poise) = (was.health, was.poise);
        });
        Ok(())
    }
}
