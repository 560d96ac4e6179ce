//! The open question, in the words of a view.

use affray_core::{Battle, Seat};
use serde::Serialize;

use super::{CardView, Datum, Named, Viewer};
use crate::{About, Choice, Kind, State, Table};

/// The open question. It names the cards of the seat that is asked, so it is for that seat alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pending {
    /// Who decides.
    pub seat: Seat,
    /// What is picked.
    pub kind: About,
    /// The key of the skill or the card that asks.
    pub reason: String,
    /// Content's own words, or the pattern of the card that is wanted.
    pub prompt: String,
    /// How many picks of the same answer came before.
    pub picked: u8,
    /// The fewest picks, which is 1.
    pub min: usize,
    /// The most picks, which is 1.
    pub max: usize,
    /// What may be picked.
    pub options: Vec<Offer>,
}

/// What a [`Choice`] means.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Offer {
    /// Declines, or ends the play phase.
    Pass,
    /// Says yes, or that the picks so far are all.
    Confirm,
    /// A card.
    Card {
        /// Its face, if the viewer may see that.
        card: Option<CardView>,
    },
    /// A card that is picked blind.
    Unseen {
        /// Who holds it.
        owner: Option<Seat>,
    },
    /// A player.
    Player {
        /// Where they sit.
        seat: Seat,
    },
    /// A skill.
    Skill {
        /// Which one.
        skill: Named,
    },
    /// A card that is put to another use than its own.
    CardFor {
        /// Its face, if the viewer may see that.
        card: Option<CardView>,
        /// The use.
        skill: Named,
    },
    /// A word or a number that content offers.
    Option {
        /// The word or the number.
        value: Datum,
    },
}

impl Table {
    /// A battle's open question.
    pub fn pending(battle: &Battle<Self>) -> Option<Pending> {
        let question = battle.question()?;
        Some(Pending::of(battle.rules(), battle.state(), question.seat, question.kind, &question.options))
    }
}

impl Pending {
    pub(crate) fn of(rules: &Table, state: &State, seat: Seat, kind: Kind, options: &[Choice]) -> Self {
        let (viewer, Kind { about, reason, prompt, picked }) = (Viewer::new(rules, state, Some(seat)), kind);
        let options = options.iter().map(|&choice| viewer.offer(choice)).collect();
        let (reason, prompt) = (viewer.text(reason), viewer.text(prompt));
        Self { seat, kind: about, reason, prompt, picked, min: 1, max: 1, options }
    }
}

impl Viewer<'_> {
    fn offer(self, choice: Choice) -> Offer {
        // Content may offer an id that no card has.
        let card = |id| self.rules.real_card(self.store, id).map(|card| self.card(card));
        match choice {
            Choice::Pass => Offer::Pass,
            Choice::Confirm => Offer::Confirm,
            Choice::Card(id) => Offer::Card { card: card(id) },
            Choice::Unseen(owner) => Offer::Unseen { owner },
            Choice::Player(seat) => Offer::Player { seat },
            Choice::Skill(skill) => Offer::Skill { skill: self.skill(skill) },
            Choice::CardFor(id, skill) => Offer::CardFor { card: card(id), skill: self.skill(skill) },
            Choice::Option(value) => Offer::Option { value: self.datum(value) },
        }
    }
}
