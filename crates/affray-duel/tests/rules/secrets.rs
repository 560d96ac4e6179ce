//! Resampling, and that nothing a seat is given depends on what it cannot see.

use std::collections::BTreeSet;
use std::num::NonZeroU16;

use affray::sim::RandomBot;
use affray_core::{Answer, Battle, Seat, SplitMix};
use affray_duel::{Deck, Die, Duel, EntityScene, Kind, Scene, Setup};

use crate::invariants::{STARTER, at_every_question};
use crate::story::{ME, Stage, Story, THEM};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

#[track_caller]
fn assert_indistinguishable(twins: [&Battle<Duel>; 2], seat: Seat, rng: &mut SplitMix) {
    let [first, second] = twins;
    assert_eq!(first.view(seat), second.view(seat));
    assert_eq!(Duel::hash(first, Some(seat)), Duel::hash(second, Some(seat)));
    let seed = rng.draw();
    let resamples = twins.map(|twin| twin.resample(seat, seed).unwrap());
    assert_eq!(resamples[0].view(seat), first.view(seat));
    let [left, right] = resamples.each_ref().map(|each| (each.reveal(), Duel::pending(each), Duel::hash(each, None)));
    assert_eq!(left, right);
    // A rollout takes another path through the engine than answers do, and must play the new deal as well.
    let [left, right] = resamples.map(|mut each| (each.play(&mut RandomBot::new(seed)).unwrap(), each.reveal()));
    assert_eq!(left, right);
    if let Some(question) = first.question().filter(|question| question.seat == seat) {
        assert_eq!(Duel::pending(first), Duel::pending(second));
        let answer = RandomBot::new(seed).pick(question);
        let [left, right] = twins.map(|twin| Duel::preview(twin, seat, &answer, NonZeroU16::new(2).unwrap()).unwrap());
        assert_eq!(left, right);
    }
}

/// Replaces all that `seat` cannot see, by editing the position as a user would.
fn with_other_secrets(mut scene: Scene, seat: Seat, rng: &mut SplitMix) -> Scene {
    let cards: Vec<_> = STARTER.1.iter().flat_map(|deck| deck.cards.clone()).collect();
    scene.rng = Some(1 + rng.below(1 << 30) as u64);
    rng.shuffle(&mut scene.players[seat.index()].pile);
    let other = &mut scene.players[1 - seat.index()];
    other.dice.fill_with(|| [Die::Omni, Die::Geo, Die::Cryo, Die::Pyro][rng.below(4)]);
    for zone in [&mut other.hand, &mut other.pile] {
        for card in zone.iter_mut() {
            *card = EntityScene { id: cards[rng.below(cards.len())], vars: Default::default(), ..card.clone() };
        }
        rng.shuffle(zone);
    }
    scene
}

#[test]
fn positions_that_differ_only_in_secrets_give_a_seat_the_same() {
    let rng = &mut SplitMix(1);
    at_every_question(16, |battle, question| {
        if question.kind == Kind::Action {
            let scene: Scene = serde_json::from_value(serde_json::to_value(battle.reveal()).unwrap()).unwrap();
            let seat = SEATS[rng.below(2)];
            let scenes = [with_other_secrets(scene.clone(), seat, rng), scene];
            let twins = scenes.map(|scene| Battle::start(battle.rules(), &Setup::Position(scene.into()), 1).unwrap());
            assert_ne!(Duel::hash(&twins[0], None), Duel::hash(&twins[1], None));
            assert_indistinguishable(twins.each_ref(), seat, rng);
        }
    });
}

/// This covers every kind of question, also in the middle of a step, with all that the seat has learnt in play.
#[test]
fn a_battle_and_its_resample_give_a_seat_the_same() {
    let rng = &mut SplitMix(2);
    at_every_question(16, |battle, _| {
        for seat in SEATS {
            assert_indistinguishable([battle, &battle.resample(seat, rng.draw()).unwrap()], seat, rng);
        }
    });
}

#[test]
fn the_first_answers_of_seat_0_stay_secret() {
    let (rules, decks) = &*STARTER;
    let rng = &mut SplitMix(3);
    let start = Battle::start(rules, &Setup::Shuffled([decks[0].clone(), decks[1].clone()]), 5).unwrap();
    let mut twins = [start.clone(), start];
    for picks in [[vec![], vec![0, 3]], [vec![0], vec![2]]] {
        for (twin, pick) in twins.iter_mut().zip(picks) {
            twin.apply(Seat(0), Answer::new(pick)).unwrap();
        }
        assert_indistinguishable(twins.each_ref(), Seat(1), rng);
        if twins[0].question().unwrap().kind == Kind::Mulligan {
            twins.iter_mut().for_each(|twin| twin.apply(Seat(1), Answer::new([])).unwrap());
        }
    }
}

#[test]
fn a_game_that_is_resampled_at_every_question_still_ends() {
    let (rules, decks) = &*STARTER;
    for seed in 1..=16 {
        let players = [seed, seed / 4].map(|index| Deck { open: seed % 3 == 0, ..decks[index as usize % 4].clone() });
        let (mut battle, mut bot) =
            (Battle::start(rules, &Setup::Shuffled(players), seed).unwrap(), RandomBot::new(seed));
        let rng = &mut SplitMix(seed);
        while battle.question().is_some() {
            battle = battle.resample(SEATS[rng.below(2)], rng.draw()).unwrap();
            battle.clone().play(&mut bot).unwrap();
            let question = battle.question().unwrap();
            battle.apply(question.seat, bot.pick(question)).unwrap();
        }
        assert_eq!(battle.resample(Seat(0), 1).unwrap().outcome(), battle.outcome());
    }
}

#[test]
fn a_secret_deck_is_guessed_within_the_deck_building_rules() {
    let (rules, decks) = &*STARTER;
    let battle = Battle::start(rules, &Setup::Shuffled([decks[0].clone(), decks[1].clone()]), 5).unwrap();
    for seed in 0..20 {
        let side = &battle.resample(Seat(0), seed).unwrap().reveal().players[THEM];
        let cards = side.hand.iter().chain(&side.pile).flatten().map(|card| card.id).collect();
        assert_eq!(rules.check_deck(&Deck { cards, ..decks[1].clone() }), []);
    }
}

const CARDS: &str = "
define card { id 20 as A; }
define card { id 21 as B; }
define card { id 22 as C; }
define card { id 30 as Token; undiscoverable; }
define card { id 31 as Charm; undiscoverable; }
define card { id 32 as Spear; artifact {} }";

fn story(mine: &str, theirs: &str, open: bool) -> Story {
    Stage { content: CARDS.into(), piles: [mine.into(), theirs.into()], open, ..Stage::default() }.begin()
}

/// Everything that `look` finds in the resamples for a seat.
fn guesses(story: &Story, seat: usize, look: impl Fn(&Story) -> String) -> Vec<String> {
    let mut sample = story.clone();
    let guess = |seed| {
        sample.battle = story.battle.resample(SEATS[seat], seed).unwrap();
        look(&sample)
    };
    (0..100).map(guess).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_seat_knows_what_its_pile_holds_and_what_it_put_on_top() {
    let mut story = story("C A A A A B", "", false);
    assert_eq!(guesses(&story, ME, |each| each.pile(ME)), ["A B", "B A"]);
    story.run(r#":undrawCards(:queryAll($.my.hand.def(C)), "top")"#);
    assert_eq!(guesses(&story, ME, |each| each.pile(ME)), ["C A B", "C B A"]);
    story.run(r#":createPileCards(A, 1, "random")"#);
    assert_eq!(guesses(&story, ME, |each| each.pile(ME)).len(), 12);
}

#[test]
fn an_open_deck_is_only_shuffled() {
    let held = |each: &Story| {
        let side = each.side(THEM);
        let mut ids: Vec<_> = side.hand.iter().chain(&side.pile).flatten().map(|card| card.id).collect();
        ids.sort_unstable();
        format!("{ids:?}")
    };
    assert_eq!(guesses(&story("", "A A A A A B", true), ME, held), ["[20, 20, 20, 20, 20, 21, 99]"]);
    assert!(guesses(&story("", "A A A A A B", false), ME, held).len() > 1);
}

/// The zones of seat 0 in which seat 1 may find a card.
fn homes(story: &Story, card: &str) -> Vec<String> {
    let find = |each: &Story| match (each.hand(ME).contains(card), each.pile(ME).contains(card)) {
        (true, _) => "hand",
        (_, true) => "pile",
        _ => "nowhere",
    };
    guesses(story, THEM, |each| find(each).into())
}

#[test]
fn the_other_seat_follows_a_token_for_as_long_as_it_can() {
    let mut story = story("A A A A A A A", "", false);
    story.run(r#":createHandCard(Token); :createPileCards(Charm, 1, "random")"#);
    assert_eq!([homes(&story, "Token"), homes(&story, "Charm")], [["hand"], ["pile"]]);
    story.run(":drawCards(1)");
    assert_eq!(homes(&story, "Charm"), ["hand", "pile"]);
    story.run(":switchCards()").pick(&[]);
    assert_eq!(homes(&story, "Token"), ["hand", "pile"]);
}

#[test]
fn a_card_that_chance_or_its_holder_picked_is_secret() {
    assert_eq!(homes(story("", "", true).run(":createHandCard(:random([Token, Token]))"), "Token"), ["nowhere"]);
    assert_eq!(homes(story("", "", true).run(":selectAndCreateHandCard([Token])").pick(&[0]), "Token"), ["nowhere"]);
}

#[test]
fn a_card_that_was_stolen_or_taken_back_is_known() {
    let mut story = story("Spear", "C", false);
    story.act("Spear on Ada").run(":stealHandCard(:query($.opp.hand.def(C))); :query($.my.active).unequipArtifact()");
    assert!(guesses(&story, THEM, |each| each.hand(ME)).iter().all(|hand| hand.ends_with("C Spear")));
}

#[test]
fn in_the_middle_of_a_step_what_was_seen_stays_and_what_comes_is_new() {
    let mut story = story("A A A A B C A", "", false);
    story.run(":drawCards(1); :rerollDice(2)").pick(&[0, 1, 2, 3, 4, 5, 6, 7]);
    let seen = |each: &Story| format!("{} {}", each.hand(ME), each.dice(ME));
    assert_eq!(guesses(&story, ME, seen), [seen(&story)]);
    let reroll = |each: &Story| {
        let mut fork = each.clone();
        fork.battle.apply(Seat(0), Answer::new([0])).unwrap();
        assert_eq!(fork.pile(ME), each.pile(ME));
        fork.dice(ME)
    };
    assert_eq!(guesses(&story, ME, reroll).len(), 8);
}

#[test]
fn the_offers_to_the_other_seat_are_drawn_again() {
    let mut story = story("", "", false);
    story.run(":selectAndCreateHandCard(:randomSubset([A, B, C], 1))");
    let offers = |each: &Story| each.options().concat();
    assert_eq!(guesses(&story, THEM, offers), ["A", "B", "C"]);
    assert_eq!(guesses(&story, ME, offers), story.options());
}

#[test]
fn where_options_tell_a_secret_a_resample_keeps_it_true() {
    let spy = "define card { id 40 as Spy; filter :( :query($.opp.hand.def(C)) ); }";
    let piles = ["Spy".into(), "C A A A A A A A B B B B".into()];
    let story = Stage { content: format!("{CARDS}\n{spy}"), piles, open: true, ..Stage::default() }.begin();
    assert!(guesses(&story, ME, |each| each.hand(THEM)).iter().all(|hand| hand.contains('C')));
}
