//! Hot replacement of all content at once.

use std::sync::Arc;

use affray_core::DefId;

use super::Arena;
use crate::catalog::Version;
use crate::game::{Game, Scratch, successor};
use crate::state::State;
use crate::{Error, ErrorKind, Result, Rules};

impl Arena {
    /// Goes on under other content, which is matched to the old by ids, keys and names. No handler runs.
    ///
    /// Abilities change as in [`Self::replace_ability`], and their handlers with them, those of runs too. Statuses keep
    /// their variables and their time, and go if they are no longer defined. Fighters keep what their kinds gave them.
    /// An [`AbilityId`](crate::AbilityId) must be looked up again, and older snapshots no longer fit.
    pub fn replace_rules(&mut self, rules: &Arc<Rules>) -> Result<()> {
        let (mut state, mut scratch) = (self.state.clone(), Scratch::default());
        replace_abilities(&mut state, &self.rules, rules)?;
        let inherited = Game::new(rules, &mut state, &mut scratch, &self.settings).inherit(&self.rules, &self.state);
        inherited.map_err(|stop| self.explain(stop))?;
        state.commit();
        scratch.trace = std::mem::take(&mut self.scratch.trace);
        (self.rules, self.state, self.scratch) = (rules.clone(), state, scratch);
        Ok(())
    }
}

fn replace_abilities(state: &mut State, old_rules: &Rules, rules: &Rules) -> Result<()> {
    let (old, mut catalog) = (state.catalog.clone(), (*rules.catalog).clone());
    let mut ids = Vec::new();
    for Version { ability, script, .. } in old.current.iter().map(|&version| &old.versions[version as usize]) {
        // What the game has registered or replaced stays, and so does the timing of what content has dropped.
        let defined = catalog.find(ability.id.as_str());
        let defined = defined.filter(|&id| *script != DefId::ZONE || catalog.get(id).script != DefId::ZONE);
        ids.push(defined.unwrap_or_else(|| catalog.put((**ability).clone(), DefId::ZONE, &[])));
    }
    for row in 0..state.grants.len() {
        let grant = state.grants.edit(row);
        let was = &old.get(grant.ability).ability;
        grant.ability = ids[grant.ability.0 as usize];
        if !grant.is_revoked && catalog.get(grant.ability).ability.instancing != was.instancing {
            let message = format!("the instancing of {} cannot change while a grant exists", was.id.as_str());
            return Err(Error::new(ErrorKind::Conflict, "instancing", message));
        }
    }
    let mut kept = vec![None; old.versions.len()];
    for row in 0..state.runs.len() {
        let run = state.runs.edit(row);
        let version = &old.versions[run.version as usize];
        run.version = *kept[run.version as usize].get_or_insert_with(|| {
            let script = successor(old_rules, rules, version.script).unwrap_or(DefId::ZONE);
            catalog.versions.push(Version { script, ..version.clone() });
            catalog.versions.len() as u32 - 1
        });
    }
    state.catalog = catalog.into();
    Ok(())
}
