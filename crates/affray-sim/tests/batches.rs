//! Batches and the random bot, on a game of one pick for each seat.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use affray_core::{
    Asker, BattleError, Field, Flow, Lehmer, Outcome, Question, Refusal, Ruleset, Seat, State, Step, Stop, World, fail,
};
use affray_sim::{Batch, FinishedGame, Matchup, RandomBot, Rate, Record, Results, play_battle};

/// Each seat picks a number below 4, and the higher one wins.
struct HighCard;

#[derive(Clone, Copy, Debug, Default)]
enum Table {
    #[default]
    Fair,
    /// Seat 1 has a head start that cannot be beaten.
    Rigged,
    /// A tie is a fault.
    Brittle,
    /// It cannot be set up.
    Missing,
}

impl Ruleset for HighCard {
    type Board = (Table, Option<[usize; 2]>);
    type Store = ();
    type Scratch = ();
    type Setup = Table;
    type SetupError = std::io::Error;
    type Kind = ();
    type Choice = usize;
    type Payment = ();
    type View = ();

    fn set_up(&self, table: &Table, _: u64, world: &mut World<Self::Board>) -> Result<(), Self::SetupError> {
        world.swap(&mut State { board: (*table, None), field: Field::new(1, 0), store: () });
        if matches!(table, Table::Missing) { Err(std::io::Error::other("no table")) } else { Ok(()) }
    }

    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow {
        // One seat goes through each of the two ways in which a bot decides.
        *asker.question = question(0, 1, 1, 4);
        let first = asker.ask(self, step)?.first.unwrap();
        let second = asker.begin_uniform(Seat(1)).ok_or_else(Stop::asked)?.below(4);
        step.world.board_mut().1 = match step.world.state().board.0 {
            Table::Brittle if first == second => return fail("a tie"),
            Table::Rigged => Some([first, second + 4]),
            _ => Some([first, second]),
        };
        Ok(())
    }

    fn outcome(&self, state: &State<Self::Board>) -> Option<Outcome> {
        state.board.1.map(|[first, second]| Outcome::won_by((first != second).then(|| Seat((second > first).into()))))
    }

    fn check_payment(&self, _: &State<Self::Board>, _: Option<&usize>, (): &()) -> Result<(), Refusal> {
        Err(Refusal::Payment("nothing here has a price".into()))
    }

    fn view(&self, _: &State<Self::Board>, _: Option<Seat>) {}

    fn checksum(&self, state: &State<Self::Board>) -> u64 {
        state.board.1.map_or(0, |[first, second]| (8 * first + second) as u64)
    }
}

fn question(seat: u8, min: usize, max: usize, options: usize) -> Question<HighCard> {
    Question { seat: Seat(seat), kind: (), min, max, options: (0..options).collect() }
}

fn play_one(table: &Table, seed: u64) -> Result<FinishedGame, BattleError<std::io::Error>> {
    play_battle(&Arc::new(HighCard), table, seed, &mut RandomBot::new(seed))
}

fn with_batch<T>(tables: &[Table], games: u64, seed: u64, work: impl FnOnce(&Batch<'_, Table>) -> T) -> T {
    let matchups: Vec<_> = tables.iter().map(|&setup| Matchup { setup, first_seed: None }).collect();
    work(&Batch { matchups: &matchups, seats: 2, games, seed })
}

fn play(tables: &[Table], games: u64, seed: u64) -> Results {
    with_batch(tables, games, seed, |batch| batch.play(play_one, |_| {}))
}

#[test]
fn games_cycle_through_the_matchups_and_are_tallied_by_seat() {
    let results = play(&[Table::Fair, Table::Rigged], 8001, 1);
    let [fair, rigged] = &results.matchups[..] else { panic!("two matchups were played") };
    assert_eq!((rigged.games, &rigged.wins[..], rigged.draws), (4000, &[0, 4000][..], 0));
    assert_eq!(fair.wins[0] + fair.wins[1] + fair.draws, 4001);
    assert!(fair.draws.abs_diff(1000) < 100 && fair.wins[0].abs_diff(1500) < 120, "{fair:?}");
    let total = results.total();
    assert_eq!((total.games, total.decisions, total.errors), (8001, 16_002, 0));
    assert_eq!(total.rate(Seat(0)).losses, fair.wins[1] + 4000);
}

#[test]
fn the_checksum_follows_the_seed_and_the_number_of_games() {
    let checksum = |games, seed| play(&[Table::Fair], games, seed).checksum;
    assert_eq!(checksum(100, 1), checksum(100, 1));
    assert_ne!(checksum(100, 1), checksum(100, 2));
    assert_ne!(checksum(100, 1), checksum(101, 1));
}

#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_gives_the_same_results() {
    with_batch(&[Table::Fair, Table::Brittle, Table::Rigged], 20_003, 9, |batch| {
        let alone = batch.play(play_one, |_| {});
        for threads in [1, 2, 7] {
            // Yielding lets every thread have a share, even on one core.
            let shared = batch.play_on_threads(threads.try_into().unwrap(), play_one, |_| std::thread::yield_now());
            assert_eq!(shared.unwrap(), alone);
        }
    });
}

#[test]
fn failures_are_counted_and_the_first_can_be_played_again_from_their_seeds() {
    let results = play(&[Table::Fair, Table::Brittle], 800, 3);
    assert!(results.matchups[0].errors == 0 && results.matchups[1].errors > 50);
    assert_eq!(results.failures.len(), Results::KEPT_FAILURES);
    for failed in &results.failures {
        assert_eq!((failed.game % 2, failed.matchup, &*failed.message), (1, 1, "a tie"));
        let matchups = &[Matchup { setup: Table::Brittle, first_seed: Some(failed.seed) }];
        let again = Batch { matchups, seats: 2, games: 1, seed: 0 };
        assert_eq!(again.play(play_one, |_| {}).total().errors, 1);
    }
}

#[test]
fn a_seat_loses_each_game_that_a_team_wins_without_it_once() {
    let play_teams = |_: &(), seed: u64| {
        let winners: &[u8] = [&[][..], &[0, 1], &[1, 2]][seed as usize];
        let outcome = Outcome::won_by(winners.iter().copied().map(Seat));
        let groups = vec![(4, outcome.has_won(Seat(0)))];
        Ok::<_, String>(FinishedGame { groups, ..FinishedGame::new(outcome, 1, 0) })
    };
    let matchups = &[0, 1, 2, 2].map(|seed| Matchup { setup: (), first_seed: Some(seed) });
    let results = Batch { matchups, seats: 3, games: 4, seed: 0 }.play(play_teams, |_| {});
    let (total, rate) = (results.total(), Rate { wins: 1, losses: 2 });
    assert_eq!((total.rate(Seat(0)), total.wins, total.draws), (rate, vec![1, 3, 2], 1));
    assert_eq!((results.groups.len(), results.groups[4]), (5, Record { rate, draws: 1 }));
}

#[test]
fn each_distinct_error_is_counted_with_its_first_game() {
    let results = play(&[Table::Fair, Table::Brittle, Table::Missing], 900, 3);
    let errors: Vec<_> = results.errors().iter().map(|error| (&*error.first.message, error.games)).collect();
    assert_eq!(errors, [("no table", 300), ("a tie", results.matchups[1].errors)]);
    assert_eq!(results.errors()[0].first.game, 2);
}

#[test]
fn a_setup_that_is_refused_is_a_failed_game() {
    let results = play(&[Table::Missing], 2, 1);
    assert_eq!((results.total().errors, &*results.failures[0].message), (2, "no table"));
}

#[test]
fn only_the_first_pass_uses_listed_seeds() {
    let matchups = &[11, 22].map(|seed| Matchup { setup: Table::Fair, first_seed: Some(seed) });
    let batch = Batch { matchups, seats: 2, games: 100, seed: 0 };
    assert_eq!([batch.seed_of(0), batch.seed_of(1)], [11, 22]);
    assert!((2..100).map(|game| batch.seed_of(game)).all(|seed| seed > 22 && Lehmer::new(seed).is_some()));
}

#[test]
fn progress_adds_up_to_the_number_of_games() {
    let done = Cell::new(0);
    with_batch(&[Table::Fair], 101, 1, |batch| batch.play(play_one, |more| done.set(done.get() + more)));
    assert_eq!(done.get(), 101);
}

#[test]
fn an_empty_batch_plays_nothing() {
    assert_eq!((play(&[], 10, 1).total().games, play(&[Table::Fair], 0, 1).total().games), (0, 0));
}

#[test]
fn the_bot_picks_every_legal_subset_equally_often() {
    for (min, max, options, subsets) in [(1, 1, 5, 5), (0, 3, 3, 8), (2, 2, 4, 6), (0, 0, 0, 1), (3, 3, 3, 1)] {
        let (mut bot, mut seen) = (RandomBot::new(5), BTreeMap::new());
        for _ in 0..1000 * subsets {
            let mut pick = bot.pick(&question(0, min, max, options)).pick;
            pick.sort_unstable();
            assert!((min..=max).contains(&pick.len()));
            *seen.entry(pick).or_insert(0u32) += 1;
        }
        assert!(seen.len() == subsets && seen.values().all(|count| count.abs_diff(1000) < 120), "{seen:?}");
    }
}

#[test]
fn one_seats_picks_do_not_depend_on_anothers() {
    let picks = |interruptions| {
        let mut bot = RandomBot::new(5);
        for _ in 0..interruptions {
            bot.pick(&question(1, 1, 1, 1000));
        }
        [(); 4].map(|()| bot.pick(&question(0, 1, 1, 1000)).pick)
    };
    assert_eq!(picks(0), picks(3));
}
