//! What holds in every game of every ruleset, tried on seeded random ones.

mod saving;
#[path = "../saves/stage.rs"]
#[allow(dead_code, reason = "the tests of saves use the rest")]
mod stage;
mod subjects;

use std::path::PathBuf;

use affray::arena::Fight;
use affray::duel::{self, Duel};
use affray::table::Table;
use affray::{Battle, RulesetName};

use self::stage::{Stage, fights, here, tables};
use self::subjects::Subject;

/// Game `n` has the seed `n + 1`, and is on stage `n`, going round.
struct Games<G: Subject> {
    stages: Vec<Stage<G>>,
    /// How many games a check of every position plays.
    count: u64,
}

impl<G: Subject> Games<G> {
    fn start(&self, seed: u64) -> G {
        let stage = &self.stages[(seed - 1) as usize % self.stages.len()];
        G::begin(&stage.rules, &stage.setup, seed, None).unwrap()
    }

    /// Looks at each position of some games, at the last too.
    fn at_every_position(&self, count: u64, mut look: impl FnMut(&G, u64)) {
        for seed in 1..=count {
            let (mut game, mut bot) = (self.start(seed), G::bot(seed));
            for decisions in 0.. {
                look(&game, decisions);
                if game.outcome().is_some() {
                    break;
                }
                game.decide(&mut bot, false);
            }
        }
    }

    fn every_listed_answer_applies_to_a_fork_and_leaves_the_original_alone(&self) {
        self.at_every_position(self.count, |game, decisions| {
            if decisions % G::STRIDE == 0 {
                let before = game.sight();
                game.try_each_answer();
                assert_eq!(game.sight(), before);
            }
        });
    }

    fn a_refused_answer_changes_nothing(&self) {
        self.at_every_position(self.count.div_ceil(2), |game, decisions| {
            if decisions % G::STRIDE == 0 {
                let mut forks = [game.clone(), game.clone()];
                forks[0].refuse_bad_answers();
                assert_eq!(forks[0].sight(), game.sight());
                if game.outcome().is_none() {
                    forks.iter_mut().for_each(|fork| _ = fork.decide(&mut G::bot(decisions), false));
                    assert_eq!(forks[0].checksum(), forks[1].checksum());
                }
            }
        });
    }

    /// The fork is made into a game that has been used before, and the one that it is held against is traced.
    fn a_fork_that_plays_in_place_ends_like_one_that_is_answered(&self) {
        let (mut seed, mut reused) = (0, self.start(1));
        self.at_every_position(self.count, |game, decisions| {
            if !game.is_worth_forking(decisions) {
                return;
            }
            seed += 1;
            let (before, mut answered, mut bot, mut answers) = (game.checksum(), game.clone(), G::bot(seed), 0);
            reused.clone_from(game);
            let decisions = reused.play_in_place(seed);
            while answered.outcome().is_none() {
                answers += answered.decide(&mut bot, true);
            }
            assert_eq!((reused.sight(), decisions), (answered.sight(), answers));
            assert_eq!(game.checksum(), before);
        });
    }

    fn every_position_is_sound_and_its_views_hide_its_secrets(&self) {
        self.at_every_position(self.count, |game, _| game.check_position());
    }

    /// One value for every build on every platform. It changes only with the rules or with the content.
    fn checksum(&self) -> u64 {
        (1..=self.count).fold(0, |sum: u64, seed| sum.rotate_left(7) ^ self.start(seed).finish_bare(seed))
    }
}

/// Every pairing of a pack's decks.
fn duels(paths: &[PathBuf]) -> Vec<Stage<Battle<Duel>>> {
    let mut decks = Vec::new();
    let Stage { content, rules, .. } = Stage::<Battle<Duel>>::new(RulesetName::Duel, paths, |packs, rules| {
        decks.extend(packs.decks().iter().map(|deck| deck.resolve(rules).unwrap()));
        duel::Setup::Shuffled([decks[0].clone(), decks[0].clone()])
    });
    let pairs = decks.iter().flat_map(|second| decks.iter().map(|first| [first.clone(), second.clone()]));
    pairs
        .map(|pair| Stage { content: content.clone(), rules: rules.clone(), setup: duel::Setup::Shuffled(pair) })
        .collect()
}

/// Two to eight seats.
fn every_table() -> Vec<Stage<Battle<Table>>> {
    let Stage { content, rules, setup } = tables(&[], 2, &[]);
    let setups = (2..=8).map(|seats| affray::table::Setup { seats, ..setup.clone() });
    setups.map(|setup| Stage { content: content.clone(), rules: rules.clone(), setup }).collect()
}

macro_rules! suite {
    ($name:ident: $game:ty = $stages:expr, games $count:literal, saves $saves:literal, checksum $checksum:literal) => {
        mod $name {
            use super::*;

            fn games() -> Games<$game> {
                Games { stages: $stages, count: $count }
            }

            suite!(every_listed_answer_applies_to_a_fork_and_leaves_the_original_alone);
            suite!(a_refused_answer_changes_nothing);
            suite!(a_fork_that_plays_in_place_ends_like_one_that_is_answered);
            suite!(every_position_is_sound_and_its_views_hide_its_secrets);

            #[test]
            fn a_save_goes_on_as_its_game_would_have() {
                let stages = games().stages;
                stages.iter().for_each(|stage| saving::goes_on_alike(stage, $saves));
            }

            #[test]
            fn every_build_gives_one_checksum() {
                assert_eq!(format!("{:016x}", games().checksum()), $checksum);
            }
        }
    };
    ($check:ident) => {
        #[test]
        fn $check() {
            games().$check();
        }
    };
}

suite!(duel_starter: Battle<Duel> = duels(&[]), games 16, saves 3, checksum "04a6bfcf707ae35a");
suite!(duel_with_selections: Battle<Duel> = duels(&[here("packs/duel")]), games 4, saves 48, checksum "c97882bfd0ef07fd");
suite!(table_starter: Battle<Table> = every_table(), games 21, saves 4, checksum "c823c0ed3c02db9f");
#[cfg(feature = "lua")]
suite!(table_with_lua: Battle<Table> = vec![stage::lantern_tables(here("packs/lantern"))], games 3, saves 12, checksum "b5cea576b6ead2c9");
suite!(arena_starter: Fight = vec![fights(&[])], games 4, saves 12, checksum "9c18da852bb3891b");
