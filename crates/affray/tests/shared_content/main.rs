//! One file of statuses runs unchanged in both rulesets, and gives the same figures.

use std::sync::Arc;

use affray::duel::{Deck, Duel, Kind, Setup};
use affray::gts::Pack;
use affray::{Answer, Battle, Source};
use affray_arena::{Arena, FighterSpec, Nanos, Rules, Subject};

const RAIDER: u32 = 1;
const WARDEN: u32 = 2;
const JAB: u32 = 5;
const BRAMBLES: u32 = 11;
const WHETTED: u32 = 12;

/// The health and the statuses of the raider, then of the warden.
type Standing = [(f64, Vec<u32>); 2];

/// A jab deals 2. The first two are boosted to 4, the shield takes 3 of the first, and each costs the raider 1.
fn after_each_jab() -> [Standing; 3] {
    [
        [(9.0, vec![WHETTED]), (9.0, vec![BRAMBLES])],
        [(8.0, vec![]), (5.0, vec![BRAMBLES])],
        [(7.0, vec![]), (3.0, vec![BRAMBLES])],
    ]
}

fn shared_with(cast: &str) -> [Pack; 1] {
    [Pack { sources: vec![Source::new("shared.gts", include_str!("shared.gts")), Source::new("cast.gts", cast)] }]
}

#[test]
fn in_a_duel() {
    let rules = Duel::compile(&shared_with(include_str!("duel.gts"))).unwrap_or_else(|report| panic!("{report}"));
    let players = [RAIDER, WARDEN].map(|character| Deck {
        characters: vec![character, 3, 4],
        cards: Vec::new(),
        unofficial: true,
        open: false,
    });
    let mut battle = Battle::start(&Arc::new(rules), &Setup::Stacked(players), 7).unwrap();
    for expected in after_each_jab() {
        let mut has_jabbed = false;
        while !has_jabbed {
            let (pending, question) = (Duel::pending(&battle).unwrap(), battle.question().unwrap());
            let is_action = question.kind == Kind::Action;
            has_jabbed = is_action && pending.seat.index() == 0;
            let choice = match question.kind {
                Kind::Action if has_jabbed => pending.options.iter().position(|offer| offer.id == Some(JAB)),
                Kind::Action => pending.options.iter().position(|offer| offer.action == Some("end")),
                Kind::Reroll => None,
                _ => (!pending.options.is_empty()).then_some(0),
            };
            battle.apply(pending.seat, Answer::new(choice)).unwrap();
        }
        let standing = battle.reveal().players.map(|side| {
            let character = &side.characters[0];
            (f64::from(character.health), character.entities.iter().map(|entity| entity.id).collect())
        });
        assert_eq!(standing, expected);
    }
}

#[test]
fn in_an_arena() {
    let rules = Rules::compile(&shared_with(include_str!("arena.gts"))).unwrap_or_else(|report| panic!("{report}"));
    let mut arena = Arena::with_rules(&Arc::new(rules), 7);
    let fighters = [(RAIDER, "raider"), (WARDEN, "warden")]
        .map(|(kind, owner)| arena.spawn(kind, &FighterSpec::new(Subject(kind.into()), owner)).unwrap());
    let jab = arena.grants("raider")[0];
    for (tick, expected) in (1..).zip(after_each_jab()) {
        arena.activate(jab, tick).unwrap();
        arena.advance_abilities(tick, Nanos::SECOND).unwrap();
        let standing = fighters.map(|fighter| {
            let statuses = arena.statuses(fighter).unwrap();
            (arena.state(fighter).unwrap().health, statuses.iter().map(|status| status.id).collect())
        });
        assert_eq!(standing, expected);
    }
}
