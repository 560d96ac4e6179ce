//! A batch of games that runs beside the workbench, and can be read while it does.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use affray::any::Engine;
use affray::save::Recording;
use affray::sim::{Record, Results};
use affray::simulation::{Entrant, Plan, Player, Report, Simulation, Sort, Watch};
use affray::{Error, RulesetName, TableContent};
use serde::Deserialize;
use serde_json::{Value, json};

const REFRESH: Duration = Duration::from_millis(200);
/// How many games are kept for each cell, to be shown in turn.
const SAMPLES: usize = 16;

/// The options of a [`Plan`] that name no file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Params {
    games: Option<u64>,
    seed: Option<u64>,
    seats: Option<usize>,
    bot: Option<Player>,
    #[serde(default)]
    details: bool,
}

/// A cell of the heat map, by the keys of its entrants.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cell {
    row: String,
    column: String,
}

pub struct Batch {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
    /// That of the content which it plays.
    version: u64,
    due: Option<Instant>,
    samples_shown: usize,
}

struct Shared {
    simulation: Simulation,
    stop: AtomicBool,
    tally: Mutex<Tally>,
}

struct Tally {
    results: Results,
    seconds: f64,
    /// The first games of each matchup, or at a table of each group.
    samples: HashMap<usize, Vec<u64>>,
    failure: Option<Error>,
}

impl Shared {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_table(&self) -> bool {
        self.simulation.engine().ruleset() == RulesetName::Table
    }

    fn play(&self) {
        let (simulation, started) = (&self.simulation, Instant::now());
        let add = |(): &mut (), game| {
            let Some(played) = simulation.play_game(game, false, Some(&self.stop)) else { return };
            let (fixture, mut tally) = (simulation.fixture(game), self.tally());
            tally.results.add(&fixture, &played.result);
            tally.seconds = started.elapsed().as_secs_f64();
            let groups = played.result.iter().flat_map(|finished| &finished.groups).map(|&(group, _)| group);
            for key in groups.chain((!self.is_table()).then_some(fixture.matchup)) {
                let samples = tally.samples.entry(key).or_default();
                samples.extend((samples.len() < SAMPLES).then_some(game));
            }
        };
        let watch = Watch { stop: Some(&self.stop), ..Watch::default() };
        let played = simulation.fold(0..simulation.games(), watch, || (), add, |(), ()| ());
        self.tally().failure = played.err();
    }
}

impl Batch {
    pub fn start(engine: &Engine, version: u64, params: Params) -> Result<Self, Error> {
        let (Params { games, seed, seats, bot, details }, usual) = (params, Plan::default());
        let plan = Plan { games, seats, details, seed: seed.unwrap_or(usual.seed), bots: Vec::from_iter(bot), ..usual };
        let simulation = Simulation::new(engine, plan)?;
        let tally = Tally { results: simulation.no_results(), seconds: 0.0, samples: HashMap::new(), failure: None };
        let shared = Arc::new(Shared { simulation, stop: AtomicBool::new(false), tally: tally.into() });
        let playing = shared.clone();
        let thread = crate::spawn("batch", move || playing.play())?;
        Ok(Self { shared, thread, version, due: Some(Instant::now() + REFRESH), samples_shown: 0 })
    }

    pub fn cancel(&self) {
        self.shared.stop.store(true, Ordering::Relaxed);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Says whether it is time for a new picture.
    pub fn tick(&mut self) -> bool {
        let is_due = self.due.is_some_and(|due| due <= Instant::now());
        if is_due {
            self.due = (!self.thread.is_finished()).then(|| Instant::now() + REFRESH);
        }
        is_due
    }

    /// One of the games behind a cell, and another each time.
    pub fn sample(&mut self, Cell { row, column }: &Cell) -> Result<Recording, Error> {
        let (simulation, field) = (&self.shared.simulation, self.shared.simulation.field());
        let position = |key: &String| field.entrants.iter().position(|entrant| entrant.key == *key);
        let keys: Vec<_> = if self.shared.is_table() {
            Vec::from_iter(position(row).and_then(|general| group_of(general, column)))
        } else {
            let [own, rival] = [row, column].map(position);
            let is_wanted = |pair: [Option<usize>; 2]| pair == [own, rival] || pair == [rival, own];
            (0..)
                .zip(&field.schedule.pairings)
                .filter(|(_, pair)| is_wanted(pair.map(Some)))
                .map(|(key, _)| key)
                .collect()
        };
        let tally = self.shared.tally();
        let games: Vec<_> = keys.iter().filter_map(|key| tally.samples.get(key)).flatten().copied().collect();
        drop(tally);
        let game = games.get(self.samples_shown % games.len().max(1));
        self.samples_shown += 1;
        let recording = game.and_then(|&game| simulation.play_game(game, true, None)?.recording);
        recording.ok_or_else(|| Error::Usage(format!("the batch has no game of `{row}` and `{column}`")))
    }

    pub fn picture(&self) -> Value {
        use Sort::*;
        let (simulation, tally) = (&self.shared.simulation, self.shared.tally());
        let report = simulation.report(&tally.results, tally.seconds);
        let rankings = [Deck, Team, Role, General, Character, Fighter, Card, Skill].map(|sort| {
            let rows: Value = report.ranking(sort).iter().map(|(_, row)| rated(&row.entrant, row.record)).collect();
            json!({ "sort": sort.noun(), "rows": rows })
        });
        json!({
            "ruleset": report.ruleset().as_str(), "version": self.version, "isRunning": self.due.is_some(),
            "games": simulation.games(), "played": report.total.games, "seconds": tally.seconds,
            "checksum": report.checksum(), "errors": report.total.errors, "failures": tally.results.failures,
            "failure": tally.failure.as_ref().map(Error::to_string), "rankings": rankings, "heat": heat(&report),
        })
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn group_of(general: usize, role: &str) -> Option<usize> {
    Some(TableContent::group_of(general, Some(TableContent::ROLES.iter().position(|&known| known == role)?)))
}

fn rated(Entrant { key, name, .. }: &Entrant, Record { rate, .. }: Record) -> Value {
    json!({
        "key": key, "name": name, "wins": rate.wins, "losses": rate.losses,
        "rate": rate.share(), "interval": rate.interval(),
    })
}

/// Each row's entrant, with a cell for each column's.
fn heat(report: &Report<'_>) -> Vec<Value> {
    let row = |Entrant { key, name, .. }: &Entrant, cells: Value| json!({ "key": key, "name": name, "cells": cells });
    if report.ruleset() != RulesetName::Table {
        let Some(matrix) = report.matrix() else { return Vec::new() };
        let cells =
            |records: &[Record]| matrix.columns.iter().zip(records).map(|(rival, &it)| rated(rival, it)).collect();
        return matrix.rows.iter().map(|(entrant, records)| row(entrant, cells(records))).collect();
    }
    // The report has a table's matrix only with details, which take several times as long.
    let roles = report.ranking(Sort::Role);
    let cell = |general, role: &Entrant| {
        let record = group_of(general, &role.key).and_then(|group| report.results.groups.get(group));
        rated(role, record.copied().unwrap_or_default())
    };
    let cells = |general| roles.iter().map(|(_, role)| cell(general, &role.entrant)).collect();
    report.ranking(Sort::General).into_iter().map(|(general, own)| row(&own.entrant, cells(general))).collect()
}
