//! The state that a duel starts from.

use affray_core::effects::initialise;
use affray_core::{DefId, EntityId, Field, Lehmer, Seat, SplitMix, World};
use serde::{Deserialize, Serialize};

use crate::rules::Space;
use crate::secrets::knowledge;
use crate::state::{Board, Character, FIRST_HAND, FIXED_NODES, SEATS, STAGE, State, Stats, TEAM, Zone, first_pile};
use crate::version::in_version;
use crate::{Deck, DeckProblem, Duel, GameVersion, Scene, scene, symbol};

/// How many cards a deck can hold, official or not.
const MAX_CARDS: usize = 60;

/// What a duel starts from. Decks are by seat, and seat 0 moves first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSetup", into = "WrittenSetup")]
pub enum Setup {
    /// An ordinary game: the seed shuffles the piles, and a deck must be [official](Duel::check_deck) or say that it
    /// is not.
    Shuffled([Deck; 2]),
    /// A staged game: the first card of a deck is on top, and no deck-building rule applies.
    Stacked([Deck; 2]),
    /// A game that is under way.
    Position(Box<Scene>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Setup")]
struct WrittenSetup {
    players: Option<[Deck; 2]>,
    shuffle: Option<bool>,
    position: Option<Box<Scene>>,
}

impl From<Setup> for WrittenSetup {
    fn from(setup: Setup) -> Self {
        match setup {
            Setup::Shuffled(decks) => Self { players: Some(decks), shuffle: Some(true), position: None },
            Setup::Stacked(decks) => Self { players: Some(decks), shuffle: Some(false), position: None },
            Setup::Position(scene) => Self { players: None, shuffle: None, position: Some(scene) },
        }
    }
}

impl TryFrom<WrittenSetup> for Setup {
    type Error = &'static str;

    fn try_from(WrittenSetup { players, shuffle, position }: WrittenSetup) -> Result<Self, Self::Error> {
        match (players, shuffle, position) {
            (Some(decks), Some(false), None) => Ok(Self::Stacked(decks)),
            (Some(decks), _, None) => Ok(Self::Shuffled(decks)),
            (None, None, Some(scene)) => Ok(Self::Position(scene)),
            (None, _, None) => Err("a setup needs `players` or a `position`"),
            (.., Some(_)) => Err("a setup with a `position` takes neither `players` nor `shuffle`"),
        }
    }
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// This seed is out of range.
    #[error("the seed is {0}, but must be from 1 to {max}", max = Lehmer::MAX_SEED)]
    Seed(u64),
    /// A deck has the wrong number of characters.
    #[error("{seat} has {count} characters, but needs {TEAM}")]
    TeamSize {
        /// Whose.
        seat: Seat,
        /// How many it has.
        count: usize,
    },
    /// A deck is past the limit of cards.
    #[error("{seat} has {count} cards, but can have at most {MAX_CARDS}")]
    TooManyCards {
        /// Whose.
        seat: Seat,
        /// How many it has.
        count: usize,
    },
    /// A deck has a character that is not defined.
    #[error("{seat} has the character {id}, which no pack defines{}", in_version(*version))]
    UnknownCharacter {
        /// Whose.
        seat: Seat,
        /// The character's id.
        id: u32,
        /// The earlier version of the game that is played, if one is.
        version: Option<GameVersion>,
    },
    /// A deck has a card that is not defined.
    #[error("{seat} has the card {id}, which no pack defines as a card{}", in_version(*version))]
    UnknownCard {
        /// Whose.
        seat: Seat,
        /// The card's id.
        id: u32,
        /// The earlier version of the game that is played, if one is.
        version: Option<GameVersion>,
    },
    /// A deck breaks the rules of deck building.
    #[error("the deck of {seat} is neither official nor marked `unofficial`: {}", list_reasons(problems))]
    NotOfficial {
        /// Whose.
        seat: Seat,
        /// Each rule that it breaks.
        problems: Vec<DeckProblem>,
    },
    /// A position cannot be laid out.
    #[error("position.{place}: {cause}")]
    Position {
        /// The path to the value at fault.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
}

fn list_reasons(problems: &[DeckProblem]) -> String {
    problems.iter().map(|problem| &*problem.message).collect::<Vec<_>>().join("; ")
}

pub(crate) fn set_up(rules: &Duel, setup: &Setup, seed: u64, world: &mut World<Board>) -> Result<(), SetupError> {
    let board = Board { rng: Lehmer::new(seed).ok_or(SetupError::Seed(seed))?, ..Board::default() };
    let mut clear =
        |cards: usize| world.swap(&mut State { board, field: Field::new(FIXED_NODES, cards + 24), store: () });
    let decks = match setup {
        Setup::Shuffled(decks) | Setup::Stacked(decks) => decks,
        Setup::Position(scene) => {
            clear(MAX_CARDS);
            return scene::lay_out(rules, scene, world);
        }
    };
    clear(decks.iter().map(|deck| deck.cards.len().min(MAX_CARDS)).sum());
    for (seat, deck) in SEATS.into_iter().zip(decks) {
        seat_team(rules, seat, &deck.characters, world)?;
        let mut pile = resolve_cards(rules, seat, &deck.cards)?;
        if matches!(setup, Setup::Shuffled(_)) {
            let problems = if deck.unofficial { Vec::new() } else { rules.check_deck(deck) };
            if !problems.is_empty() {
                return Err(SetupError::NotOfficial { seat, problems });
            }
            // The battle's own generator is left alone, so that a shuffled game equals one set up in that order.
            SplitMix::stream(seed, seat.0.into()).shuffle(&mut pile);
        }
        if deck.open {
            knowledge::note_open_deck(world, seat);
        }
        stack_pile(rules, seat, &mut pile, world);
    }

    Ok(())
}

pub(crate) fn seat_team(rules: &Duel, seat: Seat, ids: &[u32], world: &mut World<Board>) -> Result<(), SetupError> {
    if ids.len() != TEAM {
        return Err(SetupError::TeamSize { seat, count: ids.len() });
    }
    for (slot, &id) in (0..).zip(ids) {
        let def = rules.find(Space::Character, id).ok_or(SetupError::UnknownCharacter {
            seat,
            id,
            version: rules.version,
        })?;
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
    ids.iter().map(|&id| rules.card(id).ok_or(SetupError::UnknownCard { seat, id, version: rules.version })).collect()
}

fn stack_pile(rules: &Duel, seat: Seat, pile: &mut [DefId], world: &mut World<Board>) {
    let mut legends = 0;
    for index in 0..pile.len() {
        if legends < FIRST_HAND && rules.definition(pile[index]).tags.has(symbol::LEGEND) {
            pile.swap(index, legends);
            legends += 1;
        }
    }
    store_definitions(world, first_pile(seat), pile);
    for &def in pile.iter().rev() {
        let (card, definition) = (world.create(def, &rules.hears_off_stage), rules.definition(def));
        world.insert(card, Zone::Pile.of(seat), 0, &rules.hears);
        initialise(world, card, &definition.variables, &[]);
        world.board_mut().awake |= rules.hears_off_stage[def.index()];
    }
}

/// Keeps a list of definitions on a node, four to a word.
pub(crate) fn store_definitions(world: &mut World<Board>, node: EntityId, list: &[DefId]) {
    let pack = |four: &[DefId]| four.iter().rev().fold(0, |word, def| word << 16 | u64::from(def.0));
    world.set_words(node, &list.chunks(4).map(pack).collect::<Vec<_>>());
}

pub(crate) fn stored_definitions(field: &Field, node: EntityId) -> impl Iterator<Item = DefId> {
    let unpack = |word: u64| [0, 16, 32, 48].map(|shift| DefId((word >> shift) as u16));
    field.words(node).flat_map(unpack).filter(|&def| def != DefId::ZONE)
}

/// The definitions of a seat's pile as it was set up, from the top.
pub(crate) fn first_cards(field: &Field, seat: Seat) -> impl Iterator<Item = DefId> {
    stored_definitions(field, first_pile(seat))
}
