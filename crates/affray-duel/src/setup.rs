//! The state that a duel starts from.

use affray_core::effects::initialise;
use affray_core::{DefId, Field, Lehmer, Seat, SplitMix};
use serde::{Deserialize, Serialize};

use crate::game::Dormancy;
use crate::rules::Space;
use crate::state::{
    Board, Character, FIRST_HAND, FIXED_NODES, SEATS, STAGE, State, Stats, TEAM, World, Zone, first_pile,
};
use crate::{Deck, Duel, History, symbol};

/// How many cards a deck can hold, official or not.
const MAX_CARDS: usize = 60;

/// Who plays with what. Seat 0 moves first. The decks need not be [official](Duel::check_deck).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The decks, by seat.
    pub players: [Deck; 2],
    /// Whether the seed shuffles the piles. If not, the first card of a deck is on top.
    #[serde(default = "shuffles")]
    pub shuffle: bool,
}

fn shuffles() -> bool {
    true
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SetupError {
    #[error("the seed is {0}, but must be from 1 to {max}", max = Lehmer::MAX_SEED)]
    Seed(u64),
    #[error("{seat} has {count} characters, but needs {TEAM}")]
    TeamSize { seat: Seat, count: usize },
    #[error("{seat} has {count} cards, but can have at most {MAX_CARDS}")]
    TooManyCards { seat: Seat, count: usize },
    #[error("{seat} has the character {id}, which no pack defines")]
    UnknownCharacter { seat: Seat, id: u32 },
    #[error("{seat} has the card {id}, which no pack defines as a card")]
    UnknownCard { seat: Seat, id: u32 },
}

pub(crate) fn set_up(rules: &Duel, setup: &Setup, seed: u64, world: &mut World) -> Result<(), SetupError> {
    let board = Board { rng: Lehmer::new(seed).ok_or(SetupError::Seed(seed))?, ..Board::default() };
    let cards: usize = setup.players.iter().map(|deck| deck.cards.len().min(MAX_CARDS)).sum();
    world.swap(&mut State { board, field: Field::new(FIXED_NODES, cards + 24), store: History::default() });
    let mut dormant = rules.timeless_extensions;
    for (seat, deck) in SEATS.into_iter().zip(&setup.players) {
        seat_team(rules, seat, &deck.characters, world)?;
        let mut pile = resolve_cards(rules, seat, &deck.cards)?;
        if setup.shuffle {
            // The battle's own generator is left alone, so that a shuffled game equals one set up in that order.
            SplitMix::stream(seed, seat.0.into()).shuffle(&mut pile);
        }
        stack_pile(rules, seat, &mut pile, world);
        let State { board, field, .. } = world.state();
        let team = board.team(seat).into_iter().map(|each| rules.extensions_tested(field.def(each.entity()), true));
        team.chain(pile.iter().map(|&def| rules.extensions_tested(def, false))).for_each(|tested| dormant &= !tested);
    }
    world.board_mut().dormancy = Dormancy::new(rules, dormant);
    Ok(())
}

fn seat_team(rules: &Duel, seat: Seat, ids: &[u32], world: &mut World) -> Result<(), SetupError> {
    if ids.len() != TEAM {
        return Err(SetupError::TeamSize { seat, count: ids.len() });
    }
    for (slot, &id) in (0..).zip(ids) {
        let def = rules.find(Space::Character, id).ok_or(SetupError::UnknownCharacter { seat, id })?;
        let (entity, definition) = (Character { seat, slot }.entity(), rules.definition(def));
        world.redefine(entity, def, &rules.hears);
        world.insert(entity, STAGE, 0, &rules.hears);
        initialise(world, entity, &definition.variables, &[]);
        let (max_health, max_energy) = definition.details.most;
        world.board_mut().sides[seat.index()].stats[usize::from(slot)] = Stats {
            health: max_health,
            max_health,
            max_energy,
            is_alive: true,
            element: definition.details.element.unwrap_or_default(),
            ..Stats::default()
        };
    }
    for zone in [Zone::CombatStatuses, Zone::Summons, Zone::Supports] {
        world.insert(zone.of(seat), STAGE, 0, &rules.hears);
    }
    Ok(())
}

fn resolve_cards(rules: &Duel, seat: Seat, ids: &[u32]) -> Result<Vec<DefId>, SetupError> {
    if ids.len() > MAX_CARDS {
        return Err(SetupError::TooManyCards { seat, count: ids.len() });
    }
    ids.iter().map(|&id| rules.card(id).ok_or(SetupError::UnknownCard { seat, id })).collect()
}

fn stack_pile(rules: &Duel, seat: Seat, pile: &mut [DefId], world: &mut World) {
    let mut legends = 0;
    for index in 0..pile.len() {
        if legends < FIRST_HAND && rules.definition(pile[index]).tags.has(symbol::LEGEND) {
            pile.swap(index, legends);
            legends += 1;
        }
    }
    let pack = |four: &[DefId]| four.iter().rev().fold(0, |word, def| word << 16 | u64::from(def.0));
    world.set_words(first_pile(seat), &pile.chunks(4).map(pack).collect::<Vec<_>>());
    for &def in pile.iter().rev() {
        let (card, definition) = (world.create(def, &rules.hears_off_stage), rules.definition(def));
        world.insert(card, Zone::Pile.of(seat), 0, &rules.hears);
        initialise(world, card, &definition.variables, &[]);
        world.board_mut().awake |= rules.hears_off_stage[def.index()];
    }
}

/// The definitions of a seat's pile as it was set up, from the top.
pub(crate) fn first_cards(field: &Field, seat: Seat) -> impl Iterator<Item = DefId> {
    let unpack = |word: u64| [0, 16, 32, 48].map(|shift| DefId((word >> shift) as u16));
    field.words(first_pile(seat)).flat_map(unpack).filter(|&def| def != DefId::ZONE)
}
