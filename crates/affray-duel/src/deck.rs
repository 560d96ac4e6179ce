//! Decks, and the rules that official ones follow.

use affray_core::DefId;
use serde::{Deserialize, Serialize};

use crate::rules::{Sort, Space};
use crate::state::TEAM;
use crate::{Duel, symbol};

const DECK_SIZE: usize = 30;
const COPIES: usize = 2;

/// What one player brings, by definition id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    /// The three characters, by position.
    pub characters: Vec<u32>,
    /// The cards, with a copy listed again.
    pub cards: Vec<u32>,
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

    /// Every way in which a deck breaks the official rules: three different characters, 30 cards, two copies of each,
    /// one of a legend, and talents only with their character.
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
        for (id, copies) in tally(&deck.characters) {
            match self.find(Space::Character, id).map(|def| self.definition(def)) {
                None => report(Some(id), format!("no pack defines the character {id}")),
                Some(character) if copies > 1 => {
                    report(Some(id), format!("{} is in the team twice", character.label()))
                }
                Some(_) => {}
            }
        }
        for (id, copies) in tally(&deck.cards) {
            let Some(card) = self.card(id).map(|def| self.definition(def)) else {
                report(Some(id), format!("no pack defines the card {id}"));
                continue;
            };
            let most = if card.tags.has(symbol::LEGEND) { 1 } else { COPIES };
            if copies > most {
                report(Some(id), format!("the deck has {copies} copies of {}, but may have {most}", card.label()));
            }
            let owners = &card.details.talent_of;
            if !owners.is_empty() && !owners.iter().any(|owner| deck.characters.contains(owner)) {
                let owner = self.find(Space::Character, owners[0]).map(|def| self.definition(def).label());
                let owner = owner.unwrap_or_else(|| owners[0].to_string());
                report(Some(id), format!("{} is a talent of {owner}, who is not in the team", card.label()));
            }
        }
        problems
    }

    pub(crate) fn card(&self, id: u32) -> Option<DefId> {
        self.find(Space::Entity, id).filter(|&def| self.definition(def).details.sort.is_card())
    }
}

fn tally(ids: &[u32]) -> std::collections::BTreeMap<u32, usize> {
    let mut copies = std::collections::BTreeMap::new();
    ids.iter().for_each(|&id| *copies.entry(id).or_default() += 1);
    copies
}
