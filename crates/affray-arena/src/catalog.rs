//! The abilities of one arena. A run keeps the version that it started with, so replacing one adds a version.

use std::sync::Arc;

use affray_core::DefId;
use rustc_hash::FxHashMap;

use crate::checksum::digest_ability;
use crate::{Ability, AbilityId, Id};

#[derive(Clone, Debug)]
pub(crate) struct Version {
    pub ability: Arc<Ability>,
    /// The content that runs with it, or [`DefId::ZONE`].
    pub script: DefId,
    pub digest: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    pub versions: Vec<Version>,
    /// The present version of each ability.
    pub current: Vec<u32>,
    by_name: FxHashMap<Id, AbilityId>,
}

impl Catalog {
    pub fn find(&self, name: &str) -> Option<AbilityId> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub fn version_of(&self, ability: AbilityId) -> u32 {
        self.current[ability.0 as usize]
    }

    #[inline]
    pub fn get(&self, ability: AbilityId) -> &Version {
        &self.versions[self.version_of(ability) as usize]
    }

    /// Adds an ability, or replaces the one of its name. A version that is not `running` is written over.
    pub fn put(&mut self, ability: Ability, script: DefId, running: &[u32]) -> AbilityId {
        let id = *self.by_name.entry(ability.id.clone()).or_insert(AbilityId(self.current.len() as u32));
        let version = Version { digest: digest_ability(&ability), ability: ability.into(), script };
        if id.0 as usize == self.current.len() {
            self.current.push(self.versions.len() as u32);
            self.versions.push(version);
            return id;
        }
        let mut is_used = vec![false; self.versions.len()];
        self.current.iter().for_each(|&version| is_used[version as usize] = true);
        is_used[self.version_of(id) as usize] = false;
        running.iter().for_each(|&version| is_used[version as usize] = true);
        let free = is_used.iter().position(|is_used| !is_used).unwrap_or(is_used.len());
        self.versions.splice(free..is_used.len().min(free + 1), [version]);
        self.current[id.0 as usize] = free as u32;
        id
    }
}
