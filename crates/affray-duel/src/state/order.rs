//! The order of entities, which listeners run in and queries answer in.

use affray_core::{EntityId, Field, Seat};

use super::{Board, Character, Place, State, TEAM, Zone, side_node};

/// Which entities [`walk`] visits.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// A bit for each seat.
    pub seats: u8,
    /// A [bit](Zone::bit) for each zone.
    pub zones: u8,
}

impl Scope {
    /// Everything but what has been removed.
    pub const ALL: Self = Self { seats: 0b11, zones: Zone::ON_STAGE | Zone::OFF_STAGE };

    /// Its characters and zones in the order of [`walk`].
    #[inline(always)]
    fn roots(self, board: &Board) -> impl Iterator<Item = Root> {
        let side = u32::from((self.zones & 1) * 0b111) | u32::from(self.zones >> 1 << TEAM);
        let (mut ranks, mut by_rank) = (0, [Root(0); 32]);
        for bit in bits((side * (u32::from(self.seats & 1) | u32::from(self.seats & 2) << 7)).into()) {
            let rank = Root(bit as u8).rank(board);
            ranks |= 1 << rank;
            by_rank[usize::from(rank) % 32] = Root(bit as u8);
        }
        bits(ranks).map(move |rank| by_rank[rank % 32])
    }
}

/// A character, or another zone that can hold listeners: 8 for the second seat, plus its offset among a side's nodes.
#[derive(Clone, Copy)]
pub(crate) struct Root(pub u8);

impl Root {
    #[inline]
    pub fn of(place: Place) -> Self {
        Self(8 * place.seat.0 + (place.node().0 - side_node(place.seat, 0).0) as u8)
    }

    #[inline]
    fn split(self) -> (Seat, u8) {
        (Seat(self.0 >> 3), self.0 & 7)
    }

    /// Its turn in a [`walk`], which is below 32.
    #[inline]
    pub fn rank(self, board: &Board) -> u8 {
        const DEFEATED_RANKS: u8 = 8;
        let (seat, offset) = self.split();
        let (side, later) = (board.side(seat), u8::from(seat != board.turn));
        let first = DEFEATED_RANKS + 8 * later;
        // The combat statuses come right after the active character.
        match side.stats.get(usize::from(offset)) {
            Some(stats) => {
                let (position, active) = (board.position(Character { seat, slot: offset }), side.active.unwrap_or(0));
                let behind = if position < active { position + TEAM as u8 } else { position } - active;
                if stats.is_alive { first + behind + u8::from(behind > 0) } else { 4 * later + behind }
            }
            None => first + if offset == TEAM as u8 { 1 } else { offset },
        }
    }
}

/// The positions of a word's bits, from the lowest.
#[inline(always)]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(position as usize)
    })
}

/// Visits entities in the order that listeners run in and queries answer in.
///
/// From the player whose turn it is: both sides' defeated characters; then for each side the active character,
/// combat statuses, the other characters, summons, supports, the hand, and the pile from the bottom. What is on a
/// character or a card follows it. `enters` says whether an entity or anything on it can matter.
#[inline(always)]
pub(crate) fn walk(
    State { board, field, .. }: &State,
    scope: Scope,
    enters: impl Fn(EntityId) -> bool,
    mut visit: impl FnMut(EntityId),
) {
    for (seat, offset) in scope.roots(board).map(Root::split) {
        let root = side_node(seat, offset.into());
        if offset < TEAM as u8 {
            visit(root);
        }
        if root.0 < Zone::Hand.of(seat).0 {
            for entity in field.children(root) {
                if enters(entity) {
                    visit(entity);
                }
            }
        } else {
            walk_cards(field, root, root == Zone::Pile.of(seat), &enters, &mut visit);
        }
    }
}

#[inline(never)]
fn walk_cards(
    field: &Field,
    zone: EntityId,
    is_reversed: bool,
    enters: &impl Fn(EntityId) -> bool,
    visit: &mut impl FnMut(EntityId),
) {
    let mut cards = smallvec::SmallVec::<[_; 32]>::new();
    field.children(zone).filter(|&card| enters(card)).for_each(|card| cards.push(card));
    if is_reversed {
        cards.reverse();
    }
    for &card in &cards {
        visit(card);
        field.children(card).for_each(&mut *visit);
    }
}
