//! What can be seen of a game.

use std::collections::BTreeMap;
use std::fmt;

use affray_core::{StateOf, printable};
use serde::Serialize;

use super::content::Sort;
use super::rules::held_by;
use super::{Game, Rules};

/// A game as a seat or a referee sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View<G> {
    /// The game's own figures.
    pub game: G,
    /// The character at each seat.
    pub seats: Vec<CharacterView>,
    /// The state of the generator, which only a referee sees.
    pub rng: Option<u64>,
}

/// A character. It displays as one line, with its health and its statuses.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CharacterView {
    /// The id of its definition.
    pub id: u32,
    /// The name that players see.
    pub name: String,
    /// Its health. At 0 it is out of the game.
    pub health: u16,
    /// The most health that it can have.
    pub max_health: u16,
    /// Its skills.
    pub skills: Vec<EntityView>,
    /// Its statuses, in order of arrival.
    pub statuses: Vec<EntityView>,
}

/// A status or a skill.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntityView {
    /// The id of its definition.
    pub id: u32,
    /// The name that players see.
    pub name: String,
    /// Its variables, such as `usage`.
    pub variables: BTreeMap<String, f64>,
}

impl<G: Game> View<G> {
    pub(super) fn of(rules: &Rules<G>, state: &StateOf<Rules<G>>, is_referee: bool) -> Self {
        let (board, field, symbols) = (&state.board, &state.field, &rules.program.constants().symbols);
        let entities = |seat, sort| {
            let all = field.children(held_by(seat)).map(|entity| (entity, rules.definition(field.def(entity))));
            let wanted = all.filter(|(_, definition)| definition.details.sort == sort);
            Vec::from_iter(wanted.map(|(entity, definition)| EntityView {
                id: definition.id,
                name: definition.name.clone(),
                variables: field.variables(entity).map(|(name, value)| (symbols.text(name).into(), value)).collect(),
            }))
        };
        let seats = board.seats().map(|seat| {
            let definition = rules.definition(board.characters[seat.index()]);
            CharacterView {
                id: definition.id,
                name: definition.name.clone(),
                health: board.health(seat),
                max_health: definition.details.health,
                skills: entities(seat, Sort::Skill),
                statuses: entities(seat, Sort::Status),
            }
        });
        Self { game: board.game, seats: seats.collect(), rng: is_referee.then_some(board.rng.0) }
    }
}

impl fmt::Display for CharacterView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}/{}", printable(&self.name), self.health, self.max_health)?;
        self.statuses.iter().try_for_each(|status| write!(f, ", {}", printable(&status.name)))
    }
}
