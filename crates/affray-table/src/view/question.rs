//! The open question, in the words of a view.

use affray_core::{Battle, Seat};
use serde::Serialize;

use super::{CardView, Datum, Named, Viewer};
use crate::{About, Choice, Kind, Table};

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
#[allow(missing_docs, reason = "these are the members of `Choice`")]
pub enum Offer {
    Pass,
    Confirm,
    Card { card: Option<CardView> },
    Unseen { owner: Option<Seat> },
    Player { seat: Seat },
    Skill { skill: Named },
    CardFor { card: Option<CardView>, skill: Named },
    Option { value: Datum },
}

impl Table {
    /// A battle's open question.
    pub fn pending(battle: &Battle<Self>) -> Option<Pending> {
        let question = battle.question()?;
        let viewer = Viewer::new(battle.rules(), battle.state(), Some(question.seat));
        let Kind { about, reason, prompt, picked } = question.kind;
        Some(Pending {
            seat: question.seat,
            kind: about,
            reason: viewer.text(reason),
            prompt: viewer.text(prompt),
            picked,
            min: question.min,
            max: question.max,
            options: question.options.iter().map(|&choice| viewer.offer(choice)).collect(),
        })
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
