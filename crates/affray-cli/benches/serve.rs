//! Round trips to `affray serve` over its pipes.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use affray::Packs;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use serde_json::{Value, json};

struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
        let mut process = command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string() + "\n";
        self.process.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let mut reply: Value = serde_json::from_str(&line).unwrap();
        assert!(reply["error"].is_null(), "{line}");
        reply["result"].take()
    }

    /// Plays one game, and says how many decisions it took.
    fn play(&mut self, new: &Value) -> u64 {
        let mut reply = self.call("game.new", new.clone());
        let (game, mut decisions) = (reply["game"].take(), 0);
        while let Some(options) = reply["pending"][0]["options"].as_array() {
            let pick = Vec::from_iter((decisions as usize * 7).checked_rem(options.len()));
            let answer = json!({"game": game, "seat": reply["pending"][0]["seat"], "answer": {"pick": pick}});
            (reply, decisions) = (self.call("game.answer", answer), decisions + 1);
        }
        self.call("game.close", json!({"game": game}));
        decisions
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}

fn serve(criterion: &mut Criterion) {
    let packs = Packs::starter();
    let rules = packs.compile().unwrap();
    let players: Vec<_> = packs.decks()[..2].iter().map(|deck| deck.resolve(&rules).unwrap()).collect();
    let new = json!({"ruleset": "duel", "seed": 1, "setup": {"players": players}});
    let mut server = Server::start();
    let game = server.call("game.new", new.clone())["game"].take();

    let mut group = criterion.benchmark_group("serve");
    group.bench_function("state", |bencher| bencher.iter(|| server.call("game.state", json!({"game": game}))));
    group.throughput(Throughput::Elements(server.play(&new)));
    group.bench_function("decisions", |bencher| bencher.iter(|| server.play(&new)));
}

criterion_group!(benches, serve);
criterion_main!(benches);
