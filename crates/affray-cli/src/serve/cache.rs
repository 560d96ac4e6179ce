//! Compiled rules, kept for later games.

use std::sync::Arc;

use affray::{Packs, Playable};

use super::errors::load_error;
use super::rpc::Error;
use crate::console::print_report;

/// How many compilations are kept. An open game keeps its own rules alive in any case.
const CACHED_RULES: usize = 8;

/// The last few compilations of one ruleset, with the most recently used last.
pub struct Cache<R>(Vec<(Packs, Arc<R>)>);

impl<R> Default for Cache<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Playable> Cache<R> {
    /// The files are read every time, so that edits are seen, and compiled only when they differ.
    pub fn rules(&mut self, packs: Packs) -> Result<Arc<R>, Error> {
        let rules = match self.0.iter().position(|(known, _)| *known == packs) {
            Some(position) => self.0.remove(position).1,
            None => {
                let rules = R::from_packs(&packs).map_err(load_error)?;
                print_report(rules.warnings());
                Arc::new(rules)
            }
        };
        if self.0.len() == CACHED_RULES {
            self.0.remove(0);
        }
        self.0.push((packs, rules.clone()));
        Ok(rules)
    }
}

#[cfg(test)]
mod tests {
    use affray::duel::Duel;

    use super::*;

    #[test]
    fn a_pack_is_compiled_again_only_when_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let mut cache = Cache::<Duel>::default();
        let mut rules_for = |id: usize| {
            std::fs::write(folder.path().join("a.gts"), format!("define status {{ id {id} as Mark; }}")).unwrap();
            cache.rules(Packs::read(&[folder.path()]).unwrap()).ok().unwrap()
        };
        let first = rules_for(9000);
        assert!(!Arc::ptr_eq(&first, &rules_for(9001)));
        assert!(Arc::ptr_eq(&first, &rules_for(9000)));
        (1..=CACHED_RULES).for_each(|edit| drop(rules_for(9000 + edit)));
        assert!(!Arc::ptr_eq(&first, &rules_for(9000)), "the cache is bounded");
    }
}
