//! Setups, the deck-building rules and packs laid over each other.

use std::sync::Arc;

use affray_core::Battle;
use affray_duel::{Deck, Duel, Setup};

use crate::story::{compile, refusal};

/// Characters 1 to 4, plain cards 20 to 34, a legend 40, a talent 41 of character 4, and a status 50.
fn content() -> String {
    let characters = (1..=4).map(|id| format!("define character {{ id {id} as Hero{id}; }}\n"));
    let cards = (20..35).map(|id| format!("define card {{ id {id} as Card{id}; }}\n"));
    characters.chain(cards).collect::<String>()
        + "define card { id 40 as Saga; legend; }
           define card { id 41 as Knack; talent Hero4 {} }
           define status { id 50 as Mark; }"
}

fn official() -> Deck {
    Deck { characters: vec![1, 2, 3], cards: (20..35).chain(20..35).collect(), unofficial: false, open: false }
}

fn start(rules: &Arc<Duel>, second: Deck, seed: u64) -> Result<Battle<Duel>, String> {
    Battle::start(rules, &Setup::Shuffled([official(), second]), seed).map_err(|error| error.to_string())
}

#[test]
fn a_setup_that_cannot_be_played_says_why() {
    let rules = compile(&[&content()]);
    for (characters, cards, seed, reason) in [
        (vec![1, 2, 3], vec![], 0, "the seed is 0, but must be from 1 to 2147483646"),
        (vec![1, 2], vec![], 1, "seat 1 has 2 characters, but needs 3"),
        (vec![1, 2, 20], vec![], 1, "seat 1 has the character 20, which no pack defines"),
        (vec![1, 2, 3], vec![50], 1, "seat 1 has the card 50, which no pack defines as a card"),
        (vec![1, 2, 3], vec![20; 61], 1, "seat 1 has 61 cards, but can have at most 60"),
    ] {
        assert_eq!(
            start(&rules, Deck { characters, cards, unofficial: true, open: false }, seed).err().as_deref(),
            Some(reason)
        );
    }
}

#[test]
fn the_seed_decides_the_shuffle() {
    let rules = compile(&[&content()]);
    let [first, again, other] = [1, 1, 2].map(|seed| start(&rules, official(), seed).unwrap().reveal().players);
    assert_eq!(first, again);
    assert!(first[0].pile != other[0].pile && first[0].pile != first[1].pile);
}

#[test]
fn every_broken_deck_rule_is_reported() {
    let rules = compile(&[&content()]);
    assert_eq!(rules.check_deck(&official()), []);
    let problems = rules.check_deck(&Deck {
        characters: vec![1, 1, 2, 9],
        cards: vec![20, 20, 20, 40, 40, 41, 50],
        unofficial: true,
        open: false,
    });
    let problems: Vec<_> = problems.iter().map(|problem| (problem.id, &*problem.message)).collect();
    let expected = [
        (None, "the deck has 4 characters, but needs 3"),
        (None, "the deck has 7 cards, but needs 30"),
        (Some(1), "Hero1 (1) is in the team twice"),
        (Some(9), "no pack defines the character 9"),
        (Some(20), "the deck has 3 copies of Card20 (20), but may have 2"),
        (Some(40), "the deck has 2 copies of Saga (40), but may have 1"),
        (Some(41), "Knack (41) is a talent of Hero4 (4), who is not in the team"),
        (Some(50), "no pack defines the card 50"),
    ];
    assert_eq!(problems, expected);
}

const RESTRICTED: &str = "
    define character { id 5 as Ember; tags pyro, monster; }
    define character { id 6 as Cinder; tags pyro; }
    define character { id 7 as Drip; tags hydro; }
    define card { id 42 as Blaze; tags resonance; cost DiceType.Pyro, 1; }
    define card { id 43 as Horde; }
    define card { id 44 as Steam; support { elementalBlessing DiceType.Hydro, DiceType.Pyro; } }
    define card { id 45 as Spark; undiscoverable; }
    define deckRule { cards Horde; team monster, monster; }
    define deckRule { characters 4; cards 34; copies 0; }";

/// The reasons against these characters and cards, but for the deck's size.
fn reasons(rules: &Duel, characters: [u32; 3], cards: &[u32]) -> Vec<String> {
    let problems =
        rules.check_deck(&Deck { characters: characters.into(), cards: cards.into(), unofficial: false, open: false });
    problems.into_iter().filter(|problem| problem.id.is_some()).map(|problem| problem.message).collect()
}

#[test]
fn resonances_blessings_tokens_and_bans_each_give_their_reason() {
    let rules = compile(&[&content(), RESTRICTED]);
    assert_eq!(reasons(&rules, [5, 6, 7], &[42, 44]), [""; 0]);
    let expected = [
        "no deck may have Hero4 (4)",
        "no deck may have Card34 (34)",
        "Blaze (42) needs 2 `pyro` characters, but the team has 1",
        "Horde (43) needs 2 `monster` characters, but the team has 1",
        "Steam (44) needs 1 `hydro` character, but the team has 0",
        "no deck may have Spark (45), which only effects create",
    ];
    assert_eq!(reasons(&rules, [5, 1, 4], &[34, 42, 43, 44, 45]), expected);
}

#[test]
fn a_later_deck_rule_replaces_an_earlier_one_and_the_usual_ones() {
    let relaxed = "define deckRule { cards 34, 40, 42, 43, 45; copies 3; team; }";
    let rules = compile(&[&content(), RESTRICTED, relaxed]);
    assert_eq!(reasons(&rules, [1, 2, 3], &[34, 40, 42, 43, 45].repeat(3)), [""; 0]);
}

#[test]
fn a_deck_rule_that_makes_no_sense_is_refused() {
    for (rule, reason) in [
        ("copies 1;", "this rule is about nothing"),
        ("cards 20;", "this rule restricts nothing"),
        ("cards 19; copies 1;", "no card has the id 19"),
        ("cards 20; team pyor;", "did you mean `pyro`?"),
        ("cards 20; team geo, geo, geo, geo;", "a team has only 3 characters"),
        ("characters 1; team geo;", "a character can only be banned or allowed"),
    ] {
        let report = refusal(&[&content(), &format!("define deckRule {{ {rule} }}")]);
        assert!(report.contains(reason), "{report}");
    }
}

#[test]
fn a_deck_breaks_the_rules_only_if_it_says_so_or_is_stacked() {
    let rules = compile(&[&content()]);
    let deck = Deck { characters: vec![1, 2, 3], cards: vec![40, 40], unofficial: false, open: false };
    let reason = "the deck of seat 1 is neither official nor marked `unofficial`: the deck has 2 cards, but needs 30; \
                  the deck has 2 copies of Saga (40), but may have 1";
    assert_eq!(start(&rules, deck.clone(), 1).err().as_deref(), Some(reason));
    assert!(start(&rules, Deck { unofficial: true, ..deck.clone() }, 1).is_ok());
    assert!(Battle::start(&rules, &Setup::Stacked([deck.clone(), deck]), 1).is_ok());
}

#[test]
fn a_later_pack_redefines_an_id_and_an_old_version_is_not_played() {
    let patch = r#"define character { id 1 as Giant; health 20; }
                   define character { id 2 as Elder; until "v1.0.0"; health 5; }"#;
    let view = start(&compile(&[&content(), patch]), official(), 1).unwrap().reveal();
    assert_eq!(view.players[0].characters.iter().map(|each| each.health).collect::<Vec<_>>(), [20, 10, 10]);
}
