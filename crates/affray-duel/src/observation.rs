//! What a seat sees, as rows of small integers for a learner. It holds nothing that the seat's [`View`](crate::View)
//! and [`Pending`](crate::Pending) do not, and allocates nothing. The seat's own side always comes first.

use affray_core::symbol::{DURATION, SHIELD, USAGE};
use affray_core::{EntityId, Field, Seat, StateOf};

use crate::rules::Space;
use crate::state::{Character, MAX_HAND, MAX_SUMMONS, MAX_SUPPORTS, Place, TEAM, Zone, other};
use crate::{ActionKind, Choice, Die, Duel, Kind};

/// How many statuses and pieces of equipment are shown on each character, and how many combat statuses on each side.
const ON_CHARACTER: usize = 6;
const COMBAT_STATUSES: usize = 10;
const SIDE_ENTITIES: usize = TEAM * ON_CHARACTER + COMBAT_STATUSES + MAX_SUMMONS + MAX_SUPPORTS;

/// The parts of an observation, in order: each has a name, a number of rows, and the names of its columns.
pub const PARTS: [(&str, usize, &[&str]); 6] = [
    ("game", 1, &["phase", "round", "own_turn"]),
    ("sides", 2, &["active", "ended", "legend_used", "dice", "hand", "pile"]),
    ("dice", 1, &["cryo", "hydro", "pyro", "electro", "anemo", "geo", "dendro", "omni"]),
    ("characters", 2 * TEAM, &["name", "alive", "health", "max_health", "energy", "max_energy", "aura", "second_aura"]),
    ("entities", 2 * SIDE_ENTITIES, &["name", "usage", "duration", "shield", "variable"]),
    ("hand", MAX_HAND, &["name", "attachment"]),
];

/// What [`Duel::observe_option`] says of an option.
pub const OPTION_COLUMNS: [&str; 7] = ["sort", "name", "dice", "energy", "fast", "target", "second_target"];

/// The first action of each sort of option. Action 0 ends the round.
const CHARACTERS: usize = 1;
const SKILLS: usize = CHARACTERS + TEAM;
const TECHNIQUE: usize = SKILLS + 5;
const CARDS: usize = TECHNIQUE + 1;
const TUNINGS: usize = CARDS + MAX_HAND;
const FACES: usize = TUNINGS + MAX_HAND;
/// How many actions always mean the same.
pub const FIXED_ACTIONS: usize = FACES + 8;

fn small(count: impl Into<i64>) -> i16 {
    count.into().clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn count(field: &Field, node: EntityId) -> i16 {
    small(field.count(node) as i64)
}

fn name(field: &Field, entity: EntityId) -> i16 {
    small(field.def(entity).index() as i64 + 1)
}

fn rows<'a, const WIDTH: usize>(rest: &mut &'a mut [i16], part: usize) -> &'a mut [[i16; WIDTH]] {
    debug_assert_eq!(WIDTH, PARTS[part].2.len());
    rest.split_off_mut(..PARTS[part].1 * WIDTH).expect("there is room for every part").as_chunks_mut().0
}

/// The nodes that hold a side's entities, each with its number of rows.
fn holders(state: &StateOf<Duel>, seat: Seat) -> impl Iterator<Item = (EntityId, usize)> {
    let zones = [(Zone::CombatStatuses, COMBAT_STATUSES), (Zone::Summons, MAX_SUMMONS), (Zone::Supports, MAX_SUPPORTS)];
    let characters = state.board.team(seat).map(|character| (character.entity(), ON_CHARACTER));
    characters.into_iter().chain(zones.map(|(zone, rows)| (zone.of(seat), rows)))
}

fn entity_row(field: &Field, entity: EntityId) -> [i16; 5] {
    let (mut row, mut other) = ([name(field, entity), 0, 0, 0, 0], None);
    for (variable, value) in field.variables(entity).filter(|(_, value)| value.is_finite()) {
        match variable {
            USAGE => row[1] = value as i16,
            DURATION => row[2] = value as i16,
            SHIELD => row[3] = value as i16,
            // The order in which variables were set does not show in a view.
            _ if other.is_none_or(|earlier| variable < earlier) => (other, row[4]) = (Some(variable), value as i16),
            _ => {}
        }
    }
    row
}

/// A target's row among the characters, the entities and the hand, counted through from 1; or 0 if it has none.
fn target_row(state: &StateOf<Duel>, seat: Seat, target: EntityId) -> i16 {
    let (field, place) = (&state.field, Place::of(&state.field, target));
    let side = usize::from(place.seat != seat);
    let row = match (Character::of(target), place.zone) {
        (Some(character), _) => Some(side * TEAM + usize::from(state.board.position(character))),
        (_, Zone::Hand) => (side == 0).then(|| 2 * (TEAM + SIDE_ENTITIES) + field.position(place.holder)),
        _ => {
            let (mut first, position) = (2 * TEAM + side * SIDE_ENTITIES, field.position(target));
            holders(state, place.seat).find_map(|(node, rows)| {
                first += rows;
                (node == field.parent(target) && position < rows).then(|| first - rows + position)
            })
        }
    };
    row.map_or(0, |row| row as i16 + 1)
}

impl Duel {
    /// What the numbers in `name` columns stand for, from 1: every definition, and then every character's skill.
    pub fn observed_names(&self) -> Vec<String> {
        let mut skills: Vec<_> = self.skill_numbers.iter().map(|(&id, &number)| (usize::from(number), id)).collect();
        skills.sort_unstable();
        let mut names: Vec<_> = self.definitions.iter().map(|definition| definition.label()).collect();
        for (number, id) in skills {
            names.resize(self.definitions.len() + number, String::new());
            let caption = self.glossary.by_kind_and_id("skill", id);
            names.push(caption.map_or_else(|| id.to_string(), |caption| format!("{} ({id})", caption.name)));
        }
        names
    }

    /// Writes the [`PARTS`] over zeros.
    ///
    /// # Panics
    /// If `out` is too short for them.
    pub fn observe(&self, state: &StateOf<Self>, seat: Seat, mut out: &mut [i16]) {
        let (board, field, seats, rest) = (&state.board, &state.field, [seat, other(seat)], &mut out);
        rows(rest, 0)[0] = [board.phase() as i16, board.round.into(), (board.turn == seat).into()];
        for (row, owner) in rows(rest, 1).iter_mut().zip(seats) {
            let (side, [hand, pile]) = (board.side(owner), [Zone::Hand, Zone::Pile].map(|zone| zone.of(owner)));
            let (active, dice) = (side.active.map_or(0, |position| i16::from(position) + 1), side.dice.total() as i16);
            *row = [
                active,
                side.has_ended.into(),
                side.has_used_legend.into(),
                dice,
                count(field, hand),
                count(field, pile),
            ];
        }
        rows::<8>(rest, 2)[0] = std::array::from_fn(|face| board.side(seat).dice.count(Die::ALL[face + 1]).into());
        for (row, character) in rows::<8>(rest, 3).iter_mut().zip(seats.into_iter().flat_map(|each| board.team(each))) {
            let stats = board.stats(character);
            row[..2].copy_from_slice(&[name(field, character.entity()), stats.is_alive.into()]);
            row[2..6].copy_from_slice(&[stats.health, stats.max_health, stats.energy, stats.max_energy].map(small));
            row[6..].copy_from_slice(&[stats.aura.0 & 15, stats.aura.0 >> 4].map(i16::from));
        }
        let mut entities = rows(rest, 4);
        for (node, room) in seats.into_iter().flat_map(|owner| holders(state, owner)) {
            let own = entities.split_off_mut(..room).expect("the rows add up");
            own.iter_mut().zip(field.children(node)).for_each(|(row, entity)| *row = entity_row(field, entity));
        }
        for (row, card) in rows(rest, 5).iter_mut().zip(field.children(Zone::Hand.of(seat))) {
            *row = [name(field, card), field.first(card).map_or(0, |attachment| name(field, attachment))];
        }
    }

    /// The sort of a question, from 1, and the name of what asks it, which a duel does not say.
    pub fn observe_question(&self, kind: Kind) -> [i16; 2] {
        [kind as i16 + 1, 0]
    }

    /// The [fixed action](FIXED_ACTIONS) of one of `seat`'s options, if it has one, and its [`OPTION_COLUMNS`].
    #[inline]
    pub fn observe_option(&self, state: &StateOf<Self>, seat: Seat, choice: &Choice) -> (Option<usize>, [i16; 7]) {
        let field = &state.field;
        let held = |first, card| Some(field.position(card)).filter(|&at| at < MAX_HAND).map(|at| first + at);
        let character =
            |position| (Some(CHARACTERS + usize::from(position)), name(field, state.board.at(seat, position).entity()));
        let plain = |sort, (action, name)| (action, [sort, name, 0, 0, 0, 0, 0]);
        let action = match *choice {
            Choice::Card(card) => return plain(3, (held(CARDS, card), name(field, card))),
            Choice::Die(face) => return plain(4, ((face as usize).checked_sub(1).map(|face| FACES + face), 0)),
            Choice::Character(position) => return plain(5, character(position)),
            Choice::Definition(id) => return plain(6, (None, self.name_of_id(id))),
            Choice::Action(action) => action,
        };
        let (sort, (fixed, name)) = match action.kind {
            ActionKind::Skill(user, index) if Character::of(user).is_some() => {
                let skill = &self.definition(field.def(user)).details.skills[usize::from(index)];
                let fixed = Some(SKILLS + usize::from(index)).filter(|&action| action < TECHNIQUE);
                (7, (fixed, small(self.definitions.len() as i64 + i64::from(skill.number) + 1)))
            }
            ActionKind::Skill(technique, _) => (7, (Some(TECHNIQUE), name(field, technique))),
            ActionKind::Card(card) => (8, (held(CARDS, card), name(field, card))),
            ActionKind::Tune(card, _) => (9, (held(TUNINGS, card), name(field, card))),
            ActionKind::Switch(position) => (10, character(position)),
            ActionKind::End => (11, (Some(0), 0)),
        };
        let mut targets = action.targets.iter().map(|target| target_row(state, seat, target));
        let [first, second] = std::array::from_fn(|_| targets.next().unwrap_or(0));
        (
            fixed,
            [sort, name, action.cost.dice() as i16, action.cost.energy().into(), action.is_fast.into(), first, second],
        )
    }

    fn name_of_id(&self, id: u32) -> i16 {
        let found = self.find(Space::Entity, id).or_else(|| self.find(Space::Character, id));
        found.map_or(0, |def| small(def.index() as i64 + 1))
    }
}
