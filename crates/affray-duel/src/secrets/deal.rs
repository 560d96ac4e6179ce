//! One new deal. It reads only what the seat knows, so two states that the seat cannot tell apart get the same one.

use affray_core::effects::initialise;
use affray_core::{DefId, EntityId, Field, Seat, SplitMix, World};

use super::knowledge::{self, MADE, SEEN, ZONED};
use super::{guess, new_generator};
use crate::setup::{first_cards, store_definitions};
use crate::state::{Board, Next, SEATS, TEAM, Zone, first_pile, other};
use crate::{Die, Duel};

const ZONES: [Zone; 2] = [Zone::Hand, Zone::Pile];

pub(super) fn deal(rules: &Duel, world: &mut World<Board>, seat: Seat, rng: &mut SplitMix) {
    for holder in SEATS {
        deal_cards(rules, world, holder, seat, rng);
    }
    let hand = world.state().field.count(Zone::Hand.of(other(seat)));
    let board = world.board_mut();
    board.rng = new_generator(rng);
    let side = &mut board.sides[other(seat).index()];
    side.dice = (0..side.dice.total()).map(|_| Die::ALL[1 + rng.below(8)]).collect();
    // Seat 0 answers first, but in secret.
    match (board.next, seat) {
        (Next::Mulligan(Seat(1)), Seat(1)) => side.waiting = rng.below(hand + 1) as u8,
        (Next::Deploy(Seat(1)), Seat(1)) => side.waiting = rng.below(TEAM) as u8,
        _ => {}
    }
}

/// A card whose position the seat does not know. Its order is that of what the seat does know, which comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Loose {
    /// Its place in [`ZONES`], if that is known.
    zone: Option<usize>,
    facts: u8,
    identity: Option<Identity>,
    attachments: Vec<Identity>,
    card: u32,
}

/// A definition and the bits of its variables.
type Identity = (u16, Vec<u64>);

fn identity(field: &Field, entity: EntityId) -> Identity {
    (field.def(entity).0, field.variables(entity).map(|(_, value)| value.to_bits()).collect())
}

fn deal_cards(rules: &Duel, world: &mut World<Board>, holder: Seat, seat: Seat, rng: &mut SplitMix) {
    let (field, is_own) = (&world.state().field, holder == seat);
    let mut loose = Vec::new();
    // Each position, with the card that stays in it.
    let mut rows = [Vec::new(), Vec::new()];
    for (index, zone) in ZONES.into_iter().enumerate() {
        for card in field.children(zone.of(holder)) {
            let facts = knowledge::of(field, card);
            let is_known = is_own || facts & SEEN != 0;
            let stays = knowledge::can_locate(field, card, seat);
            rows[index].push(stays.then_some(card));
            if !stays {
                let attachments: Vec<_> = field.children(card).map(|each| identity(field, each)).collect();
                loose.push(Loose {
                    zone: (is_own || facts & ZONED != 0 || !attachments.is_empty()).then_some(index),
                    facts: if is_known { facts } else { facts & MADE },
                    identity: is_known.then(|| identity(field, card)),
                    attachments,
                    card: card.0,
                });
            }
        }
    }
    loose.sort_unstable();
    rename_unknown(rules, world, holder, &loose, rng);

    rng.shuffle(&mut loose);
    let mut free = loose.iter().filter(|each| each.zone.is_none());
    for (index, (zone, row)) in ZONES.into_iter().zip(rows).enumerate() {
        let bound = loose.iter().filter(|each| each.zone == Some(index));
        let gaps = row.iter().filter(|card| card.is_none()).count();
        let mut dealt: Vec<_> = bound.chain(&mut free).take(gaps).map(|each| EntityId(each.card)).collect();
        rng.shuffle(&mut dealt);
        // From the end, so that each goes to the front.
        for card in row.into_iter().rev().filter_map(|card| card.or_else(|| dealt.pop())) {
            world.insert(card, zone.of(holder), 0, &rules.hears);
        }
    }
}

/// Gives new definitions to the cards that the seat has not seen, and makes the holder's first pile agree.
fn rename_unknown(rules: &Duel, world: &mut World<Board>, holder: Seat, loose: &[Loose], rng: &mut SplitMix) {
    let unknown = loose.iter().filter(|each| each.identity.is_none());
    let (made, listed): (Vec<_>, Vec<_>) = unknown.partition(|each| each.facts & MADE != 0);
    let state = world.state();
    let mut list: Vec<_> = first_cards(&state.field, holder).collect();
    let mut dealt: Vec<_> = listed.iter().map(|each| state.field.def(EntityId(each.card))).collect();
    if knowledge::is_deck_open(&state.field, holder) {
        dealt.sort_unstable_by_key(|def| def.0);
        rng.shuffle(&mut dealt);
    } else if !dealt.is_empty() {
        for def in &dealt {
            list.iter().position(|first| first == def).map(|index| list.swap_remove(index));
        }
        dealt = guess::rest_of_deck(rules, state, holder, &list, dealt.len(), rng);
        list.extend(&dealt);
    }
    dealt.extend(made.iter().map(|_| guess::made_card(rules, rng)));
    // The order of the first pile would give that of the pile away.
    list.sort_unstable_by_key(|def| def.0);
    store_definitions(world, first_pile(holder), &list);
    for (each, def) in listed.iter().chain(&made).zip(dealt) {
        rename(rules, world, EntityId(each.card), def);
        knowledge::set(world, EntityId(each.card), each.facts);
    }
}

fn rename(rules: &Duel, world: &mut World<Board>, card: EntityId, def: DefId) {
    let definition = rules.definition(def);
    world.redefine(card, def, &rules.hears_off_stage);
    world.clear_variables(card);
    initialise(world, card, &definition.variables, &[]);
    world.board_mut().awake |= rules.hears_off_stage[def.index()];
}
