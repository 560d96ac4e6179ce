use serde_json::json;

use crate::serve::{Server, assert_error};
use crate::{team_setup, workshop};

/// Until v4.0.0 the strong team did no harm.
const PAST: &str = r#"define skill { id 9109; until "v4.0.0"; skillType normal; }
define character { id 9100; until "v4.0.0"; health 7; skills 9109; }"#;

#[test]
fn check_and_sim_take_a_game_version() {
    let workshop = workshop();
    workshop.write("brawl/past.gts", &PAST.replace("id 9100;", "id 9100 as Strong0;"));
    let draws =
        |flag| workshop.run(&format!("sim --pack brawl --games 2 --bots greedy --json {flag}")).json()["draws"].take();
    assert_eq!([draws(""), draws("--game-version 4.0")], [0, 2]);
    assert_eq!(workshop.run("check brawl --game-version v4.0.0").code, 0);
    workshop.run("check --game-version old").assert_fails(2, "`old` is not a game version");
    workshop.run("sim --ruleset arena --game-version 4.0").assert_fails(2, "--game-version is for `duel`");
}

#[test]
fn each_served_game_has_its_own_version() {
    let mut server = Server::start();
    server.workshop.write("brawl/past.gts", PAST);
    let params = |version| json!({ "packs": ["brawl"], "gameVersion": version, "seed": 1, "setup": team_setup(9100) });
    for (version, health) in [(json!("v4.0.0"), 7), (json!(null), 4), (json!("v4.1.0"), 4)] {
        let game = server.call("game.new", params(version)).unwrap()["game"].take();
        assert_eq!(server.state(&game)["players"][0]["characters"][0]["health"], health);
    }
    assert_error(server.call("game.new", params(json!("old"))), -32602, "gameVersion: `old` is not a game version");
}
