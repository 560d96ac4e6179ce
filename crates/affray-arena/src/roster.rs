//! The names of one arena. They change seldom, so snapshots share them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::require;
use crate::{DamageKind, FighterId, Result, Subject, Tag};

#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub fighters: FxHashMap<Subject, FighterId>,
    pub free_slots: Vec<u32>,
    owners: FxHashMap<Arc<str>, u32>,
    owner_names: Vec<Arc<str>>,
    free_owners: Vec<u32>,
    kinds: FxHashMap<Tag, DamageKind>,
    kind_tags: Vec<Tag>,
    /// The length of all the names together.
    text_bytes: usize,
}

impl Default for Roster {
    fn default() -> Self {
        let (fighters, free_slots, owners, owner_names, free_owners, kinds, kind_tags) = Default::default();
        let mut roster =
            Self { fighters, free_slots, owners, owner_names, free_owners, kinds, kind_tags, text_bytes: 0 };
        for name in DamageKind::NAMES {
            roster.add_kind(&format!("Damage.{name}")).expect("the standard kinds are tags");
        }
        roster
    }
}

impl Roster {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        const BYTES_PER_NAME: usize = 64;
        self.text_bytes + BYTES_PER_NAME * (self.fighters.len() + self.owner_names.len() + self.kind_tags.len())
    }

    pub fn owner(&self, name: &str) -> Option<u32> {
        self.owners.get(name).copied()
    }

    #[inline]
    pub fn owner_name(&self, owner: u32) -> &str {
        &self.owner_names[owner as usize]
    }

    pub fn add_owner(&mut self, name: &str) -> u32 {
        let (owner, name) = (self.free_owners.pop().unwrap_or(self.owner_names.len() as u32), Arc::<str>::from(name));
        match self.owner_names.get_mut(owner as usize) {
            Some(old) => self.text_bytes -= std::mem::replace(old, name.clone()).len(),
            None => self.owner_names.push(name.clone()),
        }
        self.text_bytes += name.len();
        self.owners.insert(name, owner);
        owner
    }

    pub fn remove_owner(&mut self, owner: u32) {
        self.owners.remove(&self.owner_names[owner as usize]);
        self.free_owners.push(owner);
    }

    pub fn kind(&self, tag: &str) -> Option<DamageKind> {
        self.kinds.get(tag).copied()
    }

    #[inline]
    pub fn kind_tag(&self, kind: DamageKind) -> Option<&Tag> {
        self.kind_tags.get(usize::from(kind.0))
    }

    pub fn add_kind(&mut self, text: &str) -> Result<DamageKind> {
        let tag: Tag = text.parse().map_err(|error: crate::Error| error.at("damageType"))?;
        require(
            self.kind_tags.len() < usize::from(u16::MAX),
            "damageType",
            "there can be at most 65,535 damage types",
        )?;
        let kind = DamageKind(self.kind_tags.len() as u16);
        self.text_bytes += text.len();
        self.kind_tags.push(tag.clone());
        self.kinds.insert(tag, kind);
        Ok(kind)
    }
}
