//! A digest of a position.

use affray_core::{Seat, SplitMix};

use crate::State;
use crate::data::{Player, ROOM, Stored};

/// Addresses are left out, because they depend on when the store was last collected.
pub(crate) fn checksum(State { board, store, .. }: &State) -> u64 {
    let mut sum = board.rng.0;
    let mut mix = |word: u64| sum = SplitMix(sum ^ word).draw();
    mix(u64::from(board.round) << 48 | u64::from(board.winners.map_or(256, u16::from)) << 32 | board.last_event as u64);
    let players = (0..board.seats).map(Seat).map(Player::at_seat);
    let piles = players.clone().flat_map(|player| [player.hand(), player.equips(), player.judges()]);
    for pile in piles.chain([ROOM.draw_pile(), ROOM.discard_pile()]) {
        mix(store
            .items_in(pile)
            .iter()
            .fold(0, |digest: u64, &id| digest.wrapping_mul(257).wrapping_add(i32::read(id) as u64)));
    }
    for player in players {
        mix((store.get(player.hp()) as u64) << 32 ^ store.get(player.max_hp()) as u64);
        mix((store.pairs(store.get(player.mark())).len() as u64) << 32 | store.items_in(player.skills()).len() as u64);
    }
    sum
}
