//! Games that start in the middle.

use affray_core::{Answer, Battle, Seat};
use affray_duel::{Duel, Kind, Setup};
use serde_json::{Value, json};

use crate::invariants::at_every_question;
use crate::story::compile;

const CONTENT: &str = "
    define character { id 1 as Hero; tags pyro; skills Jab; }
    define skill { id 2 as Jab; skillType normal; cost DiceType.Void, 1; :damage(DamageType.Physical, 2); }
    define status {
      id 3 as Edge;
      variable bonus, 1 { range 5 };
      on selfEnter { :setVariable(\"bonus\", 0); }
      on increaseSkillDamage { :e.increaseDamage(:variables.bonus); }
    }
    define card { id 4 as Note; }
    define summon { id 5 as Imp; }";

/// Seat 1 is to act, and has the edge on seat 0's last character.
fn position() -> Value {
    json!({ "turn": 1, "round": 6, "players": [
        { "active": 2, "characters": [{ "id": 1, "alive": false }, { "id": 1, "health": 0 }, { "id": 1, "health": 5 }] },
        { "dice": ["geo"], "hand": [{ "id": 4, "attachments": [{ "id": 201 }] }], "summons": [{ "id": 5 }],
          "characters": [{ "id": 1, "entities": [{ "id": 3, "vars": { "bonus": 3 } }] }, { "id": 1 }, { "id": 1 }] },
    ] })
}

fn start(setup: Value) -> Result<Battle<Duel>, String> {
    let setup: Setup = serde_json::from_value(setup).map_err(|error| error.to_string())?;
    Battle::start(&compile(&[CONTENT]), &setup, 7).map_err(|error| error.to_string())
}

#[test]
fn a_position_is_played_as_written_and_nothing_in_it_enters() {
    let mut battle = start(json!({ "position": position() })).unwrap();
    let options = Duel::pending(&battle).unwrap().options;
    let card = options.iter().find(|offer| offer.action == Some("card")).unwrap();
    assert_eq!((json!(card.cost), battle.reveal().round), (json!({ "aligned": 1 }), 6));
    battle.apply(Seat(1), Answer::new(options.iter().position(|offer| offer.id == Some(2)))).unwrap();
    assert_eq!(battle.reveal().winner, Some(Seat(1)));
}

#[test]
fn the_state_at_any_action_reads_back_as_a_position() {
    at_every_question(16, |battle, question| {
        if question.kind == Kind::Action {
            let setup = serde_json::from_value(json!({ "position": battle.reveal() })).unwrap();
            let mut views = [battle.reveal(), Battle::start(battle.rules(), &setup, 1).unwrap().reveal()];
            // Dice keep the order that they had before a defeat, until they next change.
            let players = views.iter_mut().flat_map(|view| &mut view.players);
            players.for_each(|player| player.dice.sort_by_key(|die| die.map(|die| die as u8)));
            assert_eq!(views[0], views[1]);
        }
    });
}

#[test]
fn a_position_that_cannot_be_played_names_the_place_and_the_cause() {
    let (hero, imp) = ("/players/1/characters/0", json!({ "id": 5 }));
    for (object, key, value, reason) in [
        ("", "phase", json!("roll"), "position.phase: a position starts in the `action` phase"),
        ("", "round", json!(15), "position.round: it is 15, but must be from 1 to 14"),
        ("", "turn", json!(2), "position.turn: a duel has no seat 2"),
        ("", "rng", json!(0), "position.rng: it is 0, but must be from 1 to 2147483646"),
        ("/players/1", "declaredEnd", json!(true), "position.turn: seat 1 has ended its round"),
        ("/players/0", "active", json!(0), "position.players[0].active: that character is defeated"),
        ("/players/0", "active", json!(3), "position.players[0].active: it is 3, but must be below 3"),
        ("/players/0", "characters", json!([]), "players[0].characters: seat 0 has 0 characters, but needs 3"),
        ("/players/0", "dice", json!(vec!["omni"; 17]), "players[0].dice: there are 17, but can be at most 16"),
        ("/players/0", "hand", json!([imp]), "players[0].hand[0]: no card has the id 5"),
        ("/players/0", "deck", json!([5]), "players[0].deck: no card has the id 5"),
        ("/players/0", "summons", json!([imp, imp]), "players[0].summons[1]: Imp (5) is here already"),
        ("/players/0", "sumons", json!([]), "unknown field `sumons`"),
        ("/players/1/summons/0", "attachments", json!([imp]), "only a card in a hand or a pile has attachments"),
        (hero, "health", json!(11), "characters[0].health: it is 11, but can be at most 10"),
        (hero, "aura", json!(["geo"]), "characters[0].aura: it is one of cryo,"),
        ("/players/0/characters/1", "alive", json!(true), "characters[1].alive: that does not fit a health of 0"),
        (
            "/players/1/characters/0/entities/0",
            "vars",
            json!({ "bonus": 6 }),
            "vars.bonus: it is 6, but must be from 0",
        ),
        ("/players/1/characters/0/entities/0", "vars", json!({ "bonsu": 1 }), "`bonsu`; did you mean `bonus`?"),
    ] {
        let mut position = position();
        position.pointer_mut(object).unwrap()[key] = value;
        let error = start(json!({ "position": position })).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(start(json!({})).unwrap_err(), "a setup needs `players` or a `position`");
    assert!(start(json!({ "position": position(), "shuffle": true })).unwrap_err().contains("takes neither"));
}
