//! What a game starts from.

use affray_core::{Field, Flow, Seat, SplitMix, Step, Symbol, Trace, closest};
use serde::{Deserialize, Serialize};

use crate::data::{Card, Event, List, MAX_SEATS, Player, ROOM, Room, Store};
use crate::game::{Game, ZONES, list_global_skills};
use crate::rules::World;
use crate::symbol::{LORD, LOYALIST, REBEL, RENEGADE};
use crate::{Area, Board, EventKind, Gender, General, Phase, Place, State, Table, symbol};

/// A game of `n` seats has the first `n` of these.
pub(crate) const ROLES: [Symbol; MAX_SEATS] = [LORD, REBEL, RENEGADE, LOYALIST, REBEL, REBEL, LOYALIST, REBEL];
const REHEARSAL_ROLES: [Symbol; MAX_SEATS] = [LORD, LOYALIST, LOYALIST, REBEL, REBEL, REBEL, REBEL, RENEGADE];
/// With this many seats the lord has one more hit point.
const SEATS_FOR_LORDS_BONUS: usize = 5;

/// Who sits down. Seat 0 is the lord; the other roles, and the generals not named, are dealt by the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From 2 to 8.
    pub seats: usize,
    /// The names of the generals of the first seats. `None` leaves a seat to chance.
    #[serde(default)]
    pub generals: Vec<Option<String>>,
    /// Lists of the generals to deal. Each is used up before the next, and all others come after the last.
    #[serde(default)]
    pub pools: Vec<Vec<String>>,
}

/// Why a setup cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A table cannot have this many seats.
    #[error("a table has 2 to {MAX_SEATS} seats, not {0}")]
    Seats(usize),
    /// More generals are named than there are seats.
    #[error("{generals} generals are named for {seats} seats")]
    TooManyGenerals {
        /// How many are named.
        generals: usize,
        /// How many seats there are.
        seats: usize,
    },
    /// No pack defines a general that is named.
    #[error("there is no general `{name}`{}", .likely.as_ref().map_or(String::new(), |likely| format!("; did you mean `{likely}`?")))]
    NoSuchGeneral {
        /// The name.
        name: String,
        /// A known name that is close to it.
        likely: Option<String>,
    },
    /// A seat is to be dealt a general, and there is none.
    #[error("there is no general to deal")]
    NoGenerals,
}

/// Everything that does not depend on the setup.
pub(crate) fn blank_store(rules: &Table) -> Store {
    let (mut store, catalog) = (Store::default(), rules.catalog());
    let _: Room = store.create();
    (0..MAX_SEATS).for_each(|_| _ = store.create::<Player>());
    for (id, printing) in (1..).zip(&catalog.deck) {
        let card: Card = store.create();
        store.set(card.kind(), printing.kind as i32);
        store.set(card.id(), id);
        store.set(card.suit(), printing.suit);
        store.set(card.color(), printing.suit.color());
        store.set(card.number(), printing.number);
        let (area, known) = if printing.is_derived { (Area::VOID, Place::PUBLIC) } else { (Area::DRAW_PILE, 0) };
        Place { area, owner: None, known }.write(&mut store, card);
    }
    list_global_skills(rules, &mut store);
    for (slot, is_derived) in [(ROOM.draw_pile(), false), (ROOM.void(), true)] {
        let list = store.list(
            (1..).zip(&catalog.deck).filter(|(_, card)| card.is_derived == is_derived).map(|(id, _)| -> i32 { id }),
        );
        store.set(slot, list);
    }
    [ROOM.discard_pile(), ROOM.processing(), ROOM.tag(), ROOM.banners(), ROOM.extra_turns()]
        .into_iter()
        .for_each(|slot| _ = store.list_in(slot));
    (0..MAX_SEATS as u8).for_each(|seat| furnish(&mut store, Player::at_seat(Seat(seat))));
    let game: Event = store.create();
    store.set(game.kind(), EventKind::GAME);
    store.set(game.id(), 1);
    store.set(game.end_id(), -1);
    store.set(ROOM.event(), game);
    store.set(ROOM.current(), Player::at_seat(Seat(0)));
    store
}

fn furnish(store: &mut Store, player: Player) {
    store.set(player.id(), i32::from(player.seat().0) + 1);
    [player.shield(), player.drank()].into_iter().for_each(|slot| store.set(slot, 0));
    [player.dead(), player.dying(), player.chained(), player.role_shown()]
        .into_iter()
        .for_each(|slot| store.set(slot, false));
    store.set(player.faceup(), true);
    store.set(player.phase(), Phase::NOT_ACTIVE);
    let slots = store.list(symbol::EQUIP_SLOTS);
    store.set(player.equip_slots(), slots);
    let lists = [
        player.hand(),
        player.equips(),
        player.judges(),
        player.piles(),
        player.skills(),
        player.mark(),
        player.tag(),
        player.sealed_slots(),
    ];
    lists.into_iter().for_each(|slot| _ = store.list_in(slot));
}

/// Seats players with these roles and generals at a table whose pile is still in order.
fn sit_down<'a>(
    rules: &Table,
    world: &mut World,
    rng: SplitMix,
    roles: &[Symbol],
    general: impl Fn(usize) -> &'a General,
) {
    let last_arrival = rules.catalog().skills.len() as u32;
    // A host may write to a map of marks unseen.
    let rule_marks = if rules.host.is_some() { u16::MAX } else { 0 };
    let (seats, living) = (roles.len() as u8, u8::MAX >> (MAX_SEATS - roles.len()));
    let board = Board { rng, seats, living, last_event: 1, last_arrival, rule_marks, ..Board::default() };
    world.swap(&mut State { board, field: Field::new(ZONES, 0), store: rules.blank.clone() });
    let store = world.store_mut();
    let players = (0..roles.len() as u8).map(|seat| Player::at_seat(Seat(seat)));
    for slot in [ROOM.players(), ROOM.alive_players()] {
        let list = store.list(players.clone());
        store.set(slot, list);
    }
    for (seat, (player, &role)) in players.zip(roles).enumerate() {
        let general = general(seat);
        store.set(player.role(), role);
        store.set(player.role_shown(), role == LORD);
        store.set(player.general(), general.key);
        store.set(player.kingdom(), general.kingdoms.first().copied().unwrap_or_default());
        store.set(player.gender(), general.gender);
        store.set(player.hp(), general.hp);
        store.set(player.max_hp(), general.max_hp);
        store.set(player.shield(), general.shield);
    }
}

pub(crate) fn set_up(rules: &Table, setup: &Setup, seed: u64, world: &mut World) -> Result<(), SetupError> {
    let (seats, catalog, mut rng) = (setup.seats, rules.catalog(), SplitMix::stream(seed, 0));
    if !(2..=MAX_SEATS).contains(&seats) {
        return Err(SetupError::Seats(seats));
    }
    let mut roles = ROLES;
    rng.shuffle(&mut roles[1..seats]);
    let (generals, spare) = deal_generals(rules, setup, &mut rng)?;
    sit_down(rules, world, rng, &roles[..seats], |seat| &catalog.generals[usize::from(generals[seat])]);

    let store = world.store_mut();
    let mut ids = store.items_in(ROOM.draw_pile()).to_vec();
    rng.shuffle(&mut ids);
    let pile = store.list_in(ROOM.draw_pile());
    ids.into_iter().enumerate().for_each(|(index, id)| store.replace(pile, index, id));
    let spare: List = store.list(spare.into_iter().map(|index| catalog.generals[index].key));
    store.set(ROOM.general_pile(), spare);
    if seats >= SEATS_FOR_LORDS_BONUS {
        let lord = Player::at_seat(Seat(0));
        [lord.hp(), lord.max_hp()].into_iter().for_each(|slot| store.set(slot, store.get(slot) + 1));
    }
    let board = world.board_mut();
    (board.rng, board.generals) = (rng, generals);
    Ok(())
}

/// Each seat's general, and those that are left, in a random order. Generals repeat only if there are too few.
fn deal_generals(
    rules: &Table,
    setup: &Setup,
    rng: &mut SplitMix,
) -> Result<([u16; MAX_SEATS], Vec<usize>), SetupError> {
    let (catalog, seats) = (rules.catalog(), setup.seats);
    if setup.generals.len() > seats {
        return Err(SetupError::TooManyGenerals { generals: setup.generals.len(), seats });
    }
    let find = |name: &String| {
        catalog.symbols.get(name).and_then(|key| catalog.find_general(key)).ok_or_else(|| {
            let names = catalog.generals.iter().map(|general| catalog.symbols.text(general.key));
            SetupError::NoSuchGeneral { name: name.clone(), likely: closest(name, names).map(Into::into) }
        })
    };
    let mut dealt =
        setup.generals.iter().map(|name| name.as_ref().map(find).transpose()).collect::<Result<Vec<_>, _>>()?;
    dealt.resize(seats, None);
    let mut pool: Vec<_> = (0..catalog.generals.len()).filter(|&index| !catalog.generals[index].is_hidden).collect();
    rng.shuffle(&mut pool);
    let is_free = |dealt: &[Option<usize>], index: usize| {
        dealt.iter().flatten().all(|&other| catalog.generals[other].true_name != catalog.generals[index].true_name)
    };
    let mut preferred = Vec::new();
    for names in &setup.pools {
        let mut listed = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        rng.shuffle(&mut listed);
        preferred.append(&mut listed);
    }
    let mut order: Vec<_> = (0..seats).collect();
    // A pool may run out, and its generals would then always have the first seats.
    if !preferred.is_empty() {
        rng.shuffle(&mut order);
    }
    let mut generals = [0; MAX_SEATS];
    for seat in order {
        let fresh = || preferred.iter().chain(&pool).copied().find(|&index| is_free(&dealt, index));
        let repeated = || pool.get(seat % pool.len().max(1)).or(preferred.first()).copied();
        let general = dealt[seat].or_else(fresh).or_else(repeated).ok_or(SetupError::NoGenerals)?;
        (dealt[seat], generals[seat]) = (Some(general), general as u16);
    }
    pool.retain(|&index| is_free(&dealt, index));
    Ok((generals, pool))
}

impl Table {
    /// Lets `work` act in a room for tests, and gives its result and its trace. The room has eight seats with 4 hit
    /// points, no skills and no cards; seat 0 is current, and no turn has begun. Questions are answered from each
    /// player's [replies](Player::replies).
    pub fn rehearse<T>(&self, is_traced: bool, work: impl FnOnce(&mut Game<'_>) -> Flow<T>) -> (Flow<T>, Trace) {
        let mut step = self.seat_for_test(&REHEARSAL_ROLES, &[None; MAX_SEATS], 0);
        step.trace.switch(is_traced);
        (Game::run(self, &mut step, None, work), step.trace)
    }

    /// Seats generals without skills or cards. `None` is a man with 4 hit points.
    pub(crate) fn seat_for_test(&self, roles: &[Symbol], generals: &[Option<&General>], seed: u64) -> Step<Self> {
        let mut step = Step::<Self>::default();
        let nobody = General { hp: 4, max_hp: 4, gender: Gender::MALE, ..General::default() };
        sit_down(self, &mut step.world, SplitMix::stream(seed, 0), roles, |seat| generals[seat].unwrap_or(&nobody));
        step
    }
}
