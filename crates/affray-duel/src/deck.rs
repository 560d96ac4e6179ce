//! Decks, and the rules that official ones follow.

use affray_core::{DefId, Symbol};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::rules::{Definition, Sort, Space};
use crate::state::TEAM;
use crate::version::in_version;
use crate::{Duel, symbol};

const DECK_SIZE: usize = 30;
const COPIES: u8 = 2;

/// What one player brings, by definition id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    /// The three characters, by position.
    pub characters: Vec<u32>,
    /// The cards, with a copy listed again.
    pub cards: Vec<u32>,
    /// Whether the [deck-building rules](Duel::check_deck) are lifted.
    #[serde(default)]
    pub unofficial: bool,
    /// Whether the other seat knows the list, so that its resamples deal these cards and no others.
    #[serde(default)]
    pub open: bool,
}

/// What content says about putting a character or a card in a deck.
#[derive(Clone, Debug, Default)]
pub(crate) struct Restrictions {
    /// Tags of characters. One that is listed twice needs two characters.
    pub team: Option<Box<[Symbol]>>,
    pub copies: Option<u8>,
}

/// One way in which a deck is not official.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckProblem {
    /// The character or the card at fault, if it is one.
    pub id: Option<u32>,
    /// What is wrong.
    pub message: String,
}

/// A character or a card that a deck can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing<'a> {
    /// Its id.
    pub id: u32,
    /// Whether it is a character, and not a card.
    pub is_character: bool,
    /// The name that players see.
    pub name: &'a str,
    /// The name that code uses, if it has one.
    pub binding: &'a str,
}

impl Duel {
    /// Every character and card.
    pub fn catalog(&self) -> impl Iterator<Item = Listing<'_>> {
        self.definitions.iter().filter_map(|definition| {
            let (sort, binding) = (definition.details.sort, &definition.details.binding);
            let listing =
                Listing { id: definition.id, is_character: sort == Sort::Character, name: &definition.name, binding };
            (listing.is_character || sort.is_card()).then_some(listing)
        })
    }

    /// Every way in which a deck breaks the official rules, whether or not it is marked unofficial.
    pub fn check_deck(&self, deck: &Deck) -> Vec<DeckProblem> {
        let mut problems = Vec::new();
        let mut report = |id, message| problems.push(DeckProblem { id, message });
        for (what, count, needed) in
            [("characters", deck.characters.len(), TEAM), ("cards", deck.cards.len(), DECK_SIZE)]
        {
            if count != needed {
                report(None, format!("the deck has {count} {what}, but needs {needed}"));
            }
        }
        let mut team = SmallVec::<[_; TEAM]>::new();
        for (id, copies) in tally(&deck.characters) {
            let Some(character) = self.find(Space::Character, id).map(|def| self.definition(def)) else {
                report(Some(id), format!("no pack defines the character {id}{}", in_version(self.version)));
                continue;
            };
            team.push(character);
            if copy_limit(character) == 0 {
                report(Some(id), format!("no deck may have {}", character.label()));
            } else if copies > 1 {
                report(Some(id), format!("{} is in the team twice", character.label()));
            }
        }
        for (id, copies) in tally(&deck.cards) {
            let Some(card) = self.card(id).map(|def| self.definition(def)) else {
                report(Some(id), format!("no pack defines the card {id}{}", in_version(self.version)));
                continue;
            };
            let reasons = [excess(card, copies), unmet_need(card, &team).map(|need| self.explain(card, need))];
            reasons.into_iter().flatten().for_each(|reason| report(Some(id), reason));
        }
        problems
    }

    fn explain(&self, card: &Definition, need: Need) -> String {
        match need {
            Need::Owner(id) => {
                let owner = self.find(Space::Character, id).map(|def| self.definition(def).label());
                format!("{} is a talent of {}, who is not in the team", card.label(), owner.unwrap_or(id.to_string()))
            }
            Need::Tag { tag, wanted, found } => {
                let (tag, plural) = (self.program.constants().symbols.text(tag), if wanted == 1 { "" } else { "s" });
                format!("{} needs {wanted} `{tag}` character{plural}, but the team has {found}", card.label())
            }
        }
    }

    pub(crate) fn card(&self, id: u32) -> Option<DefId> {
        self.find(Space::Entity, id).filter(|&def| self.definition(def).details.sort.is_card())
    }
}

/// What a team lacks for a card.
pub(crate) enum Need {
    Owner(u32),
    Tag { tag: Symbol, wanted: usize, found: usize },
}

pub(crate) fn unmet_need(card: &Definition, team: &[&Definition]) -> Option<Need> {
    let owners = &card.details.talent_of;
    if !owners.is_empty() && !team.iter().any(|character| owners.contains(&character.id)) {
        return Some(Need::Owner(owners[0]));
    }
    let tags = card.details.restrictions.team.as_deref()?;
    tags.iter().find_map(|&tag| {
        let wanted = tags.iter().filter(|&&other| other == tag).count();
        let found = team.iter().filter(|character| character.tags.has(tag)).count();
        (found < wanted).then_some(Need::Tag { tag, wanted, found })
    })
}

/// Whether a card only comes from effects. Talents and blessings cannot be discovered either, but go in decks.
pub(crate) fn is_token(card: &Definition) -> bool {
    let details = &card.details;
    details.is_undiscoverable
        && details.talent_of.is_empty()
        && !card.tags.has(symbol::BLESSING)
        && details.restrictions.copies.is_none_or(|copies| copies == 0)
}

pub(crate) fn copy_limit(definition: &Definition) -> usize {
    let usual = if is_token(definition) {
        0
    } else if definition.tags.has(symbol::LEGEND) {
        1
    } else {
        COPIES
    };
    definition.details.restrictions.copies.unwrap_or(usual).into()
}

fn excess(card: &Definition, copies: usize) -> Option<String> {
    match copy_limit(card) {
        most if copies <= most => None,
        0 if is_token(card) => Some(format!("no deck may have {}, which only effects create", card.label())),
        0 => Some(format!("no deck may have {}", card.label())),
        most => Some(format!("the deck has {copies} copies of {}, but may have {most}", card.label())),
    }
}

/// Each id and how often it is listed, in order of id.
fn tally(ids: &[u32]) -> SmallVec<[(u32, usize); DECK_SIZE]> {
    let mut sorted = SmallVec::<[u32; DECK_SIZE]>::from_slice(ids);
    sorted.sort_unstable();
    sorted.chunk_by(u32::eq).map(|copies| (copies[0], copies.len())).collect()
}
