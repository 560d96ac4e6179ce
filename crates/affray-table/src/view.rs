//! What a seat can see.

use affray_core::{Seat, SplitMix, Symbol};
use affray_gts::Value;
use serde::Serialize;

use crate::data::{Player, ROOM, Stored};
use crate::{Place, State, Table};

/// A card that can be seen.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardView {
    /// Its id.
    pub id: i32,
    /// Its name.
    pub name: String,
    /// Its suit.
    pub suit: &'static str,
    /// Its number.
    pub number: i32,
}

/// Some cards, of which the seat may know only a few.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PileView {
    /// How many there are.
    pub count: usize,
    /// Those that the seat knows.
    pub known: Vec<CardView>,
}

/// A player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "these are the fields of a player")]
pub struct PlayerView {
    pub general: String,
    pub role: Option<String>,
    pub hp: i32,
    pub max_hp: i32,
    pub dead: bool,
    pub hand: PileView,
    pub equipment: PileView,
    pub judgements: PileView,
}

/// A table game as one seat, or a referee, sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The round, from 1.
    pub round: u16,
    /// The players, by seat.
    pub players: Vec<PlayerView>,
    /// The draw pile.
    pub draw_pile: PileView,
    /// The discard pile.
    pub discard_pile: PileView,
}

impl View {
    pub(crate) fn of(rules: &Table, State { board, store, .. }: &State, seat: Option<Seat>) -> Self {
        let text = |symbol: Symbol| rules.text(store, symbol).to_owned();
        let pile = |ids: &[Value]| {
            let cards = ids.iter().filter_map(|&id| rules.real_card(store, i32::read(id)));
            let known = cards.filter(|&card| seat.is_none_or(|seat| Place::of(store, card).known >> seat.0 & 1 != 0));
            let known = known.map(|card| CardView {
                id: store.get(card.id()),
                name: text(rules.kind(store, card).key),
                suit: store.get(card.suit()).word(),
                number: store.get(card.number()),
            });
            PileView { count: ids.len(), known: known.collect() }
        };
        let players = (0..board.seats).map(Seat).map(Player::at_seat).map(|player| PlayerView {
            general: text(store.get(player.general())),
            role: (store.get(player.role_shown()) || seat.is_none_or(|seat| seat == player.seat()))
                .then(|| text(store.get(player.role()))),
            hp: store.get(player.hp()),
            max_hp: store.get(player.max_hp()),
            dead: store.get(player.dead()),
            hand: pile(store.items_in(player.hand())),
            equipment: pile(store.items_in(player.equips())),
            judgements: pile(store.items_in(player.judges())),
        });
        let (draw_pile, discard_pile) =
            (pile(store.items_in(ROOM.draw_pile())), pile(store.items_in(ROOM.discard_pile())));
        Self { round: board.round, players: players.collect(), draw_pile, discard_pile }
    }
}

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
