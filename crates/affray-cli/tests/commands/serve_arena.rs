use serde_json::{Value, json};

use crate::serve::{Server, assert_error};

const HERO: &str = "0a000000-0000-4000-8000-00000000000a";

fn new_arena(server: &mut Server) -> Value {
    server.call("game.new", json!({ "ruleset": "arena" })).unwrap()["game"].take()
}

fn call(server: &mut Server, game: &Value, object: &Value, method: &str, args: Value) -> Value {
    server
        .call("game.call", json!({ "game": game, "object": object["object"], "method": method, "args": args }))
        .unwrap()
}

#[track_caller]
fn must(server: &mut Server, game: &Value, method: &str, args: Value) -> Value {
    let mut result = call(server, game, &Value::Null, method, args);
    assert_eq!(result["ok"], true, "{result}");
    result["value"].take()
}

#[test]
fn a_refusal_is_a_result() {
    let mut server = Server::start();
    let game = new_arena(&mut server);
    let message = "`subject` must be a string, but it is an integer";
    let diagnostics = json!([{ "code": "invalid_argument", "severity": "error", "message": message,
        "path": "subject", "source": "combat", "details": {} }]);
    let status = json!({ "ok": false, "code": "rejected", "summary": format!("rejected: {message} [subject]"),
        "diagnostics": diagnostics, "diagnosticCount": 1 });
    assert_eq!(
        call(&mut server, &game, &Value::Null, "state", json!([7])),
        json!({ "ok": false, "code": "rejected", "hasValue": false, "value": null, "diagnostics": diagnostics,
            "status": status, "checked": true, "ignored": false, "ignoreReason": "", "ownership": null })
    );
    assert_eq!(
        call(&mut server, &game, &Value::Null, "state", json!([HERO, 1]))["diagnostics"][0]["path"],
        "arguments"
    );
    assert_eq!(call(&mut server, &game, &Value::Null, "getName", json!([])), "Combat");
}

#[test]
fn a_fork_has_its_own_runtime_and_its_own_grid() {
    let mut server = Server::start();
    let game = new_arena(&mut server);
    let grid = must(&mut server, &game, "newPathfinder", json!([3, 1]));
    let provider = must(&mut server, &game, "newPathfinderNavigation", json!([grid, 0, 0, 1]));
    must(&mut server, &game, "setNavigationProvider", json!([provider]));
    server.call("game.release", json!({ "game": game, "object": provider["object"] })).unwrap();
    must(&mut server, &game, "registerFighter", json!([HERO, "hero", 0.5, 0.5, 10, 10, 1, 1000]));
    must(&mut server, &game, "navigateTo", json!([HERO, 2.5, 0.5, 0]));

    let fork = server.call("game.fork", json!({ "game": game })).unwrap()["game"].take();
    let before = server.state(&game);
    assert_eq!(server.state(&fork), before);
    assert_eq!(call(&mut server, &fork, &grid, "setBlocked", json!([1, 0, true]))["ok"], true);
    assert_eq!(call(&mut server, &fork, &Value::Null, "advance", json!([1, 1]))["code"], "not_found");
    assert_eq!(
        must(&mut server, &game, "advance", json!([1, 1]))["events"],
        json!([{ "subject": HERO, "kind": "moved", "position": { "x": 1.5, "z": 0.5 } }])
    );
    assert_eq!(server.state(&fork), before);
    assert_eq!(server.state(&game)["fighters"][0]["position"]["x"], 1.5);

    server.call("game.close", json!({ "game": game })).unwrap();
    assert_eq!(call(&mut server, &fork, &grid, "isWalkable", json!([1, 0])), false);
}

#[test]
fn a_call_that_cannot_be_made_is_an_error() {
    let mut server = Server::start();
    let (game, duel) = (new_arena(&mut server), server.new_game("brawl", 9100).unwrap()["game"].take());
    must(&mut server, &game, "newPathfinder", json!([1, 1]));
    for (method, params, reason) in [
        ("game.call", json!({ "game": game, "method": "advnace" }), "did you mean `advance`?"),
        ("game.call", json!({ "game": game, "method": "stop", "object": 2 }), "no object 2"),
        ("game.call", json!({ "game": game, "method": "restore", "args": [{ "object": 2 }] }), "no object 2"),
        ("game.call", json!({ "game": game, "method": "isWalkable", "object": 1 }), "`x` must be an integer"),
        ("game.call", json!({ "game": duel, "method": "stop" }), "is a duel"),
        ("game.release", json!({ "game": game, "object": 2 }), "no object 2"),
        ("game.view", json!({ "game": game, "seat": 0 }), "is an arena"),
        ("game.new", json!({ "ruleset": "arena", "setup": {} }), "unknown field `setup`"),
    ] {
        assert_error(server.call(method, params), -32602, reason);
    }
    assert_error(server.call("game.new", json!({ "ruleset": "arena", "packs": ["gone"] })), -32000, "cannot read gone");
}
