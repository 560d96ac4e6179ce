//! A duel's state: the board, and where things lie on the field.
//!
//! ```text
//! stage ┬ 3 characters a side ─ statuses and equipment      hand, pile, removed ─ cards ─ attachments
//!       └ combat statuses, summons and supports a side      skill log, first pile and extensions: raw cells
//! ```
//!
//! One mask test on the stage tells whether anything in play hears an event.

use affray_core::{EntityId, Field, Lehmer, Seat, Symbol, Topics};
use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Die};
use crate::element::Aura;
use crate::game::Dormancy;
use crate::symbol;

pub(crate) type State = affray_core::State<Board>;
pub(crate) type World = affray_core::World<Board>;

pub(crate) const TEAM: usize = 3;
pub(crate) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];
pub(crate) const FIRST_HAND: usize = 5;
pub(crate) const MAX_HAND: usize = 10;
pub(crate) const MAX_PILE: usize = 200;
pub(crate) const MAX_SUMMONS: usize = 4;
pub(crate) const MAX_SUPPORTS: usize = 4;
pub(crate) const ROLLED_DICE: usize = 8;
/// The game is drawn when the round counter gets here.
pub(crate) const LAST_ROUND: u8 = 15;

pub(crate) const STAGE: EntityId = EntityId(1);
/// Its children hold the states of the extensions that have changed.
pub(crate) const EXTENSIONS: EntityId = EntityId(2);
/// Its cells say [who knows what](crate::secrets::knowledge). It borrows a node, to keep forks small.
pub(crate) const KNOWLEDGE: EntityId = STAGE;
/// Its cells hold the [deals that wait for a question](crate::secrets::make_due_deals). It borrows a node too.
pub(crate) const LATER_DEALS: EntityId = EXTENSIONS;
const FIRST_SIDE: u32 = 3;
/// A side's nodes: its characters, its other zones, its skill log and its first pile.
const SIDE_NODES: u32 = 11;
/// The nodes that every battle has.
pub(crate) const FIXED_NODES: usize = (FIRST_SIDE + 2 * SIDE_NODES) as usize;

#[inline]
pub(crate) fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

#[inline]
fn side_node(seat: Seat, offset: u32) -> EntityId {
    EntityId(FIRST_SIDE + u32::from(seat.0 & 1) * SIDE_NODES + offset)
}

/// Counts this round's uses, by character and skill.
pub(crate) fn skill_log(seat: Seat) -> EntityId {
    side_node(seat, 9)
}

/// Holds the definitions of the pile as it was set up, four to a word.
pub(crate) fn first_pile(seat: Seat) -> EntityId {
    side_node(seat, 10)
}

/// The parts of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Zone {
    #[default]
    Characters,
    CombatStatuses,
    Summons,
    Supports,
    Hand,
    Pile,
    /// What left play during this step, and can still be read.
    Removed,
}

impl Zone {
    pub const ALL: [Self; 7] =
        [Self::Characters, Self::CombatStatuses, Self::Summons, Self::Supports, Self::Hand, Self::Pile, Self::Removed];
    pub const ON_STAGE: u8 = 0b1111;
    pub const OFF_STAGE: u8 = Self::Hand.bit() | Self::Pile.bit();

    /// This zone's place in a set of them.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The node of any zone but [`Zone::Characters`], where each character is its own.
    #[inline]
    pub fn of(self, seat: Seat) -> EntityId {
        side_node(seat, TEAM as u32 - 1 + self as u32)
    }

    pub fn symbol(self) -> Symbol {
        Symbol(symbol::CHARACTERS.0 + self as u32)
    }
}

/// One of the six characters, whatever its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub seat: Seat,
    pub slot: u8,
}

impl Character {
    #[inline]
    pub fn entity(self) -> EntityId {
        side_node(self.seat, self.slot.into())
    }

    #[inline]
    pub fn of(entity: EntityId) -> Option<Self> {
        const SLOTS: u32 = (0b111 | 0b111 << SIDE_NODES) << FIRST_SIDE;
        let is_second = entity.0 >= FIRST_SIDE + SIDE_NODES;
        let slot = entity.0.wrapping_sub(FIRST_SIDE + u32::from(is_second) * SIDE_NODES) as u8;
        (SLOTS >> entity.0.min(31) & 1 != 0).then_some(Self { seat: Seat(is_second.into()), slot })
    }
}

/// The seat and the zone of each fixed node that holds entities.
const ZONES: [(Seat, Zone); FIXED_NODES] = {
    let (mut zones, mut node) = ([(Seat(0), Zone::Removed); FIXED_NODES], 0);
    while node < 2 * SIDE_NODES as usize {
        let (seat, zone) = (node / SIDE_NODES as usize, (node % SIDE_NODES as usize).saturating_sub(TEAM - 1));
        if zone < Zone::ALL.len() {
            zones[FIRST_SIDE as usize + node] = (Seat(seat as u8), Zone::ALL[zone]);
        }
        node += 1;
    }
    zones
};

/// Where an entity is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub seat: Seat,
    pub zone: Zone,
    /// The character or the card that it is or is on; otherwise itself.
    pub holder: EntityId,
}

impl Place {
    #[inline]
    pub fn of(field: &Field, entity: EntityId) -> Self {
        let (mut holder, mut node) = (entity, entity);
        loop {
            if let Some(&(seat, zone)) = ZONES.get(node.index()) {
                return Self { seat, zone, holder: if zone == Zone::Characters { node } else { holder } };
            }
            (holder, node) = (node, field.parent(node));
        }
    }

    pub fn zone(seat: Seat, zone: Zone) -> Self {
        Self { seat, zone, holder: EntityId::NONE }
    }

    pub fn on(character: Character) -> Self {
        Self { seat: character.seat, zone: Zone::Characters, holder: character.entity() }
    }

    /// The character that is here.
    #[inline]
    pub fn character(self) -> Option<Character> {
        Character::of(self.holder)
    }

    /// The node whose children are here.
    pub fn node(self) -> EntityId {
        if self.zone == Zone::Characters { self.holder } else { self.zone.of(self.seat) }
    }
}

/// The part of a round that a battle is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// First hands are drawn and exchanged.
    Mulligan,
    /// First active characters are chosen.
    Deploy,
    /// Dice are rolled and rerolled.
    Roll,
    /// Players take turns.
    Action,
    /// Summons act and cards are drawn.
    End,
    /// The battle has ended.
    Over,
}

/// What the next step does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Next {
    #[default]
    Deal,
    Mulligan(Seat),
    Deploy(Seat),
    Roll,
    Reroll(Seat),
    StartActions,
    StartTurn,
    Act,
    EndRound,
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stats {
    pub health: i32,
    pub max_health: i32,
    pub energy: i32,
    pub max_energy: i32,
    pub is_alive: bool,
    pub aura: Aura,
    /// Its definition's, which every payment reads.
    pub element: Die,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    /// By slot.
    pub stats: [Stats; TEAM],
    /// The slot at each position.
    pub order: [u8; TEAM],
    /// The active character's position.
    pub active: Option<u8>,
    pub dice: Dice,
    /// The faces that were useful when the dice last changed, which fixes their order.
    pub useful: u16,
    /// What waits for the other seat: the rerolls left, the cards exchanged, or the position deployed.
    pub waiting: u8,
    pub has_ended: bool,
    pub has_used_legend: bool,
    pub has_defeated: bool,
    pub can_charge: bool,
    pub can_plunge: bool,
    pub skips_turn: bool,
    pub is_replacing_defeated: bool,
}

/// The fixed-size part of a duel's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) sides: [Side; 2],
    pub(crate) rng: Lehmer,
    /// Every topic that a card of this battle has listened for from a hand or a pile.
    pub(crate) awake: Topics,
    pub(crate) dormancy: Dormancy,
    pub(crate) next: Next,
    pub(crate) round: u8,
    pub(crate) turn: Seat,
    pub(crate) winner: Option<Seat>,
    /// The turns since somebody last chose an action.
    pub(crate) unasked_turns: u16,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            sides: [Side { order: [0, 1, 2], ..Side::default() }; 2],
            rng: Lehmer::new(1).expect("1 is a seed"),
            awake: Topics::NONE,
            dormancy: Dormancy::default(),
            next: Next::Deal,
            round: 0,
            turn: Seat(0),
            winner: None,
            unasked_turns: 0,
        }
    }
}

impl Board {
    /// The part of the round.
    pub fn phase(&self) -> Phase {
        match self.next {
            Next::Deal | Next::Mulligan(_) => Phase::Mulligan,
            Next::Deploy(_) => Phase::Deploy,
            Next::Roll | Next::Reroll(_) => Phase::Roll,
            Next::StartActions | Next::StartTurn | Next::Act => Phase::Action,
            Next::EndRound => Phase::End,
            Next::Nothing => Phase::Over,
        }
    }

    /// The round, which is 0 until the first dice are rolled.
    pub fn round(&self) -> u8 {
        self.round
    }

    #[inline]
    pub(crate) fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index() & 1]
    }

    #[inline]
    pub(crate) fn stats(&self, character: Character) -> &Stats {
        &self.side(character.seat).stats[usize::from(character.slot)]
    }

    #[inline]
    pub(crate) fn at(&self, seat: Seat, position: u8) -> Character {
        Character { seat, slot: self.side(seat).order[usize::from(position)] }
    }

    #[inline]
    pub(crate) fn position(&self, Character { seat, slot }: Character) -> u8 {
        let [_, second, third] = self.side(seat).order;
        u8::from(second == slot) + 2 * u8::from(third == slot)
    }

    #[inline]
    pub(crate) fn active(&self, seat: Seat) -> Option<Character> {
        self.side(seat).active.map(|position| self.at(seat, position))
    }

    /// A side's characters by position.
    #[inline]
    pub(crate) fn team(&self, seat: Seat) -> [Character; TEAM] {
        let [first, second, third] = self.side(seat).order;
        [Character { seat, slot: first }, Character { seat, slot: second }, Character { seat, slot: third }]
    }

    /// A side's characters, wrapping round from the active one.
    #[inline]
    pub(crate) fn team_from_active(&self, seat: Seat) -> [Character; TEAM] {
        let [first, second, third] = self.team(seat);
        match self.side(seat).active {
            Some(1) => [second, third, first],
            Some(2) => [third, first, second],
            _ => [first, second, third],
        }
    }

    /// The living characters that are not active, in that order.
    #[inline]
    pub(crate) fn standby(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Character> {
        let [_, second, third] = self.team_from_active(seat);
        [second, third].into_iter().filter(|&character| self.stats(character).is_alive)
    }
}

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
