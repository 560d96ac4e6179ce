//! What each seat has learnt of the cards in hands and piles.
//!
//! A holder knows its hand, and what its pile holds. The other seat knows nothing of a card unless that is noted here.
//! Most cards never get a note. Where a note would say too much, it is dropped: forgetting leaks nothing.

use affray_core::{EntityId, Field, Seat, Symbol, World};

use crate::state::{Board, KNOWLEDGE, Place, Zone};

/// It is not one of the cards of its holder's deck that have yet to show.
pub(super) const MADE: u8 = 1;
/// The other seat knows that the holder has it.
pub(super) const SEEN: u8 = 2;
/// The other seat, if it knows that, also knows whether it is in the hand or the pile.
pub(super) const ZONED: u8 = 4;
/// Whoever knows the card knows its position.
pub(super) const PLACED: u8 = 8;

pub(super) fn of(field: &Field, card: EntityId) -> u8 {
    field.get(KNOWLEDGE, Symbol(card.0)).unwrap_or(0.0) as u8
}

pub(super) fn set(world: &mut World<Board>, card: EntityId, facts: u8) {
    if of(&world.state().field, card) != facts {
        world.set(KNOWLEDGE, Symbol(card.0), facts.into());
    }
}

/// Whether a seat knows what a card in a hand or a pile is, and where.
pub(crate) fn can_locate(field: &Field, card: EntityId, seat: Seat) -> bool {
    let (place, facts) = (Place::of(field, card), of(field, card));
    if place.seat == seat {
        place.zone == Zone::Hand || facts & PLACED != 0
    } else {
        facts & (SEEN | PLACED) == SEEN | PLACED
    }
}

/// Changes the notes on the cards of a zone.
#[inline]
fn revise(world: &mut World<Board>, zone: EntityId, change: impl Fn(u8) -> u8) {
    let stale = |field: &Field| {
        let mut notes = field.variables(KNOWLEDGE).map(|(card, facts)| (EntityId(card.0), facts as u8));
        notes.find(|&(card, facts)| field.parent(card) == zone && change(facts) != facts)
    };
    // Changes only forget, so each card is stale once.
    while let Some((card, facts)) = stale(&world.state().field) {
        set(world, card, change(facts));
    }
}

/// An open list is noted on the pile itself.
pub(crate) fn note_open_deck(world: &mut World<Board>, seat: Seat) {
    set(world, Zone::Pile.of(seat), SEEN);
}

pub(crate) fn is_deck_open(field: &Field, seat: Seat) -> bool {
    of(field, Zone::Pile.of(seat)) == SEEN
}

pub(crate) fn note_made(world: &mut World<Board>, card: EntityId, is_seen: bool, is_placed: bool) {
    set(world, card, MADE | if is_seen { SEEN | ZONED } else { 0 } | if is_placed { PLACED } else { 0 });
}

/// A card enters a hand in plain sight.
pub(crate) fn note_shown(world: &mut World<Board>, card: EntityId) {
    note_made(world, card, true, true);
}

/// Any card whose position in the pile is not known may be the one that is drawn.
#[inline]
pub(crate) fn note_draw(world: &mut World<Board>, seat: Seat) {
    revise(world, Zone::Pile.of(seat), |facts| if facts & PLACED == 0 { facts & !ZONED } else { facts });
}

/// A card enters or leaves a pile at a secret position, which moves others.
pub(crate) fn note_shuffle(world: &mut World<Board>, seat: Seat) {
    revise(world, Zone::Pile.of(seat), |facts| facts & !PLACED);
}

/// Any of a seat's cards may be exchanged.
pub(crate) fn note_exchange(world: &mut World<Board>, seat: Seat) {
    for zone in [Zone::Hand, Zone::Pile] {
        revise(world, zone.of(seat), |facts| facts & !(ZONED | PLACED));
    }
}

/// A card is about to go into a seat's pile. The other seat does not see which of its zone it is.
pub(crate) fn note_return(world: &mut World<Board>, card: EntityId, seat: Seat, is_placed: bool) {
    let from = Place::of(&world.state().field, card);
    if from.seat != seat {
        return note_made(world, card, true, is_placed);
    }
    revise(world, from.node(), |facts| if facts & SEEN == 0 { facts } else { facts & !(ZONED | PLACED) });
    let facts = of(&world.state().field, card) & !PLACED;
    set(world, card, if is_placed && facts & SEEN == 0 { facts | PLACED } else { facts });
}
