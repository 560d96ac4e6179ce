use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{MISSPELT, Workshop, team, team_setup, workshop};

pub struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
    pub workshop: Workshop,
}

impl Server {
    pub fn start() -> Self {
        let workshop = workshop();
        let mut process = workshop.command("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process, workshop }
    }

    fn send(&mut self, line: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    fn exchange(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.send(line);
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    /// The result or the error.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        let mut reply =
            self.exchange(json!({ "jsonrpc": "2.0", "id": "x", "method": method, "params": params }).to_string());
        assert_eq!([&reply["jsonrpc"], &reply["id"]], ["2.0", "x"]);
        reply.get("result").cloned().ok_or_else(|| reply["error"].take())
    }

    pub fn new_game(&mut self, pack: &str, first_id: u32) -> Result<Value, Value> {
        self.call("game.new", json!({ "ruleset": "duel", "packs": [pack], "seed": 7, "setup": team_setup(first_id) }))
    }

    pub fn state(&mut self, game: &Value) -> Value {
        self.call("game.state", json!({ "game": game })).unwrap()
    }

    /// Uses a skill if it can, and otherwise picks as little as it may.
    fn answer(&mut self, game: &Value, standing: &Value) -> Result<Value, Value> {
        let question = &standing["pending"][0];
        let skill = question["options"].as_array().unwrap().iter().position(|option| option["type"] == "skill");
        let pick = if question["min"] == 0 { vec![] } else { vec![skill.unwrap_or(0)] };
        self.call("game.answer", json!({ "game": game, "seat": question["seat"], "answer": { "pick": pick } }))
    }

    fn finish(&mut self, game: &Value, mut standing: Value) -> Value {
        while standing["outcome"].is_null() {
            standing = self.answer(game, &standing).unwrap();
        }
        standing
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes the server's input first.
        let status = self.process.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "the server ended with {status}");
    }
}

#[track_caller]
pub fn assert_error(result: Result<Value, Value>, code: i32, reason: &str) {
    let error = result.unwrap_err();
    assert!(error["code"] == code && error["message"].as_str().unwrap().contains(reason), "{error}");
}

#[test]
fn a_game_and_its_fork_play_to_the_same_end_apart() {
    let mut server = Server::start();
    let started = server.new_game("brawl", 9100).unwrap();
    let game = &started["game"];
    assert_eq!(started["pending"][0]["kind"], "mulligan");
    let forked = server.call("game.fork", json!({ "game": game })).unwrap();
    let (fork, first_state) = (&forked["game"], server.state(game));

    let ending = server.finish(game, started.clone());
    let last_state = server.state(game);
    assert_eq!([&ending["pending"], &last_state["phase"]], [&json!([]), &json!("over")]);
    assert_error(server.answer(game, &started), -32001, "no question is open");
    server.call("game.close", json!({ "game": game })).unwrap();
    assert_error(server.call("game.state", json!({ "game": game })), -32602, "is not open");

    assert_eq!(server.state(fork), first_state);
    assert_eq!(server.finish(fork, forked.clone()), ending);
    assert_eq!(server.state(fork), last_state);
}

#[test]
fn without_packs_the_starter_pack_is_played_and_a_view_hides_secrets() {
    let packs = affray::Packs::starter();
    let deck = packs.decks()[0].resolve(&packs.compile().unwrap()).unwrap();
    let mut server = Server::start();
    let game = &server.call("game.new", json!({ "seed": 1, "setup": { "players": [deck, deck] } })).unwrap()["game"];
    let (view, state) = (server.call("game.view", json!({ "game": game, "seat": 0 })).unwrap(), server.state(game));
    assert!(view["phase"] == state["phase"] && view["rng"] != state["rng"], "{view}");
    assert_error(server.call("game.view", json!({ "game": game, "seat": 2 })), -32602, "no seat 2");
}

#[test]
fn an_illegal_answer_gets_its_reason_and_changes_nothing() {
    let mut server = Server::start();
    let started = server.new_game("brawl", 9100).unwrap();
    let (game, before) = (&started["game"], server.state(&started["game"]));
    for (seat, answer, code, reason) in [
        (1, json!({ "pick": [] }), -32001, "the question is for seat 0"),
        (0, json!({ "pick": [40] }), -32001, "picked"),
        (0, json!({ "pick": [-1] }), -32602, "answer.pick[0]: "),
        (0, json!({ "pick": [], "pay": ["gold"] }), -32602, "gold"),
        (0, json!({ "picks": [] }), -32602, "unknown field `picks`"),
    ] {
        assert_error(server.call("game.answer", json!({ "game": game, "seat": seat, "answer": answer })), code, reason);
    }
    assert_eq!(server.state(game), before);
    server.answer(game, &started).unwrap();
}

#[test]
fn a_fault_names_its_definition_and_leaves_the_game_as_it_was() {
    let mut server = Server::start();
    let mut standing = server.new_game("endless", 9300).unwrap();
    let game = standing["game"].take();
    let (before, error) = loop {
        let before = server.state(&game);
        match server.answer(&game, &standing) {
            Ok(next) => standing = next,
            Err(error) => break (before, error),
        }
    };
    assert!(error["data"]["definitions"].to_string().contains("Spin"), "{error}");
    assert_error(Err(error), -32002, "Spin");
    assert_eq!(server.state(&game), before);
}

#[test]
fn edits_to_a_pack_reach_new_games_only() {
    let mut server = Server::start();
    let started = server.new_game("brawl", 9100).unwrap();
    assert_error(server.new_game("brawl", 9500), -32602, "9500");
    server.workshop.write("brawl/strong.gts", &team("Fresh", 9500, ":drawCards(1);"));
    server.new_game("brawl", 9500).unwrap();

    server.workshop.write("brawl/mark.gts", MISSPELT);
    let error = server.new_game("brawl", 9500).unwrap_err();
    assert_eq!(
        error["data"]["diagnostics"][0]["location"],
        json!({ "path": "brawl/mark.gts", "line": 4, "column": 5 })
    );
    assert_error(Err(error), -32000, "brawl/mark.gts:4:5");
    assert!(server.finish(&started["game"], started.clone())["outcome"].is_object());
}

#[test]
fn bad_calls_get_their_codes() {
    let mut server = Server::start();
    let new =
        |ruleset, seed| json!({ "ruleset": ruleset, "packs": ["brawl"], "seed": seed, "setup": team_setup(9100) });
    assert_error(server.call("game.neww", json!({})), -32601, "game.neww");
    assert_error(server.call("game.new", new("chess", 1)), -32602, "the rulesets are `duel`");
    assert_error(server.call("game.new", new("duel", 0)), -32602, "seed");
    assert_error(server.call("game.state", json!({})), -32602, "missing field `game`");
    assert_error(server.call("game.state", json!([1])), -32602, "by name");
    assert_error(server.call("game.close", json!({ "game": 1 })), -32602, "game 1 is not open");
    assert_error(server.new_game("gone", 9100), -32000, "cannot read gone");
}

#[test]
fn malformed_lines_get_the_standard_errors_and_the_server_goes_on() {
    let mut server = Server::start();
    let lines: [(&[u8], i32, Value); 11] = [
        (b"{\"jsonrpc\":", -32700, Value::Null),
        (b"\"\xff\xfe\"", -32700, Value::Null),
        (&[b'['; 100_000], -32700, Value::Null),
        (&vec![b'x'; 1 << 20], -32700, Value::Null),
        (&vec![b'x'; 3 << 20], -32600, Value::Null),
        (b"[]", -32600, Value::Null),
        (b"7", -32600, Value::Null),
        (br#"{"id":1,"method":"game.new"}"#, -32600, json!(1)),
        (br#"{"jsonrpc":"2.0","method":1}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":{},"method":"game.new"}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":2,"method":"game.new","params":3}"#, -32600, json!(2)),
    ];
    for (line, code, id) in lines {
        let reply = server.exchange(line);
        assert_eq!((&reply["error"]["code"], reply.get("id")), (&json!(code), Some(&id)), "{reply}");
    }
    server.new_game("brawl", 9100).unwrap();
}

#[test]
fn notifications_and_blank_lines_get_no_reply_and_a_batch_gets_one() {
    let mut server = Server::start();
    let game = server.new_game("brawl", 9100).unwrap()["game"].take();
    let close = json!({ "jsonrpc": "2.0", "method": "game.close", "params": { "game": game } });
    let state = json!({ "jsonrpc": "2.0", "id": null, "method": "game.state", "params": { "game": game } });
    let unknown = json!({ "jsonrpc": "2.0", "method": "nothing" });
    for line in [String::new(), " \r".to_owned(), unknown.to_string(), json!([unknown]).to_string()] {
        server.send(line);
    }
    let replies = server.exchange(format!("{}\r", json!([state, close, 1, state])));
    let codes: Vec<_> = replies.as_array().unwrap().iter().map(|reply| reply["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [None, Some(-32600), Some(-32602)]);
}
