//! Content and setups of every ruleset, and random play on them. The invariants use it too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use affray::arena::{Brawlers, Fight, Skirmish};
use affray::duel::{self, Duel};
use affray::save::{Content, Game, Recorded, Recording, Seated};
use affray::sim::RandomBot;
use affray::table::{self, Table};
use affray::{Battle, Packs, RulesetName};

pub fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves").join(path)
}

/// Content, and a setup for it.
pub struct Stage<G: Game> {
    pub content: Content,
    pub rules: Arc<G::Rules>,
    pub setup: G::Setup,
}

impl<G: Game> Stage<G> {
    pub fn new(ruleset: RulesetName, paths: &[PathBuf], setup: impl FnOnce(&Packs, &G::Rules) -> G::Setup) -> Self {
        let packs = if paths.is_empty() { Packs::starter_of(ruleset) } else { Packs::read(paths).unwrap() };
        let rules = G::compile(&packs).unwrap_or_else(|error| panic!("{error}"));
        Self { content: Content::of(ruleset, &packs, paths).unwrap(), setup: setup(&packs, &rules), rules }
    }

    pub fn start(&self, seed: u64) -> Recorded<G> {
        Recorded::start(&self.content, &self.rules, &self.setup, seed).unwrap()
    }
}

impl<G: Game + Random> Stage<G> {
    pub fn record(&self, seed: u64) -> Recording {
        let mut game = self.start(seed);
        G::finish(&mut game, seed);
        game.recording().clone()
    }
}

pub fn duels(paths: &[PathBuf]) -> Stage<Battle<Duel>> {
    Stage::new(RulesetName::Duel, paths, |packs, rules| {
        let ends = [packs.decks().first(), packs.decks().last()];
        duel::Setup::Shuffled(ends.map(|deck| deck.unwrap().resolve(rules).unwrap()))
    })
}

pub fn fights(paths: &[PathBuf]) -> Stage<Fight> {
    Stage::new(RulesetName::Arena, paths, |packs, rules| {
        let ends = [packs.teams().first(), packs.teams().last()];
        Skirmish { teams: ends.map(|team| team.unwrap().resolve_team(rules).unwrap()) }
    })
}

pub fn tables(paths: &[PathBuf], seats: usize, generals: &[&str]) -> Stage<Battle<Table>> {
    let generals = generals.iter().map(|&key| Some(key.into())).collect();
    Stage::new(RulesetName::Table, paths, |_, _| table::Setup { seats, generals, pools: Vec::new() })
}

#[cfg(feature = "lua")]
pub fn lantern_tables(path: PathBuf) -> Stage<Battle<Table>> {
    tables(&[path], 3, &["lantern_keeper", "lantern_maker", "lantern_bearer"])
}

/// A game that can be played at random.
pub trait Random: Game {
    /// Plays to the end, and gives the engine's own checksum there.
    fn finish(game: &mut Recorded<Self>, seed: u64) -> u64;

    /// The same, with nothing recorded.
    fn finish_bare(self, seed: u64) -> u64;
}

impl<R: Seated> Random for Battle<R> {
    fn finish(game: &mut Recorded<Self>, seed: u64) -> u64 {
        game.play(&mut RandomBot::new(seed)).unwrap();
        game.game().checksum()
    }

    fn finish_bare(mut self, seed: u64) -> u64 {
        self.play(&mut RandomBot::new(seed)).unwrap();
        self.checksum()
    }
}

impl Random for Fight {
    fn finish(game: &mut Recorded<Self>, seed: u64) -> u64 {
        game.play(&mut Brawlers::new(seed)).unwrap().checksum
    }

    fn finish_bare(mut self, seed: u64) -> u64 {
        let mut brawlers = Brawlers::new(seed);
        while self.result().is_none() {
            self.brawl(&mut brawlers, |_| {}).unwrap();
        }
        self.arena().checksum()
    }
}

pub fn through_text(recording: &Recording) -> Recording {
    Recording::from_bytes(recording.to_text().as_bytes()).unwrap()
}
