//! However a game with Lua skills is played, the same answers lead to the same state.

use std::sync::Arc;

use affray_core::{Answer, Battle, Policy, Question, Seen};
use affray_sim::{RandomBot, STACK_BYTES};
use affray_table::{Setup, Table};

use crate::shelf::{load, with_stack};

const SEEDS: std::ops::Range<u64> = 1..7;

/// Picks from the listed options, as a player who answers from outside must.
struct Listing(RandomBot);

impl Policy<Table> for Listing {
    fn answer(&mut self, question: &Question<Table>, _: &Seen<'_, Table>) -> Answer<Table> {
        self.0.pick(question)
    }
}

fn start(table: &Arc<Table>, seed: u64) -> Battle<Table> {
    Battle::start(table, &Setup { seats: 4, generals: vec![Some("rover".into()); 4], ..Setup::default() }, seed)
        .unwrap()
}

fn finish_in_place(mut battle: Battle<Table>, bot: RandomBot) -> u64 {
    battle.play(&mut Listing(bot)).unwrap();
    battle.checksum()
}

fn answer(battle: &mut Battle<Table>, bot: &mut RandomBot) -> Option<()> {
    let question = battle.question()?;
    battle.apply(question.seat, bot.pick(question)).unwrap();
    Some(())
}

fn in_place(table: &Arc<Table>) -> Vec<u64> {
    SEEDS.map(|seed| finish_in_place(start(table, seed), RandomBot::new(seed))).collect()
}

fn restless() -> Arc<Table> {
    load(include_str!("restless.lua")).unwrap().table
}

#[test]
fn games_that_take_turns_on_one_machine_end_as_they_do_alone() {
    let table = restless();
    with_stack(|| {
        let mut games: Vec<_> = SEEDS.map(|seed| (start(&table, seed), RandomBot::new(seed))).collect();
        while games.iter_mut().filter_map(|(battle, bot)| answer(battle, bot)).count() > 0 {}
        assert_eq!(games.iter().map(|(battle, _)| battle.checksum()).collect::<Vec<_>>(), in_place(&table));
    });
}

#[test]
fn a_fork_ends_as_its_original_does_on_any_thread() {
    let table = restless();
    with_stack(|| {
        let expected = in_place(&table)[0];
        let (mut battle, mut bot, mut forks) = (start(&table, SEEDS.start), RandomBot::new(SEEDS.start), Vec::new());
        while answer(&mut battle, &mut bot).is_some() {
            forks.push((battle.clone(), bot.clone()));
        }
        assert!(forks.len() > 20);
        let finish_forks = || {
            for (fork, bot) in forks.iter().step_by(forks.len() / 10).cloned() {
                finish_in_place(fork.clone(), RandomBot::new(99));
                assert_eq!(finish_in_place(fork, bot), expected);
            }
        };
        std::thread::scope(|scope| {
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, finish_forks).unwrap();
            finish_forks();
        });
    });
}

#[test]
fn a_bot_may_play_other_games_while_a_skill_waits_for_it() {
    struct Daydreaming(Arc<Table>, RandomBot, usize);

    impl Policy<Table> for Daydreaming {
        fn answer(&mut self, question: &Question<Table>, _: &Seen<'_, Table>) -> Answer<Table> {
            self.2 += 1;
            if self.2 < 10 {
                finish_in_place(start(&self.0, 99), RandomBot::new(99));
            }
            self.1.pick(question)
        }
    }

    let table = restless();
    with_stack(|| {
        let mut battle = start(&table, SEEDS.start);
        battle.play(&mut Daydreaming(table.clone(), RandomBot::new(SEEDS.start), 0)).unwrap();
        assert_eq!(battle.checksum(), in_place(&table)[0]);
    });
}

#[test]
fn loading_again_changes_nothing() {
    assert_eq!(with_stack(|| in_place(&restless())), with_stack(|| in_place(&restless())));
}
