//! A position in the middle of a game, as people write it. It has the shape of a [`View`](crate::View), so a revealed
//! one can be read back.

mod layout;

use std::collections::BTreeMap;

use affray_core::Seat;
pub(crate) use layout::lay_out;
use serde::{Deserialize, Serialize};

use crate::{Die, Phase};

/// The table as a player is about to choose an action. Extensions are as in a new game, and no skill has been used
/// this round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// The sides, by seat.
    pub players: [SideScene; 2],
    /// The round, which is 1 unless given.
    pub round: Option<u8>,
    /// Who is to act.
    #[serde(default)]
    pub turn: Seat,
    /// The generator's state, in place of the battle's seed.
    pub rng: Option<u64>,
    /// It can only be [`Phase::Action`].
    pub phase: Option<Phase>,
    /// It can only be `None`.
    pub winner: Option<Seat>,
}

/// One side of a [`Scene`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SideScene {
    /// The team, by position.
    pub characters: Vec<CharacterScene>,
    /// The active character's position.
    pub active: u8,
    /// Whether the player has ended the round.
    pub declared_end: bool,
    /// Whether the player has played a legend.
    pub legend_used: bool,
    /// Whether the active character has arrived this round, and used no skill since.
    pub can_plunge: bool,
    /// Whether one of the characters was defeated this round.
    pub has_defeated: bool,
    /// The dice, in any order.
    pub dice: Vec<Die>,
    /// The hand, in order of arrival.
    pub hand: Vec<EntityScene>,
    /// The pile, from the top.
    pub pile: Vec<EntityScene>,
    /// The cards that the player began with. Unless given, they are the hand and the pile.
    pub deck: Option<Vec<u32>>,
    /// Whether the other seat knows those cards, as it does an [open](crate::Deck::open) deck's.
    pub open: bool,
    /// The combat statuses.
    pub combat_statuses: Vec<EntityScene>,
    /// The summons.
    pub summons: Vec<EntityScene>,
    /// The supports.
    pub supports: Vec<EntityScene>,
}

/// A character. What is left out is as in a new game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CharacterScene {
    /// The id of its definition.
    pub id: u32,
    /// If given, it must agree with `health`.
    pub alive: Option<bool>,
    /// Its health, unless that is full.
    pub health: Option<u16>,
    /// Its most health, unless that is its definition's.
    pub max_health: Option<u16>,
    /// Its energy, unless that is 0.
    pub energy: Option<u16>,
    /// Its most energy, unless that is its definition's.
    pub max_energy: Option<u16>,
    /// The elements that are applied to it.
    #[serde(default)]
    pub aura: Vec<Die>,
    /// The variables of its passive skills that do not have their first values.
    #[serde(default)]
    pub vars: BTreeMap<String, f64>,
    /// Its statuses and equipment, in order of arrival.
    #[serde(default)]
    pub entities: Vec<EntityScene>,
}

/// An entity or a card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntityScene {
    /// Its definition's id.
    pub id: u32,
    /// The variables that do not have their first values.
    #[serde(default)]
    pub vars: BTreeMap<String, f64>,
    /// What is attached to a card in a hand or a pile.
    #[serde(default)]
    pub attachments: Vec<Self>,
}
