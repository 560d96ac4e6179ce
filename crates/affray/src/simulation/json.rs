//! The report for programs.

use affray_sim::{DistinctError, Record};
use serde_json::{Value, json};

use super::{Report, Row, Sort};
use crate::RulesetName;

impl Report<'_> {
    /// The object that `affray sim --json` prints.
    pub fn to_json(&self) -> Value {
        whole(self)
    }
}

fn whole(report: &Report<'_>) -> Value {
    let (results, total) = (report.results, &report.total);
    let ranked = |sort| report.ranking(sort).into_iter().map(|(_, row)| rated(row)).collect::<Value>();
    let mut json = json!({
        "games": total.games, "decisions": total.decisions, "wins": total.wins, "draws": total.draws,
        "errors": total.errors, "checksum": report.checksum(), "seed": report.simulation.plan.seed,
        "seconds": report.seconds, "interrupted": report.is_interrupted(),
        "imaginedDecisions": results.imagined_decisions, "bots": ranked(Sort::Bot), "failures": results.failures,
    });
    let details: &[Sort] = match report.ruleset() {
        RulesetName::Duel => &[Sort::Character, Sort::Card, Sort::Skill],
        RulesetName::Arena => &[Sort::Fighter, Sort::Skill],
        RulesetName::Table => &[Sort::Card, Sort::Skill],
    };
    for &sort in details.iter().filter(|_| report.simulation.plan.details) {
        json[format!("{}s", sort.noun())] = ranked(sort);
    }
    if report.ruleset() == RulesetName::Table {
        (json["roles"], json["generals"]) = (ranked(Sort::Role), generals(report));
        json["distinctErrors"] = results.errors().into_iter().map(|error| distinct(report, error)).collect();
    } else {
        let schedule = &report.simulation.field().schedule;
        json["decks"] = report.rows[..schedule.decks.len()].iter().map(rated).collect();
        let matchups = schedule.pairings.iter().zip(&results.matchups);
        json["matchups"] = matchups.map(|(decks, tally)| with(json!(tally), "decks", json!(decks))).collect();
    }
    json
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn record(name: &str, Record { rate, draws }: Record) -> Value {
    json!({
        "name": name, "wins": rate.wins, "losses": rate.losses, "draws": draws,
        "rate": rate.share(), "interval": rate.interval(),
    })
}

fn rated(Row { entrant, record: own, uses }: &Row) -> Value {
    let mut json = record(&entrant.name, *own);
    if !matches!(entrant.sort, Sort::Bot | Sort::Role | Sort::Deck | Sort::Team) {
        json["key"] = json!(entrant.key);
    }
    uses.iter().for_each(|uses| json["uses"] = json!(uses));
    json
}

fn generals(report: &Report<'_>) -> Value {
    let roles = report.ranking(Sort::Role);
    let general = |(general, row)| {
        let names = roles.iter().map(|(_, role)| &role.entrant.key);
        match report.simulation.plan.details {
            true => with(rated(row), "roles", names.map(|role| record(role, report.in_role(general, role))).collect()),
            false => rated(row),
        }
    };
    report.ranking(Sort::General).into_iter().map(general).collect()
}

fn distinct(report: &Report<'_>, DistinctError { first, games }: &DistinctError) -> Value {
    let command = report.simulation.command_for(first);
    json!({ "message": first.message, "games": games, "seed": first.seed, "command": command })
}
