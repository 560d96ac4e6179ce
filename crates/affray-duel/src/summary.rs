//! A side in a few numbers, for bots that weigh thousands of positions and have no time for a view.

use affray_core::{Seat, StateOf};

use crate::rules::Sort;
use crate::state::{TEAM, Zone};
use crate::{Die, Duel};

/// One side. Both seats know all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideSummary {
    /// Its characters, in their order.
    pub characters: [CharacterSummary; TEAM],
    /// The active character's position.
    pub active: Option<u8>,
    /// How many cards it holds.
    pub hand: usize,
    /// How many combat statuses it has.
    pub combat_statuses: usize,
    /// How many summons.
    pub summons: usize,
    /// How many supports.
    pub supports: usize,
}

/// One character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharacterSummary {
    /// Whether it is still in the game.
    pub is_alive: bool,
    /// Its health.
    pub health: i32,
    /// Its energy.
    pub energy: i32,
    /// The face that stands for its element.
    pub element: Die,
    /// Whether an element is applied to it.
    pub has_aura: bool,
    /// How many pieces of equipment it has.
    pub equipment: usize,
}

impl Duel {
    /// A seat's side.
    pub fn summary(&self, state: &StateOf<Self>, seat: Seat) -> SideSummary {
        let (board, field) = (&state.board, &state.field);
        let characters = board.team(seat).map(|character| {
            let (stats, held) = (board.stats(character), field.children(character.entity()));
            CharacterSummary {
                is_alive: stats.is_alive,
                health: stats.health,
                energy: stats.energy,
                element: stats.element,
                has_aura: stats.aura.0 != 0,
                equipment: held
                    .filter(|&each| self.definition(field.def(each)).details.sort == Sort::Equipment)
                    .count(),
            }
        });
        let [hand, combat_statuses, summons, supports] =
            [Zone::Hand, Zone::CombatStatuses, Zone::Summons, Zone::Supports].map(|zone| field.count(zone.of(seat)));
        SideSummary { characters, active: board.side(seat).active, hand, combat_statuses, summons, supports }
    }
}
