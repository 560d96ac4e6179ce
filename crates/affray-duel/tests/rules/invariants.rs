//! What holds at every question of random games between the starter decks, besides what holds in every ruleset.

use std::sync::{Arc, LazyLock};

use affray::Packs;
use affray::sim::RandomBot;
use affray_core::{Answer, Battle, Policy, Question, Seat, Seen, SplitMix};
use affray_duel::{Deck, Duel, Kind, Setup};

pub static STARTER: LazyLock<(Arc<Duel>, Vec<Deck>)> = LazyLock::new(|| {
    let packs = Packs::starter();
    let rules = packs.compile().unwrap();
    let decks = packs.decks().iter().map(|deck| deck.resolve(&rules).unwrap()).collect();
    (Arc::new(rules), decks)
});

/// Sixteen seeds in a row play every pairing of four decks.
fn start(seed: u64) -> Battle<Duel> {
    let (rules, decks) = &*STARTER;
    let players = [seed, seed / 4].map(|index| decks[index as usize % decks.len()].clone());
    Battle::start(rules, &Setup::Shuffled(players), seed).unwrap()
}

pub fn at_every_question(games: u64, mut check: impl FnMut(&Battle<Duel>, &Question<Duel>)) {
    for seed in 1..=games {
        let (mut battle, mut bot) = (start(seed), RandomBot::new(seed));
        while let Some(question) = battle.question() {
            check(&battle, question);
            battle.apply(question.seat, bot.pick(question)).unwrap();
        }
        assert!(battle.outcome().is_some());
    }
}

fn after(battle: &Battle<Duel>, pick: impl IntoIterator<Item = usize>) -> Battle<Duel> {
    let mut fork = battle.clone();
    fork.apply(battle.question().unwrap().seat, Answer::new(pick)).unwrap();
    fork
}

/// Lets the ruleset draw one action, and refuses the next question, which stops the play there.
struct OneDraw {
    rng: SplitMix,
    has_drawn: bool,
}

impl Policy<Duel> for OneDraw {
    fn answer(&mut self, _: &Question<Duel>, _: &Seen<'_, Duel>) -> Answer<Duel> {
        Answer::new([usize::MAX])
    }

    fn uniform(&mut self, _: Seat) -> Option<&mut SplitMix> {
        (!std::mem::replace(&mut self.has_drawn, true)).then_some(&mut self.rng)
    }
}

#[test]
fn uniform_sampling_picks_only_listed_actions_and_each_as_often() {
    const DRAWS_EACH: usize = 100;
    let (mut questions, mut tested) = (0, 0);
    at_every_question(8, |battle, question| {
        questions += 1;
        if questions % 10 != 0 || question.kind != Kind::Action {
            return;
        }
        let forks: Vec<_> = (0..question.options.len()).map(|index| after(battle, [index])).collect();
        // A step that stops at a second question is undone, and so shows nothing of its action.
        if forks.iter().any(|fork| fork.question().is_some_and(|next| next.kind != Kind::Action)) {
            return;
        }
        let listed: Vec<_> = forks.iter().map(Battle::checksum).collect();
        let draw = |seed| {
            let mut fork = battle.clone();
            let _stopped = fork.play(&mut OneDraw { rng: SplitMix::stream(questions, seed), has_drawn: false });
            fork.checksum()
        };
        let drawn: Vec<_> = (0..(DRAWS_EACH * listed.len()) as u64).map(draw).collect();
        assert!(drawn.iter().all(|result| listed.contains(result)));
        for result in &listed {
            let [options, draws] = [&listed, &drawn].map(|all| all.iter().filter(|each| *each == result).count());
            let expected = options * DRAWS_EACH;
            assert!(draws.abs_diff(expected) <= 4 * expected.isqrt(), "{draws} draws, where {expected} are expected");
        }
        tested += 1;
    });
    assert!(tested >= 10, "only {tested} positions were tested");
}

#[test]
fn the_first_active_character_stays_secret_until_both_are_chosen() {
    let deploying = after(&after(&start(1), []), []);
    let seen = [0, 1, 2].map(|pick| after(&deploying, [pick])).map(|fork| (fork.view(Seat(1)), Duel::pending(&fork)));
    assert!(seen[0] == seen[1] && seen[1] == seen[2]);
    assert_eq!(seen[0].0.players[0].active, None);
}

#[test]
fn a_battle_stays_under_8_kb() {
    at_every_question(64, |battle, _| assert!(battle.bytes() < 8000, "{} bytes", battle.bytes()));
}
