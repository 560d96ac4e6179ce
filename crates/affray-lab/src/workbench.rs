//! The thread that owns everything: it answers calls, lets time pass, and publishes what has changed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use affray::any::Engine;
use affray::save::Recording;
use affray::{Packs, RulesetName};
use affray_rpc::{Games, Reply, encode, invalid_params, parse};
use axum::body::Bytes;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};

use crate::bench::{Bench, Part};
use crate::session::Nothing;

/// Time passes in steps no shorter than this, however fast a battle runs.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);

pub enum Message {
    /// A JSON-RPC message, and where its reply goes.
    Request(Bytes, oneshot::Sender<Option<String>>),
    Download(oneshot::Sender<Result<Recording, affray::Error>>),
    /// The packs' files have changed.
    Content(Result<Engine, affray::Error>),
    /// A page has connected.
    Visitor,
}

/// The latest notification about each [`Part`].
pub type Pictures = [Arc<str>; Part::ALL.len()];

pub struct Workbench {
    /// The first is the one that is shown.
    benches: Vec<Bench>,
    /// The games of the `game.` methods, which are apart from the lab's battle.
    games: Games,
    pictures: watch::Sender<Pictures>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesetParams {
    ruleset: RulesetName,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OpenParams {
    name: String,
    text: String,
}

impl Workbench {
    pub fn new(first: Bench, pictures: watch::Sender<Pictures>) -> Self {
        Self { benches: vec![first], games: Games::new(|_| {}), pictures }
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        let mut ticked = Instant::now();
        loop {
            self.publish();
            // A battle that nobody watches waits, so a page that is reloaded misses nothing.
            let is_watched = self.pictures.receiver_count() > 0;
            let due = self.benches[0].due(is_watched).map(|due| due.max(ticked + SHORTEST_WAIT));
            match due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now())) {
                Duration::ZERO => {
                    ticked = Instant::now();
                    self.benches[0].tick(is_watched);
                    // Calls are answered even if a battle cannot keep up.
                    messages.try_iter().for_each(|message| self.receive(message));
                }
                wait => match messages.recv_timeout(wait) {
                    Ok(message) => self.receive(message),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                },
            }
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(line, sender) => {
                let reply = affray_rpc::reply(&line, &mut |method, params| self.call(method, params));
                self.publish();
                _ = sender.send(reply);
            }
            Message::Download(sender) => _ = sender.send(self.benches[0].recording()),
            Message::Content(content) => self.benches[0].load(content),
            Message::Visitor => {}
        }
    }

    fn call(&mut self, method: &str, mut params: Value) -> Reply {
        match method {
            "game.new" if params.get("packs").is_some() => {
                Err(invalid_params("packs: the lab plays only the packs that it was started with"))
            }
            "game.new" if params.is_object() => {
                params["packs"] = json!(self.benches[0].pack_names());
                self.games.call(method, params)
            }
            "lab.state" => {
                let Nothing {} = parse(params)?;
                let parts = Part::ALL.map(|part| Ok((part.name(), self.benches[0].picture(part)?)));
                encode(&parts.into_iter().collect::<Result<BTreeMap<_, _>, affray_rpc::Error>>()?)
            }
            "lab.ruleset" => {
                let bench = self.bench_for(parse::<RulesetParams>(params)?.ruleset)?;
                self.show(bench);
                encode(&Nothing {})
            }
            "lab.open" => {
                let OpenParams { name, text } = parse(params)?;
                self.open(&text).map_err(|cause| invalid_params(format!("cannot open {name}: {cause}")))?;
                encode(&Nothing {})
            }
            _ if method.starts_with("lab.") => self.benches[0].call(method, params),
            _ => self.games.call(method, params),
        }
    }

    fn open(&mut self, text: &str) -> Result<(), affray::Error> {
        let recording =
            Recording::from_bytes(text.as_bytes()).map_err(|cause| affray::Error::Save(cause.to_string()))?;
        let bench = self.bench_for(recording.content.ruleset)?;
        self.benches[bench].open(&recording)?;
        self.show(bench);
        Ok(())
    }

    /// The position of a ruleset's bench. A starter pack is compiled when it is first wanted.
    fn bench_for(&mut self, ruleset: RulesetName) -> Result<usize, affray::Error> {
        let shown = &self.benches[0];
        if !shown.rulesets().contains(&ruleset) {
            return Err(affray::Error::Usage(format!("the lab's packs are for `{}`, not `{ruleset}`", shown.ruleset)));
        }
        Ok(self.benches.iter().position(|bench| bench.ruleset == ruleset).unwrap_or_else(|| {
            self.benches.push(Bench::new(Packs::starter_of(ruleset), ruleset, &[]));
            self.benches.len() - 1
        }))
    }

    fn show(&mut self, position: usize) {
        self.benches.swap(0, position);
        self.benches[0].stale.extend(Part::ALL);
    }

    fn publish(&mut self) {
        let bench = &mut self.benches[0];
        if bench.stale.is_empty() {
            return;
        }
        let mut pictures = self.pictures.borrow().clone();
        for part in std::mem::take(&mut bench.stale) {
            let (name, picture) = (part.name(), bench.picture(part));
            let picture = picture.as_ref().map_or("null", |picture| picture.get());
            pictures[part as usize] =
                format!(r#"{{"jsonrpc":"2.0","method":"lab.{name}","params":{{"{name}":{picture}}}}}"#).into();
        }
        self.pictures.send_replace(pictures);
    }
}
