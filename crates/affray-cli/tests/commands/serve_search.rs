use serde_json::json;

use crate::serve::{Server, assert_error};

#[test]
fn a_duel_is_resampled_previewed_and_hashed() {
    let mut server = Server::start();
    let side = json!({ "dice": ["pyro", "geo"], "characters": [{ "id": 9100 }, { "id": 9101 }, { "id": 9102 }] });
    let setup = json!({ "position": { "players": [side, side] } });
    let game =
        server.call("game.new", json!({ "packs": ["brawl"], "seed": 1, "setup": setup })).unwrap()["game"].take();
    let other = server.call("game.resample", json!({ "game": game, "seat": 0, "seed": 4 })).unwrap()["game"].take();
    for (method, seat, is_same) in
        [("game.view", json!(0), true), ("game.hash", json!(0), true), ("game.hash", json!(null), false)]
    {
        let [first, second] =
            [&game, &other].map(|game| server.call(method, json!({ "game": game, "seat": seat })).unwrap());
        assert_eq!(first == second, is_same, "{method} {seat}");
    }

    let mut params = json!({ "game": game, "seat": 0, "answer": { "pick": [0] } });
    let preview = server.call("game.preview", params.clone()).unwrap();
    server.call("game.answer", params.clone()).unwrap();
    let view = server.call("game.view", json!({ "game": game, "seat": 0 })).unwrap();
    assert_eq!(preview, json!({ "forecasts": [{ "samples": 8, "seat": 1, "kind": "active", "view": view }] }));

    assert_error(server.call("game.preview", params.clone()), -32001, "the question is for seat 1");
    params["samples"] = json!(0);
    assert_error(server.call("game.preview", params), -32602, "samples: it is 0, but must be from 1 to 1000");
    assert_error(server.call("game.hash", json!({ "game": game, "seat": 2 })), -32602, "no seat 2");
}

#[test]
fn a_table_says_that_it_has_no_preview_or_hash() {
    let mut server = Server::start();
    let game =
        server.call("game.new", json!({ "ruleset": "table", "seed": 1, "setup": { "seats": 2 } })).unwrap()["game"]
            .take();
    let params = json!({ "game": game, "seat": 0, "answer": { "pick": [0] } });
    assert_error(server.call("game.preview", params), -32602, "a table has no previews");
    assert_error(server.call("game.hash", json!({ "game": game })), -32602, "a table has no hash");
}
