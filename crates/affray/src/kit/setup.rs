//! What a game starts from.

use affray_core::effects::{initialise, restack};
use affray_core::{DefId, EntityId, Field, Seat, SplitMix, State, Symbol, World};
use serde::{Deserialize, Serialize};

use super::content::Sort;
use super::rules::{held_by, lost_by};
use super::{Board, Game, MAX_SEATS, Rules};

/// Who sits where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// One for each seat, in order.
    pub seats: Vec<Entrant>,
}

/// A character as it enters a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// The id of its definition.
    pub character: u32,
    /// Its health, unless that is full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<u16>,
    /// The ids of the statuses and skills that it has besides its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<u32>,
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// The game cannot have this many seats.
    #[error("the game cannot be played with {0} seats")]
    Seats(usize),
    /// No character has this id.
    #[error("no character has the id {0}")]
    UnknownCharacter(u32),
    /// No status or skill has this id.
    #[error("no status or skill has the id {0}")]
    UnknownExtra(u32),
    /// The health given for a seat is 0, or above this most.
    #[error("the health of {0} must be from 1 to {1}")]
    Health(Seat, u16),
}

impl Setup {
    /// An ordinary game between the characters with these ids.
    pub fn of(characters: impl IntoIterator<Item = u32>) -> Self {
        Self { seats: characters.into_iter().map(|character| Entrant { character, ..Entrant::default() }).collect() }
    }

    pub(super) fn lay_out<G: Game>(
        &self,
        rules: &Rules<G>,
        seed: u64,
        world: &mut World<Board<G>>,
    ) -> Result<(), SetupError> {
        let seats = self.seats.len();
        if !G::SEATS.contains(&seats) || !(1..=MAX_SEATS).contains(&seats) {
            return Err(SetupError::Seats(seats));
        }
        let board = Board { rng: SplitMix::stream(seed, 0), seats: seats as u8, ..Board::default() };
        let zones = lost_by(Seat(board.seats - 1)).index() + 1;
        world.swap(&mut State { board, field: Field::new(zones, 0), store: () });
        for (seat, &Entrant { character, health, ref extras }) in board.seats().zip(&self.seats) {
            let def = rules.find(&[Sort::Character], character).ok_or(SetupError::UnknownCharacter(character))?;
            let details = &rules.definition(def).details;
            let health = health.unwrap_or(details.health);
            if !(1..=details.health).contains(&health) {
                return Err(SetupError::Health(seat, details.health));
            }
            world.board_mut().characters[seat.index()] = def;
            world.board_mut().health[seat.index()] = health;
            for &id in details.holdings.iter().chain(extras) {
                let def = rules.find(&[Sort::Status, Sort::Skill], id).ok_or(SetupError::UnknownExtra(id))?;
                give(rules, world, seat, def, &[]);
            }
        }
        Ok(())
    }
}

/// Gives a seat an entity, or gives it again, with no event.
pub(super) fn give<G: Game>(
    rules: &Rules<G>,
    world: &mut World<Board<G>>,
    seat: Seat,
    def: DefId,
    given: &[(Symbol, f64)],
) -> EntityId {
    let variables = &rules.definition(def).variables;
    if let Some(same) = world.state().field.find(held_by(seat), def) {
        restack(world, same, variables.iter(), given);
        return same;
    }
    let entity = world.create(def, &rules.hears);
    initialise(world, entity, variables, given);
    world.insert(entity, held_by(seat), usize::MAX, &rules.hears);
    entity
}
