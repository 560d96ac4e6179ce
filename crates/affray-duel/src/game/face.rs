//! What every decision reads of each card in hand, packed so that a hand takes a few lines of cache.

use affray_core::EntityId;

use super::{Game, Traits};
use crate::dice::Cost;
use crate::rules::{Definition, Sort};
use crate::symbol;

/// A summary of a definition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub traits: Traits,
    pub cost: Cost,
    /// How many choices of targets playing it can have, if that is known to be few.
    pub choices: Option<u8>,
    pub is_fast: bool,
    pub is_plain: bool,
    pub is_support: bool,
    pub is_tunable: bool,
    pub has_skills: bool,
    pub disables_skills: bool,
}

impl Face {
    pub fn new(Definition { details, tags, .. }: &Definition) -> Self {
        let play = details.play.as_deref();
        Self {
            traits: tags
                .iter()
                .chain(play.and_then(|play| play.source.kind))
                .fold(Traits::CARD, |all, word| all | Traits::word(word)),
            cost: play.map(|play| play.cost).unwrap_or_default(),
            choices: play.map_or(Some(0), |play| play.most_choices),
            is_fast: play.is_some_and(|play| play.is_fast),
            is_plain: play.is_some_and(|play| play.is_plain),
            is_support: details.sort == Sort::Support,
            is_tunable: !details.is_untunable,
            has_skills: !details.skills.is_empty(),
            disables_skills: tags.has(symbol::DISABLE_SKILL),
        }
    }
}

impl<'r> Game<'r, '_> {
    #[inline]
    pub(super) fn face(&self, entity: EntityId) -> &'r Face {
        &self.rules.faces[self.field().def(entity).index()]
    }
}
