//! Generated content that calls every word with odd arguments, in odd places. It may fail, but only with a fault.
//!
//! `ODD_CASES=0..100000 cargo test --test odd_content` tries more cases, and `ODD_CASES=7..8` repeats one.

mod author;
mod words;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use affray::sim::RandomBot;
use affray_core::{Answer, Battle, BattleError, Policy, Question, Seen, Source};
use affray_duel::{Deck, Duel, Pack, Phase, Setup};

use author::Author;

/// A random bot that is shown every option.
struct Listing(RandomBot);

impl Policy<Duel> for Listing {
    fn answer(&mut self, question: &Question<Duel>, _: &Seen<'_, Duel>) -> Answer<Duel> {
        self.0.pick(question)
    }
}

/// Plays on after faults, and says how many answers were taken.
fn play(rules: Duel, seed: u64) -> usize {
    let deck = Deck { characters: vec![1, 2, 3], cards: [30, 31, 32, 33, 34].repeat(3), unofficial: true, open: false };
    let setup = Setup::Shuffled([deck.clone(), deck]);
    let Ok(start) = Battle::start(&Arc::new(rules), &setup, seed + 1) else { return 0 };
    let (mut battle, mut bot, mut taken, mut faults) = (start.clone(), RandomBot::new(seed), 0, 0);
    while let Some(question) = battle.question().filter(|_| taken < 200 && faults < 8) {
        let before = battle.checksum();
        match battle.apply_traced(question.seat, bot.pick(question)) {
            Ok(_) => taken += 1,
            Err(BattleError::Fault(_)) => {
                assert_eq!(battle.checksum(), before, "a fault changed the battle");
                faults += 1;
            }
            Err(error) => panic!("a listed answer was refused: {error}"),
        }
        assert_eq!(Duel::pending(&battle).is_none(), battle.reveal().phase == Phase::Over);
    }
    if faults == 0 && battle.outcome().is_some() {
        let mut in_place = start.clone();
        in_place.play(&mut Listing(RandomBot::new(seed))).unwrap();
        assert_eq!(in_place.checksum(), battle.checksum(), "playing in place gave another game");
    }
    assert!(matches!(start.clone().play(&mut bot), Ok(_) | Err(BattleError::Fault(_))));
    taken
}

#[test]
fn odd_content_plays_or_ends_in_a_fault() {
    let cases = std::env::var("ODD_CASES").unwrap_or("0..400".into());
    let (first, end) = cases.split_once("..").expect("ODD_CASES is a range");
    let (cases, words) = (first.parse::<u64>().unwrap()..end.parse().unwrap(), words::all());
    let (mut played, mut panics) = (0, Vec::new());
    for seed in cases.clone() {
        let text = Author::new(&words, seed).pack();
        let compile = || Duel::compile(&[Pack { sources: vec![Source::new("odd.gts", &text)] }]);
        match catch_unwind(AssertUnwindSafe(|| compile().map_or(0, |rules| play(rules, seed)))) {
            Ok(taken) => played += u64::from(taken > 10),
            Err(_) => panics.push((seed, text)),
        }
    }
    let seeds: Vec<_> = panics.iter().map(|(seed, _)| seed).collect();
    assert!(panics.is_empty(), "cases {seeds:?} panic, the first with:\n{}", panics[0].1);
    assert!(played >= (cases.end - cases.start) / 3, "only {played} cases get far enough to test anything");
}
