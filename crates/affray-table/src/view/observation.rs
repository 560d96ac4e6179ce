//! What a seat sees, as rows of small integers for a learner. It holds nothing that the seat's [`View`](super::View)
//! and [`Pending`](super::Pending) do not. Seats are counted from the one that looks, which is 1.

use affray_core::symbol::{DURATION, USAGE};
use affray_core::{DefId, Seat, Symbol};
use affray_gts::Value;

use super::{Datum, Viewer};
use crate::data::{Card, MAX_SEATS, Player, ROOM};
use crate::game::zone;
use crate::symbol::{LORD, LOYALIST, REBEL, RENEGADE};
use crate::{Choice, Kind, Place, Sort, State, Table};

const HAND: usize = 20;
const CARD: &[&str] = &["name", "suit", "number"];

/// The parts of an observation, in order: each has a name, a number of rows, and the names of its columns.
pub const PARTS: [(&str, usize, &[&str]); 8] = [
    ("game", 1, &["seats", "round", "current", "phase", "draw_pile", "discard_pile"]),
    (
        "players",
        MAX_SEATS,
        &["name", "role", "gender", "hp", "max_hp", "shield", "dead", "dying", "chained", "face_up", "drank", "hand"],
    ),
    ("equipment", MAX_SEATS, &["first", "second", "third", "fourth", "fifth"]),
    ("judgements", MAX_SEATS, &["first", "second", "third"]),
    ("hand", HAND, CARD),
    ("processing", 4, CARD),
    ("known", 12, &["seat", "name", "suit", "number"]),
    ("statuses", 12, &["seat", "name", "usage", "duration"]),
];

/// What [`Table::observe_option`] says of an option.
pub const OPTION_COLUMNS: [&str; 7] = ["sort", "name", "suit", "number", "seat", "skill", "value"];

/// The first action of each sort of option. Action 0 passes, and 1 confirms.
const PLAYERS: usize = 2;
const CARDS: usize = PLAYERS + MAX_SEATS;
/// How many actions always mean the same.
pub const FIXED_ACTIONS: usize = CARDS + HAND;

fn small(number: impl TryInto<i32>) -> i16 {
    number.try_into().unwrap_or(i32::MAX).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

fn rows<'a, const WIDTH: usize>(rest: &mut &'a mut [i16], part: usize) -> &'a mut [[i16; WIDTH]] {
    debug_assert_eq!(WIDTH, PARTS[part].2.len());
    rest.split_off_mut(..PARTS[part].1 * WIDTH).expect("there is room for every part").as_chunks_mut().0
}

fn fill<T>(rows: &mut [T], values: impl Iterator<Item = T>) {
    rows.iter_mut().zip(values).for_each(|(row, value)| *row = value);
}

fn skill_name(skill: DefId) -> i16 {
    small(skill.index() + 1)
}

/// A seat that looks.
#[derive(Clone, Copy)]
struct Observer<'a> {
    viewer: Viewer<'a>,
    own: Seat,
}

impl Table {
    /// What the numbers in `name` and `skill` columns stand for, from 1: every skill, kind of card, and general.
    pub fn observed_names(&self) -> Vec<String> {
        let catalog = self.catalog();
        let skills = catalog.skills.iter().map(|skill| skill.details.key);
        let keys = skills.chain(catalog.kinds.iter().map(|kind| kind.key));
        keys.chain(catalog.generals.iter().map(|each| each.key)).map(|key| catalog.symbols.text(key).into()).collect()
    }

    /// Writes the [`PARTS`] over zeros.
    ///
    /// # Panics
    /// If `out` is too short for them.
    pub fn observe(&self, state: &State, seat: Seat, mut out: &mut [i16]) {
        let (observer, store, rest) = (Observer::new(self, state, seat), &state.store, &mut out);
        let players = || (0..state.board.seats).map(|step| Player::at_seat(Seat((seat.0 + step) % state.board.seats)));
        let (current, phase) = observer.viewer.turn();
        let [draw_pile, discard_pile] =
            [ROOM.draw_pile(), ROOM.discard_pile()].map(|pile| small(store.items_in(pile).len()));
        let (current, phase) = (observer.seat(current.seat()), phase.map_or(0, |phase| small(phase.0 - 1)));
        rows(rest, 0)[0] =
            [state.board.seats.into(), small(state.board.round), current, phase, draw_pile, discard_pile];
        fill(rows(rest, 1), players().map(|player| observer.player(player)));
        let names = |pile| observer.cards(store.items_in(pile)).map(|[name, ..]| name);
        rows::<5>(rest, 2).iter_mut().zip(players()).for_each(|(row, player)| fill(row, names(player.equips())));
        rows::<3>(rest, 3).iter_mut().zip(players()).for_each(|(row, player)| fill(row, names(player.judges())));
        fill(rows(rest, 4), observer.cards(store.items_in(Player::at_seat(seat).hand())));
        fill(rows(rest, 5), observer.cards(store.items_in(ROOM.processing())));

        let known = players().skip(1).flat_map(|player| {
            let mut cards: Vec<_> = observer.cards(store.items_in(player.hand())).collect();
            // Their order in the hand is a secret.
            cards.sort_unstable();
            cards.into_iter().map(move |[name, suit, number]| [observer.seat(player.seat()), name, suit, number])
        });
        fill(rows(rest, 6), known);
        let field = &state.field;
        let statuses = players().flat_map(|player| {
            let statuses =
                field.children(zone(player)).filter(|&each| self.skill(field.def(each)).sort == Sort::Status);
            statuses.map(move |status| {
                let read = |name| field.get(status, name).filter(|value| value.is_finite()).unwrap_or(0.0) as i16;
                [observer.seat(player.seat()), skill_name(field.def(status)), read(USAGE), read(DURATION)]
            })
        });
        fill(rows(rest, 7), statuses);
    }

    /// The sort of a question, from 1, and the name of the card or the skill that asks it.
    pub fn observe_question(&self, kind: Kind) -> [i16; 2] {
        let card = self.catalog().find_kind(kind.reason).map(|position| self.card_name(position));
        [kind.about as i16 + 1, card.or_else(|| self.catalog().find_skill(kind.reason).map(skill_name)).unwrap_or(0)]
    }

    /// The [fixed action](FIXED_ACTIONS) of one of `seat`'s options, if it has one, and its [`OPTION_COLUMNS`].
    pub fn observe_option(&self, state: &State, seat: Seat, choice: &Choice) -> (Option<usize>, [i16; 7]) {
        let (observer, store) = (Observer::new(self, state, seat), &state.store);
        let card = |sort, id, skill| {
            let real = self.real_card(store, id);
            let [name, suit, number] = real.map_or([0; 3], |card| observer.card(card));
            let place = real.map(|card| Place::of(store, card)).filter(|place| place.is_known_to(seat));
            let owner = place.and_then(|place| place.owner).map_or(0, |owner| observer.seat(owner.seat()));
            [sort, name, suit, number, owner, skill, 0]
        };
        match *choice {
            Choice::Pass => (Some(0), [3, 0, 0, 0, 0, 0, 0]),
            Choice::Confirm => (Some(1), [4, 0, 0, 0, 0, 0, 0]),
            Choice::Card(id) => {
                let mut hand = store.items_in(Player::at_seat(seat).hand()).iter().take(HAND);
                (hand.position(|&held| held == Value::from(id)).map(|at| CARDS + at), card(5, id, 0))
            }
            Choice::Unseen(owner) => (None, [6, 0, 0, 0, owner.map_or(0, |owner| observer.seat(owner)), 0, 0]),
            Choice::Player(chosen) => {
                let (number, name) = (observer.seat(chosen), observer.general(Player::at_seat(chosen)));
                (Some(PLAYERS + number as usize - 1), [7, name, 0, 0, number, 0, 0])
            }
            Choice::Skill(skill) => (None, [8, 0, 0, 0, 0, skill_name(skill), 0]),
            Choice::CardFor(id, skill) => (None, card(9, id, skill_name(skill))),
            Choice::Option(value) => match observer.viewer.datum(value) {
                Datum::Whole(number) => (None, [10, 0, 0, 0, 0, 0, small(number)]),
                Datum::Text(word) => (None, [11, 0, 0, 0, 0, 0, word_code(&word)]),
                _ => (None, [11, 0, 0, 0, 0, 0, 0]),
            },
        }
    }

    fn card_name(&self, position: usize) -> i16 {
        small(self.catalog().skills.len() + position + 1)
    }
}

/// Content makes words up as it runs, so they have no list. The same word always has the same code.
fn word_code(word: &str) -> i16 {
    (word.bytes().fold(0, |code, byte| affray_core::SplitMix(code ^ u64::from(byte)).draw()) >> 49) as i16
}

impl<'a> Observer<'a> {
    fn new(rules: &'a Table, state: &'a State, own: Seat) -> Self {
        Self { viewer: Viewer::new(rules, state, Some(own)), own }
    }

    fn seat(self, seat: Seat) -> i16 {
        (i16::from(seat.0) - i16::from(self.own.0)).rem_euclid(self.viewer.state.board.seats.into()) + 1
    }

    fn general(self, player: Player) -> i16 {
        let catalog = self.viewer.rules.catalog();
        let found = catalog.find_general(self.viewer.store.get(player.general()));
        found.map_or(0, |position| small(catalog.skills.len() + catalog.kinds.len() + position + 1))
    }

    fn player(self, player: Player) -> [i16; 12] {
        const ROLES: [Symbol; 4] = [LORD, LOYALIST, REBEL, RENEGADE];
        let store = self.viewer.store;
        let role = self.viewer.role(player).and_then(|role| ROLES.iter().position(|&known| known == role));
        let [hp, max_hp, shield, drank] =
            [player.hp(), player.max_hp(), player.shield(), player.drank()].map(|slot| small(store.get(slot)));
        let [dead, dying, chained, face_up] =
            [player.dead(), player.dying(), player.chained(), player.faceup()].map(|slot| store.get(slot).into());
        let (role, gender) = (role.map_or(0, |role| role as i16 + 1), small(store.get(player.gender()).0));
        let hand = small(store.items_in(player.hand()).len());
        [self.general(player), role, gender, hp, max_hp, shield, dead, dying, chained, face_up, drank, hand]
    }

    /// What it counts as.
    fn card(self, real: Card) -> [i16; 3] {
        let (store, card) = (self.viewer.store, self.viewer.counts_as(real).unwrap_or(real));
        let name = self.viewer.rules.card_name(store.get(card.kind()) as usize);
        [name, small(store.get(card.suit()).0), small(store.get(card.number()))]
    }

    fn cards(self, ids: &'a [Value]) -> impl Iterator<Item = [i16; 3]> {
        ids.iter().filter_map(move |&id| self.viewer.known(id)).map(move |card| self.card(card))
    }
}
