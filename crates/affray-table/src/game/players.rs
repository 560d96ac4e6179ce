//! Seats and their order, and the small changes to a player.

use affray_core::{Flow, Seat, Symbol};
use affray_gts::Value;

use super::{Game, Players};
use crate::data::{Change, List, MAX_SEATS, Player, ROOM, Record, Slot, Stored, make};
use crate::{Subtype, Topic, symbol};

/// The players in a set of seats, starting at a seat.
#[inline]
pub(super) fn among(seats: u8, first: Player) -> impl Iterator<Item = Player> {
    let first = u32::from(first.seat().0);
    let mut left = seats.rotate_right(first);
    std::iter::from_fn(move || {
        let steps = std::num::NonZero::new(left)?.trailing_zeros();
        left &= left - 1;
        Some(Player::at_seat(Seat(((first + steps) % MAX_SEATS as u32) as u8)))
    })
}

#[inline]
pub(super) fn seats_of(players: &[Player]) -> u8 {
    players.iter().fold(0, |seats, player| seats | player.bit())
}

impl Game<'_> {
    /// The player whose turn it is.
    #[inline]
    pub fn current(&self) -> Player {
        self.get(ROOM.current()).unwrap_or(Player::at_seat(Seat(0)))
    }

    /// Every seat once, the dead included, starting with this one.
    #[inline]
    pub fn seats_from(&self, first: Player) -> impl Iterator<Item = Player> + use<> {
        let (seats, first) = (self.board().seats, first.seat().0);
        (first..first + seats).map(move |seat| Player::at_seat(Seat(if seat < seats { seat } else { seat - seats })))
    }

    /// The seats of the living.
    #[inline]
    pub(super) fn living_seats(&self) -> u8 {
        self.board().living
    }

    /// Must follow every change of [`Player::dead`].
    pub(super) fn recount_living(&mut self) {
        let living = self.seats_from(self.current()).filter(|player| !self.get(player.dead()));
        self.board_mut().living = living.map(Player::bit).sum();
    }

    /// Those who are alive now, starting at a seat.
    #[inline]
    pub fn living_from(&self, first: Player) -> impl Iterator<Item = Player> + use<> {
        among(self.living_seats(), first)
    }

    /// The living, starting with the current player.
    pub fn living(&self) -> Players {
        let (mut living, mut count) = ([self.current(); MAX_SEATS], 0);
        for (place, player) in living.iter_mut().zip(self.living_from(self.current())) {
            (*place, count) = (player, count + 1);
        }
        Players::from_buf_and_len(living, count)
    }

    /// The player that a value is, or whose id it is.
    #[inline]
    pub fn player_of(&self, value: Value) -> Option<Player> {
        Player::of(value).or_else(|| {
            let id = i32::read(value);
            (1..=self.board().seats.into()).contains(&id).then(|| Player::at_seat(Seat(id as u8 - 1)))
        })
    }

    /// The players in a list of players or of their ids.
    #[inline]
    pub fn players_in(&self, list: impl Into<Value>) -> Players {
        self.items(list).iter().filter_map(|&item| self.player_of(item)).collect()
    }

    /// How many seats after the current player's a player sits.
    #[inline]
    pub fn turn_order(&self, player: Player) -> u8 {
        let (seat, first) = (player.seat().0, self.current().seat().0);
        if seat >= first { seat - first } else { seat + self.board().seats - first }
    }

    /// How many slots for a subtype a player has that are not sealed.
    pub fn open_slots(&self, player: Player, subtype: Subtype) -> usize {
        let slot = subtype.0.checked_sub(Subtype::WEAPON.0).and_then(|index| symbol::EQUIP_SLOTS.get(index as usize));
        let count = |slots: Slot<Option<List>>| {
            self.items_in(slots).iter().filter(|other| other.as_text() == slot.copied()).count()
        };
        count(player.equip_slots()).saturating_sub(count(player.sealed_slots()))
    }

    /// Whether no delayed trick can be put before a player.
    pub fn is_judge_area_sealed(&self, player: Player) -> bool {
        self.items_in(player.sealed_slots()).contains(&symbol::JUDGE_SLOT.into())
    }

    /// Turns a player over, and says whether that went through.
    pub fn turn_over(&mut self, player: Player, reason: Symbol) -> Flow<bool> {
        self.change(player, reason, [Topic::BeforeTurnOver, Topic::TurnedOver], |game| {
            game.set(player.faceup(), !game.get(player.faceup()));
            game.tell(|_| format!("{} turns over", player.seat()));
        })
    }

    /// Chains or frees a player, and says whether that went through.
    pub fn set_chained(&mut self, player: Player, is_chained: bool, reason: Symbol) -> Flow<bool> {
        self.change(player, reason, [Topic::BeforeChainStateChange, Topic::ChainStateChanged], |game| {
            game.set(player.chained(), is_chained);
            game.tell(|_| format!("{} is {}", player.seat(), if is_chained { "chained" } else { "freed" }));
        })
    }

    fn change(
        &mut self,
        player: Player,
        reason: Symbol,
        timings: [Topic; 2],
        apply: impl FnOnce(&mut Self),
    ) -> Flow<bool> {
        let change = make!(self, Change { who: player, reason: reason });
        if self.raise(timings[0], player, change)?.cancels() || self.get(change.prevented()) {
            return Ok(false);
        }
        apply(self);
        self.raise(timings[1], player, change).map(|_| true)
    }
}
