//! Batches of table games: who is dealt, and how generals and roles did.

use std::sync::Arc;

use affray::sim::{DistinctError, Matchup, Record};
use affray::table::data::MAX_SEATS;
use affray::table::{Catalog, Setup};
use affray::{Packs, RulesetName, TableContent, closest, printable, read_setups};
use serde::Serialize;

use super::figures::{JsonRecord, Played, rank, ranked_name, records};
use super::reproduce::command_for;
use super::{Options, compile, conclude, play};
use crate::console::{Failure, counted, print_error, print_hint, print_result};

pub fn simulate(options: &Options, packs: &Packs) -> Result<(), Failure> {
    let content: Arc<TableContent> = compile(packs)?;
    let catalog = content.table().catalog();
    let listed = match &options.setups {
        Some(path) => read_setups(path, &*content)?,
        None => {
            let named = options.generals.iter().map(|name| find_general(name, catalog)).collect::<Result<_, _>>()?;
            let setup = Setup { seats: options.seats.unwrap_or(MAX_SEATS), generals: Vec::new(), pools: vec![named] };
            // So a batch of one game, with the seed of any game, is that game.
            vec![Matchup { setup, first_seed: Some(options.seed) }]
        }
    };
    let complete = |Matchup { setup, first_seed }| Matchup { setup: content.prefer_own_generals(setup), first_seed };
    let matchups: Vec<_> = listed.into_iter().map(complete).collect();
    let seats = matchups.iter().map(|matchup| matchup.setup.seats).max().unwrap_or(MAX_SEATS);
    // Lua plays far fewer games in the time that one cares to wait.
    let usual_games = if content.packages().is_some() { 1_000 } else { 10_000 };
    let played = play(options, RulesetName::Table, &content, &matchups, seats, usual_games)?;

    let summary = Summary { options, played: &played, catalog, seats };
    print_result(&if options.json { summary.to_json() } else { summary.to_text() })?;
    for DistinctError { first, games } in played.results.errors() {
        print_error(&first.message);
        let (games, command) = (counted(*games, "game"), command_for(options, seats, first));
        print_hint(&format!("in {games}, first with seed {}: {command}", first.seed));
    }
    conclude(&played)
}

/// The key of the general that has `wanted` as its key or, in any letter case, as its name.
fn find_general(wanted: &str, catalog: &Catalog) -> Result<String, Failure> {
    let all = || catalog.generals.iter().map(|general| (catalog.symbols.text(general.key), &*general.name));
    let mut found: Vec<_> = all().filter(|&(key, _)| key == wanted).map(|(key, _)| key).collect();
    if found.is_empty() {
        found.extend(all().filter(|(_, name)| name.to_lowercase() == wanted.to_lowercase()).map(|(key, _)| key));
    }
    match found[..] {
        [only] => Ok(only.into()),
        [] => {
            let likely = closest(wanted, all().flat_map(|(key, name)| [key, name]));
            let advice = likely.map_or(String::new(), |likely| format!("; did you mean `{likely}`?"));
            Err(Failure::Usage(format!("there is no general `{wanted}`{advice}")))
        }
        _ => Err(Failure::Usage(format!("several generals are called `{wanted}`; give one of {}", found.join(", ")))),
    }
}

struct Summary<'a> {
    options: &'a Options,
    played: &'a Played,
    catalog: &'a Catalog,
    seats: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    roles: Vec<JsonRecord<'a>>,
    generals: Vec<JsonRecord<'a>>,
    distinct_errors: Vec<JsonError<'a>>,
}

#[derive(Serialize)]
struct JsonError<'a> {
    message: &'a str,
    games: u64,
    seed: u64,
    command: String,
}

impl Summary<'_> {
    fn to_json(&self) -> String {
        let errors = self.played.results.errors().into_iter().map(|DistinctError { first, games }| JsonError {
            message: &first.message,
            games: *games,
            seed: first.seed,
            command: command_for(self.options, self.seats, first),
        });
        let generals = self.generals().into_iter().map(|(key, name, record)| JsonRecord::new(Some(key), name, record));
        self.played.to_json(Json {
            roles: self.roles().map(|(role, record)| JsonRecord::new(None, role, record)).collect(),
            generals: generals.collect(),
            distinct_errors: errors.collect(),
        })
    }

    fn to_text(&self) -> String {
        let generals = self.generals();
        let tables = match self.options.setups {
            Some(_) => counted(self.played.results.matchups.len() as u64, "setup"),
            None => counted(self.seats as u64, "seat"),
        };
        let mut sections = vec![self.played.heading(&tables)];
        if !generals.is_empty() {
            let rows = generals.into_iter().enumerate().map(|(place, (key, name, record))| {
                // Several generals may share a name, and the key is what `--general` takes.
                let key = if key == name { String::new() } else { format!(" ({})", printable(key)) };
                (ranked_name(place, name) + &key, record)
            });
            sections.push(records(self.played.terms.deck_heading, rows));
            sections.push(records("Role", self.roles().map(|(role, record)| (role.into(), record))));
        }
        sections.push(self.played.totals());
        sections.join("\n\n")
    }

    /// The roles that were played.
    fn roles(&self) -> impl Iterator<Item = (&'static str, Record)> {
        let all = TableContent::ROLES.into_iter().zip(self.played.results.groups.iter().copied());
        all.filter(|&(_, record)| record != Record::default())
    }

    /// The key, name and record of each general that was played, the best first.
    fn generals(&self) -> Vec<(&str, &str, Record)> {
        let all = self.catalog.generals.iter().zip(self.played.results.groups.iter().skip(TableContent::ROLES.len()));
        let played = all.filter(|&(_, &record)| record != Record::default());
        let mut generals: Vec<_> =
            played.map(|(general, &record)| (self.catalog.symbols.text(general.key), &*general.name, record)).collect();
        rank(&mut generals, |&(.., record)| record);
        generals
    }
}
