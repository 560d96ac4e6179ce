//! Which of the definitions of an id is played: that of the last pack to have one in force.

use affray_core::{Diagnostic, Recreate, Span, Symbol};
use rustc_hash::FxHashMap;

use super::{Draft, Reader};
use crate::GameVersion;
use crate::rules::{Space, Targets};

/// A definition's `since` and `until`, as they are written.
#[derive(Default)]
pub(super) struct Dates {
    pub since: Option<(Symbol, Span)>,
    pub until: Option<(Symbol, Span)>,
}

struct Edition {
    since: Option<GameVersion>,
    until: Option<GameVersion>,
    draft: Draft,
}

#[derive(Default)]
pub(super) struct Editions {
    /// The version to play, or none for the current one.
    version: Option<GameVersion>,
    /// Each id's, in the order that the ids first came.
    ids: Vec<(Space, Vec<Edition>)>,
    positions: FxHashMap<(Space, u32), usize>,
}

impl Editions {
    pub fn new(version: Option<GameVersion>) -> Self {
        Self { version, ..Self::default() }
    }

    pub fn add(&mut self, reader: &mut Reader, key: (Space, u32), draft: Draft) {
        let Dates { since, until } = draft.dates;
        let [since, until] = match self.version {
            None if until.is_some() => return,
            None => [None; 2],
            Some(_) => match [since, until].map(|date| date.map(|date| read_date(reader, date)).transpose()) {
                [Ok(since), Ok(until)] => [since, until],
                _ => return,
            },
        };
        let position = *self.positions.entry(key).or_insert(self.ids.len());
        if position == self.ids.len() {
            self.ids.push((key.0, Vec::new()));
        }
        let editions = &mut self.ids[position].1;
        match editions.iter().find(|earlier| (earlier.draft.pack, earlier.until) == (draft.pack, until)) {
            None => editions.push(Edition { since, until, draft }),
            Some(earlier) => {
                let when = until.map(|until| format!(" until {until}")).unwrap_or_default();
                let message = format!("{} has the id {}{when} already", earlier.draft.name, key.1);
                reader.report(Diagnostic::error(draft.span, message).help("only a later pack may redefine an id"));
            }
        }
    }

    /// The definitions to play. Those of the pack `defaults` only stand in where there is no other.
    pub fn into_drafts(self, defaults: usize) -> Vec<(Space, Draft)> {
        let choose = |(space, editions): (Space, Vec<Edition>)| {
            let is_default = |edition: &Edition| edition.draft.pack == defaults;
            // An old definition does not say when it began: the current one does.
            let current = editions.iter().filter(|edition| edition.until.is_none() && !is_default(edition));
            let born = current.map(|edition| edition.since).min().flatten();
            let in_force = editions.into_iter().filter(|edition| {
                is_default(edition)
                    || edition.since.or(born) <= self.version
                        && edition.until.is_none_or(|until| Some(until) >= self.version)
            });
            let rank = |edition: &Edition| {
                (is_default(edition), usize::MAX - edition.draft.pack, edition.until.is_none(), edition.until)
            };
            let mut draft = in_force.min_by_key(rank)?.draft;
            self.version.into_iter().for_each(|version| apply_old_rules(&mut draft, version));
            Some((space, draft))
        };
        self.ids.into_iter().filter_map(choose).collect()
    }
}

fn read_date(reader: &mut Reader, (text, span): (Symbol, Span)) -> Result<GameVersion, ()> {
    let parsed = reader.text(text).parse::<GameVersion>();
    parsed.map_err(|error| reader.report(Diagnostic::error(span, error.to_string())))
}

fn apply_old_rules(draft: &mut Draft, version: GameVersion) {
    if version.overwrites_variables() {
        let plain = draft.entity.variables.iter_mut().filter(|spec| matches!(spec.recreate, Recreate::TakeMax));
        plain.for_each(|spec| spec.recreate = Recreate::Overwrite);
    }
    if version.feeds_only_the_injured() {
        for targets in &mut draft.skill.skill.targets {
            if let Targets::Unsatiated { must_be_injured } = targets {
                *must_be_injured = draft.card.is_for_the_injured;
            }
        }
    }
}
