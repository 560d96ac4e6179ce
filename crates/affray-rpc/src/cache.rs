//! Compiled content, kept for later games.

use std::path::PathBuf;

use affray::any::Engine;
use affray::{Error, Packs, Report, RulesetName};

/// How many compilations of each ruleset are kept. An open game keeps its own alive in any case.
const CACHED_RULES: usize = 8;

pub struct Cache {
    /// The most recently used comes last.
    engines: Vec<Engine>,
    warn: fn(&Report),
}

impl Cache {
    pub fn new(warn: fn(&Report)) -> Self {
        Self { engines: Vec::new(), warn }
    }

    /// The files are read every time, so that edits are seen, and compiled only when they differ.
    pub fn engine(&mut self, packs: Packs, ruleset: RulesetName, paths: &[PathBuf]) -> Result<Engine, Error> {
        let is_rival = |known: &Engine| known.ruleset() == ruleset;
        let engine = match self.engines.iter().position(|known| is_rival(known) && *known.packs() == packs) {
            Some(position) => self.engines.remove(position),
            None => Engine::compile(packs, ruleset, paths).inspect(|engine| (self.warn)(engine.warnings()))?,
        };
        let rivals: Vec<_> = (0..self.engines.len()).filter(|&position| is_rival(&self.engines[position])).collect();
        if rivals.len() == CACHED_RULES {
            self.engines.remove(rivals[0]);
        }
        self.engines.push(engine.clone());
        Ok(engine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pack_is_compiled_again_only_when_it_changes() {
        let folder = tempfile::tempdir().unwrap();
        let mut cache = Cache::new(|_| {});
        let mut rules_for = |id: usize| {
            std::fs::write(folder.path().join("a.gts"), format!("define status {{ id {id} as Mark; }}")).unwrap();
            cache.engine(Packs::read(&[folder.path()]).unwrap(), RulesetName::Duel, &[]).unwrap()
        };
        let first = rules_for(9000);
        assert!(!first.is(&rules_for(9001)));
        assert!(first.is(&rules_for(9000)));
        (1..=CACHED_RULES).for_each(|edit| drop(rules_for(9000 + edit)));
        assert!(!first.is(&rules_for(9000)), "the cache is bounded");
    }
}
