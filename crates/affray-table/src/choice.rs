//! Questions. Each is one pick, so a compound answer is a series of them.

use affray_core::{DefId, Seat, Symbol};
use affray_gts::Value;
use serde::Serialize;

/// What a question is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum About {
    /// A card or a skill to use in the play phase.
    #[default]
    Play,
    /// A card to use, such as a Jink or a Peach, or a skill that makes one.
    Use,
    /// A card to play in response, or a skill that makes one.
    Respond,
    /// Whether to invoke a skill.
    Invoke,
    /// Which of several skills goes first.
    Order,
    /// A word or a number.
    Option,
    /// One more card.
    Cards,
    /// One more player.
    Players,
}

/// A question's context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind {
    /// What is picked.
    pub about: About,
    /// The name of the skill or the card that asks.
    pub reason: Symbol,
    /// Content's own words, or the pattern of the card that is wanted.
    pub prompt: Symbol,
    /// How many picks of the same answer came before.
    pub picked: u8,
}

/// One option. [`Table::pending`](crate::Table::pending) says what it means in terms of a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// No, or nothing.
    Pass,
    /// Yes, or no more.
    Confirm,
    /// The card with this id.
    Card(i32),
    /// One of a player's cards, or of nobody's, that the seat cannot see. Chance says which.
    Unseen(Option<Seat>),
    /// A player.
    Player(Seat),
    /// A skill.
    Skill(DefId),
    /// A card, spent on a skill that it carries.
    CardFor(i32, DefId),
    /// A word or a number.
    Option(Value),
}
