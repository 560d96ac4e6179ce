//! What somebody can see of a duel.

use std::collections::BTreeMap;

use affray_core::{EntityId, Seat, SplitMix};
use serde::Serialize;

use crate::Duel;
use crate::dice::Die;
use crate::state::{Character, Phase, SEATS, Scope, State, Zone, walk};

/// A duel as a seat or a referee sees it. What is hidden is `None`: the generator, both piles, and the other seat's
/// hand and dice. Their lengths stay public.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    /// The part of the round.
    pub phase: Phase,
    /// The round, which is 0 until the first dice are rolled.
    pub round: u8,
    /// Whose turn it is.
    pub turn: Seat,
    /// Who has won.
    pub winner: Option<Seat>,
    /// The generator's state.
    pub rng: Option<u32>,
    /// The sides, by seat.
    #[serde(serialize_with = "as_list")]
    pub players: [PlayerView; 2],
}

/// Serde takes an array for a tuple, which some languages tell from a list.
fn as_list<S: serde::Serializer>(players: &[PlayerView; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(players)
}

/// One side of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerView {
    /// The active character's position.
    pub active: Option<u8>,
    /// Whether the player has ended the round.
    pub declared_end: bool,
    /// Whether the player has played a legend.
    pub legend_used: bool,
    /// The dice, as they are held.
    pub dice: Vec<Option<Die>>,
    /// The team, by position.
    pub characters: Vec<CharacterView>,
    /// The hand, in order of arrival.
    pub hand: Vec<Option<CardView>>,
    /// The pile, from the top.
    pub pile: Vec<Option<CardView>>,
    /// The combat statuses.
    pub combat_statuses: Vec<EntityView>,
    /// The summons.
    pub summons: Vec<EntityView>,
    /// The supports.
    pub supports: Vec<EntityView>,
}

/// A character.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CharacterView {
    /// The id of its definition.
    pub id: u32,
    /// Whether it is still in the game.
    pub alive: bool,
    /// Its health.
    pub health: i32,
    /// The most health that it can have.
    pub max_health: i32,
    /// Its energy.
    pub energy: i32,
    /// The most energy that it can have.
    pub max_energy: i32,
    /// The elements that are applied to it.
    pub aura: Vec<Die>,
    /// The variables of its passive skills.
    pub vars: Variables,
    /// Its statuses and equipment, in order of arrival.
    pub entities: Vec<EntityView>,
}

/// An entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntityView {
    /// Its definition's id.
    pub id: u32,
    /// Its variables.
    pub vars: Variables,
}

/// A card in a hand or a pile.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardView {
    /// Its definition's id.
    pub id: u32,
    /// Its variables.
    pub vars: Variables,
    /// What is attached to it.
    pub attachments: Vec<EntityView>,
}

/// Variables by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables(pub BTreeMap<String, f64>);

impl Serialize for Variables {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Number {
            Whole(i32),
            Fraction(f64),
        }
        let number =
            |value: f64| if value.fract() == 0.0 { Number::Whole(value as i32) } else { Number::Fraction(value) };
        serializer.collect_map(self.0.iter().map(|(name, &value)| (name, number(value))))
    }
}

struct Viewer<'a> {
    rules: &'a Duel,
    state: &'a State,
    seat: Option<Seat>,
}

impl View {
    pub(crate) fn new(rules: &Duel, state: &State, seat: Option<Seat>) -> Self {
        let (board, viewer) = (&state.board, Viewer { rules, state, seat });
        Self {
            phase: board.phase(),
            round: board.round,
            turn: board.turn,
            winner: board.winner,
            rng: seat.is_none().then_some(board.rng.state()),
            players: SEATS.map(|owner| viewer.player(owner)),
        }
    }
}

impl Viewer<'_> {
    fn player(&self, owner: Seat) -> PlayerView {
        let State { board, field, .. } = self.state;
        let (side, is_known) = (board.side(owner), self.seat.is_none_or(|seat| seat == owner));
        let cards = |zone: Zone, is_known: bool| {
            field.children(zone.of(owner)).map(|card| is_known.then(|| self.card(card))).collect()
        };
        PlayerView {
            active: side.active,
            declared_end: side.has_ended,
            legend_used: side.has_used_legend,
            dice: side.dice.sorted(side.useful).into_iter().map(|die| is_known.then_some(die)).collect(),
            characters: board.team(owner).map(|character| self.character(character)).into(),
            hand: cards(Zone::Hand, is_known),
            pile: cards(Zone::Pile, self.seat.is_none()),
            combat_statuses: self.entities(Zone::CombatStatuses.of(owner)),
            summons: self.entities(Zone::Summons.of(owner)),
            supports: self.entities(Zone::Supports.of(owner)),
        }
    }

    fn character(&self, character: Character) -> CharacterView {
        let (stats, EntityView { id, vars }) = (self.state.board.stats(character), self.entity(character.entity()));
        let elements = [stats.aura.0 & 15, stats.aura.0 >> 4].into_iter().filter(|&element| element != 0);
        CharacterView {
            id,
            alive: stats.is_alive,
            health: stats.health,
            max_health: stats.max_health,
            energy: stats.energy,
            max_energy: stats.max_energy,
            aura: elements.map(|element| Die::ALL[usize::from(element)]).collect(),
            vars,
            entities: self.entities(character.entity()),
        }
    }

    fn card(&self, card: EntityId) -> CardView {
        let EntityView { id, vars } = self.entity(card);
        CardView { id, vars, attachments: self.entities(card) }
    }

    fn entities(&self, node: EntityId) -> Vec<EntityView> {
        self.state.field.children(node).map(|entity| self.entity(entity)).collect()
    }

    fn entity(&self, entity: EntityId) -> EntityView {
        let (field, symbols) = (&self.state.field, &self.rules.program.constants().symbols);
        let variables = field.variables(entity).filter(|(_, value)| value.is_finite());
        let vars = Variables(variables.map(|(name, value)| (symbols.text(name).to_owned(), value)).collect());
        EntityView { id: self.rules.definition(field.def(entity)).id, vars }
    }
}

pub(crate) fn checksum(rules: &Duel, state: &State) -> u64 {
    let State { board, field, .. } = state;
    let mut sum = 0;
    let mut mix = |word: u64| sum = SplitMix(sum ^ word).draw();
    let winner = board.winner.map_or(2, |seat| seat.0);
    mix(u64::from(board.rng.state()) << 32
        | u64::from(u32::from_le_bytes([board.phase() as u8, board.round, board.turn.0, winner])));
    for side in &board.sides {
        mix(Die::ALL
            .iter()
            .fold(side.active.map_or(3, u64::from), |word, &die| word << 5 | u64::from(side.dice.count(die))));
        for stats in &side.stats {
            mix(u64::from(stats.health as u32) << 32 | u64::from(stats.energy as u16) << 8 | u64::from(stats.aura.0));
        }
    }
    walk(
        state,
        Scope { seats: 0b11, zones: Zone::ON_STAGE | Zone::OFF_STAGE },
        |_| true,
        |entity| {
            mix(rules.definition(field.def(entity)).id.into());
            // NaN's bits differ between processors.
            field.variables(entity).filter(|(_, value)| !value.is_nan()).for_each(|(_, value)| mix(value.to_bits()));
        },
    );
    sum
}
