//! What players read about definitions: the names and texts of their doc comments.

use rustc_hash::FxHashMap;

/// A definition's name and text. Both are the author's own words, so escape them for wherever they are shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// The word after `define`.
    pub kind: &'static str,
    /// Its number, if it has one.
    pub id: Option<u32>,
    /// The word that content knows it by: its key, or else its binding. It may be empty.
    pub key: String,
    /// Its `@name`, or else its key or its id.
    pub name: String,
    /// Its `@description`, or else what its doc comment says before any tag. It may be empty, or have several lines.
    pub text: String,
}

/// The captions of all definitions in play.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    captions: Vec<Caption>,
    by_id: FxHashMap<u32, Vec<usize>>,
    by_key: FxHashMap<String, Vec<usize>>,
}

impl Glossary {
    /// Adds a caption. It replaces one of the same kind and id, or without ids of the same kind and key.
    pub fn insert(&mut self, caption: Caption) {
        let rivals = caption.id.map_or_else(|| self.by_key.get(&caption.key), |id| self.by_id.get(&id));
        let is_same = |&at: &usize| (self.captions[at].kind, self.captions[at].id) == (caption.kind, caption.id);
        let position = rivals.into_iter().flatten().copied().find(is_same).unwrap_or(self.captions.len());
        self.by_key.entry(caption.key.clone()).or_default().push(position);
        if position < self.captions.len() {
            self.captions[position] = caption;
        } else {
            caption.id.into_iter().for_each(|id| self.by_id.entry(id).or_default().push(position));
            self.captions.push(caption);
        }
    }

    /// The definition with this id. If a skill shares it with something else, this is the other.
    pub fn by_id(&self, id: u32) -> Option<&Caption> {
        self.at(self.by_id.get(&id)).min_by_key(|caption| caption.kind == "skill")
    }

    /// The definition of this kind with this id.
    pub fn by_kind_and_id(&self, kind: &str, id: u32) -> Option<&Caption> {
        self.at(self.by_id.get(&id)).find(|caption| caption.kind == kind)
    }

    /// The definition of this kind with this key.
    pub fn by_key(&self, kind: &str, key: &str) -> Option<&Caption> {
        self.at(self.by_key.get(key)).find(|caption| caption.kind == kind && caption.key == key)
    }

    /// Every caption.
    pub fn iter(&self) -> impl Iterator<Item = &Caption> {
        self.captions.iter()
    }

    fn at<'g>(&'g self, positions: Option<&'g Vec<usize>>) -> impl Iterator<Item = &'g Caption> {
        positions.into_iter().flatten().map(|&position| &self.captions[position])
    }
}

impl FromIterator<Caption> for Glossary {
    fn from_iter<I: IntoIterator<Item = Caption>>(captions: I) -> Self {
        let mut glossary = Self::default();
        captions.into_iter().for_each(|caption| glossary.insert(caption));
        glossary
    }
}
