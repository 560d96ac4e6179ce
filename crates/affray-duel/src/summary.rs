//! A side in a few numbers, for bots that weigh thousands of positions and have no time for a view.

use affray_core::{Seat, StateOf};

use crate::rules::Sort;
use crate::state::{TEAM, Zone};
use crate::{Die, Duel};

/// One side. Both seats know all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they count what a `PlayerView` lists")]
pub struct SideSummary {
    pub characters: [CharacterSummary; TEAM],
    /// The active character's position.
    pub active: Option<u8>,
    pub hand: usize,
    pub combat_statuses: usize,
    pub summons: usize,
    pub supports: usize,
}

/// One character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct CharacterSummary {
    pub is_alive: bool,
    pub health: i32,
    pub energy: i32,
    pub element: Die,
    pub has_aura: bool,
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
