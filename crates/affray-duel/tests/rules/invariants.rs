//! What holds at every question of random games between the starter decks.

use std::sync::{Arc, LazyLock};

use affray::Packs;
use affray::sim::RandomBot;
use affray_core::{Answer, Battle, BattleError, Policy, Question, Seat, Seen, SplitMix};
use affray_duel::{Deck, Die, Duel, Kind, Setup};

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

/// A random bot that is shown every option.
struct Listing(RandomBot);

impl Policy<Duel> for Listing {
    fn answer(&mut self, question: &Question<Duel>, _: &Seen<'_, Duel>) -> Answer<Duel> {
        self.0.pick(question)
    }
}

#[test]
fn every_listed_option_applies_to_a_fork_and_leaves_the_original_alone() {
    at_every_question(16, |battle, question| {
        let before = battle.reveal();
        for fork in (0..question.options.len()).map(|index| after(battle, [index])) {
            assert_ne!(fork.question().is_some(), fork.outcome().is_some());
        }
        assert_eq!(battle.reveal(), before);
    });
}

#[test]
fn a_refused_answer_changes_nothing() {
    at_every_question(8, |battle, question| {
        let (mut fork, seat) = (battle.clone(), question.seat);
        for (seat, answer) in [
            (Seat(1 - seat.0), Answer::new([0])),
            (seat, Answer::new([question.options.len()])),
            (seat, Answer::new([0, 0])),
            (seat, Answer::new([0]).paying([Die::Omni; 17].into_iter().collect())),
        ] {
            assert!(matches!(fork.apply(seat, answer), Err(BattleError::Refused(_))));
        }
        assert_eq!((fork.reveal(), Duel::pending(&fork)), (battle.reveal(), Duel::pending(battle)));
        assert_eq!(after(&fork, 0..question.min).checksum(), after(battle, 0..question.min).checksum());
    });
}

#[test]
fn a_fork_that_plays_in_place_ends_like_one_that_is_answered_and_traced() {
    let (mut seed, mut played) = (0, start(1));
    at_every_question(16, |battle, question| {
        seed += 1;
        if seed % 16 != 0 && question.kind != Kind::Active {
            return;
        }
        played.clone_from(battle);
        let decisions = played.play(&mut Listing(RandomBot::new(seed))).unwrap();
        let (mut answered, mut bot, mut answers) = (battle.clone(), RandomBot::new(seed), 0);
        while let Some(question) = answered.question() {
            answered.apply_traced(question.seat, bot.pick(question)).unwrap();
            answers += 1;
        }
        assert_eq!((played.reveal(), played.checksum(), decisions), (answered.reveal(), answered.checksum(), answers));
    });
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
fn a_seat_sees_all_but_the_generator_the_piles_and_the_other_s_hand_and_dice() {
    at_every_question(8, |battle, _| {
        for seat in [0, 1] {
            let mut expected = battle.reveal();
            expected.rng = None;
            expected.players.iter_mut().for_each(|player| player.pile.fill(None));
            expected.players[1 - seat].hand.fill(None);
            expected.players[1 - seat].dice.fill(None);
            assert_eq!(battle.view(Seat(seat as u8)), expected);
        }
    });
}

#[test]
fn a_question_names_only_the_cards_and_dice_of_its_own_seat() {
    at_every_question(16, |battle, question| {
        let own = &battle.view(question.seat).players[question.seat.index()];
        for offer in Duel::pending(battle).unwrap().options {
            assert!(offer.hand.is_none_or(|index| own.hand[index].as_ref().map(|card| card.id) == offer.id));
            assert!(offer.die.is_none_or(|index| own.dice[index] == offer.face));
            assert!(offer.targets.iter().flatten().all(|target| !matches!(target.zone, "hand" | "pile")));
        }
    });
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
