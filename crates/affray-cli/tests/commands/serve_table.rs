use serde_json::{Value, json};

use crate::packages::package;
use crate::serve::{Server, assert_error};

fn answer(server: &mut Server, game: &Value, standing: &Value, luck: usize) -> Value {
    let question = &standing["pending"][0];
    let pick = luck * 7919 / 3 % question["options"].as_array().unwrap().len();
    server.call("game.answer", json!({ "game": game, "seat": question["seat"], "answer": { "pick": [pick] } })).unwrap()
}

fn view(server: &mut Server, game: &Value, seat: u8) -> Value {
    server.call("game.view", json!({ "game": game, "seat": seat })).unwrap()
}

/// A game of three, in which the lord's skill has just had this effect.
fn start_with(server: &mut Server, effect: &str, rest: &str) -> Result<Value, Value> {
    server.workshop.write("lamp/init.lua", &package("lamp", "Keeper", effect, rest));
    let setup = json!({ "seats": 3, "generals": ["lamp_keeper"] });
    server.call("game.new", json!({ "ruleset": "table", "packs": ["lamp"], "seed": 5, "setup": setup, "events": true }))
}

#[test]
fn a_game_and_its_fork_are_answered_to_the_same_end() {
    let mut server = Server::start();
    let started = server.call("game.new", json!({ "ruleset": "table", "seed": 7, "setup": { "seats": 8 } })).unwrap();
    let fork = server.call("game.fork", json!({ "game": started["game"] })).unwrap();
    let [ending, forks_ending] = [started, fork].map(|mut standing| {
        let (game, mut luck) = (standing["game"].clone(), 0);
        while standing["outcome"].is_null() {
            luck += 1;
            standing = answer(&mut server, &game, &standing, luck);
        }
        let state = server.state(&game);
        assert_eq!((&standing["pending"], &standing["outcome"]["winners"]), (&json!([]), &state["winners"]));
        state
    });
    assert_eq!(ending, forks_ending);
}

#[test]
fn a_trace_is_a_tree_that_each_seat_gets_its_share_of() {
    let mut server = Server::start();
    let setup = json!({ "seats": 2, "generals": ["guanyu", "guanyu"] });
    let [traced, plain] = [true, false].map(|events| {
        let params = json!({ "ruleset": "table", "seed": 7, "setup": setup, "events": events });
        server.call("game.new", params).unwrap()["game"].take()
    });
    let [referee, drawer, other] = [json!(null), json!(0), json!(1)]
        .map(|seat| server.call("game.trace", json!({ "game": traced, "seat": seat })).unwrap());
    assert_eq!(referee, drawer);
    assert_eq!(other["trace"][1], json!({ "type": "effect", "text": "a card goes to the hand of seat 0" }));
    assert!(!referee["text"].as_str().unwrap().contains("a card goes"));
    assert_error(server.call("game.trace", json!({ "game": plain })), -32602, "events: true");
}

#[test]
fn a_resampled_game_looks_the_same_to_its_seat_alone() {
    let mut server = Server::start();
    let started = server.call("game.new", json!({ "ruleset": "table", "seed": 7, "setup": { "seats": 5 } })).unwrap();
    let game = &started["game"];
    let other = server.call("game.resample", json!({ "game": game, "seat": 2, "seed": 1 })).unwrap()["game"].take();
    let seen = view(&mut server, game, 2);
    assert_eq!(seen, view(&mut server, &other, 2));
    assert_ne!(view(&mut server, game, 3), view(&mut server, &other, 3));
    assert_eq!(
        [&seen["players"][3]["hand"], &seen["players"][3]["role"]],
        [&json!({ "count": 4, "known": [] }), &json!(null)]
    );

    assert_error(server.call("game.view", json!({ "game": game, "seat": 5 })), -32602, "a table has no seat 5");
    assert_error(server.call("game.call", json!({ "game": game, "method": "x" })), -32602, "is a table");
}

#[test]
fn events_tell_of_skills_with_their_animations_and_whether_they_are_mute() {
    let mut server = Server::start();
    let quiet =
        r#"skill:addEffect(fk.EventPhaseStart, { mute = true, anim_type = "control", on_use = function() end })"#;
    let started = start_with(&mut server, "", quiet).unwrap();
    let events = started["events"].as_array().unwrap();
    let loud = json!({ "type": "skill", "seat": 0, "skill": "lamp_skill", "animation": "drawcard", "mute": false });
    assert!(events.contains(&loud), "{started}");
    assert!(events.iter().any(|event| event["mute"] == true && event["animation"] == "control"), "{started}");
    let next = answer(&mut server, &started["game"], &started, 0);
    assert!(!next["events"].as_array().unwrap().contains(&loud), "an event is told once");
}

#[test]
fn marks_and_piles_show_only_to_those_who_may_see_them() {
    let mut server = Server::start();
    let effect = r#"local room, ids = player.room, player:getCardIds("h")
    local ring = {}; ring.self = ring
    for name, value in pairs{
      plot = 2, ["@oil"] = 3, ["@@sworn"] = 2, ["@$hoard"] = { "slash" }, ["@ring"] = ring,
      ["@[private]own"] = { value = 1 }, ["@[private]told"] = { value = 1, players = { 2 } },
    } do room:setPlayerMark(player, name, value) end
    local first, second = ids[1], ids[2]
    player:addToPile("$sleeve", first, false, skill.name)
    player:addToPile("shelf", second, true, skill.name)"#;
    let game = start_with(&mut server, effect, "").unwrap()["game"].take();
    let [own, told, other] = [0, 1, 2].map(|seat| view(&mut server, &game, seat)["players"][0].take());
    let shown = |player: &Value| {
        let marks = player["marks"].as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
        marks.map(|(name, _)| name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(shown(&own), ["@$hoard", "@[private]own", "@oil", "@ring"]);
    assert_eq!(shown(&told), ["@[private]told", "@oil", "@ring"]);
    assert_eq!((shown(&other), other["marks"].as_object().unwrap().len()), (vec!["@oil".into(), "@ring".into()], 6));
    assert_eq!(server.state(&game)["players"][0]["marks"]["plot"], 2);
    let known =
        |player: &Value| ["$sleeve", "shelf"].map(|pile| player["piles"][pile]["known"].as_array().unwrap().len());
    assert_eq!((known(&own), known(&other), &other["piles"]["$sleeve"]["count"]), ([1, 1], [0, 1], &json!(1)));
}

#[test]
fn an_edit_to_a_package_reaches_new_games_and_its_errors_have_places() {
    let mut server = Server::start();
    start_with(&mut server, "", "").unwrap();
    let fault = start_with(&mut server, r#"error("no oil")"#, "").unwrap_err();
    assert_eq!([&fault["code"], &fault["data"]["location"]["line"]], [-32002, 6], "{fault}");
    let broken = start_with(&mut server, "local = 3", "").unwrap_err();
    assert_eq!([&broken["code"], &broken["data"]["diagnostics"][0]["location"]["line"]], [-32000, 6], "{broken}");
    let crowd = server.call("game.new", json!({ "ruleset": "table", "seed": 1, "setup": { "seats": 9 } }));
    assert_error(crowd, -32602, "a table has 2 to 8 seats, not 9");
}
