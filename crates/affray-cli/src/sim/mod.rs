//! `affray sim`: plays a batch of games.

pub mod contest;
pub mod crew;
pub mod figures;
mod output;
pub mod plan;
mod recorder;
mod report;
mod reproduce;
mod schedule;
mod table;

use std::path::PathBuf;

use affray::batch::Manner;
use affray::duel::Duel;
use affray::sim::{DistinctError, Results};
use affray::{Packs, RulesetName, TableContent, arena};

use self::contest::{Contest, Contested};
use self::crew::Stop;
use self::output::Output;
use self::plan::Plan;
use self::recorder::Recorder;
use self::report::Report;
use crate::console::{Failure, counted, print_error, print_hint};
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, .gts file or FreeKill package; repeat it to lay one pack over another [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    plan: Plan,
    /// List and price every option at every decision, as a bot that compares them would
    #[arg(long)]
    list_options: bool,
    /// Write each game to a file in this folder, for `affray replay`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let (packs, ruleset) = ruleset::choose(&options.packs, options.plan.ruleset)?;
    let packs = ruleset::date(packs, ruleset, options.plan.game_version)?;
    options.plan.check(ruleset)?;
    options.output.check()?;
    match ruleset {
        RulesetName::Duel => simulate::<Duel>(options, &packs),
        RulesetName::Arena => simulate::<arena::Rules>(options, &packs),
        RulesetName::Table => simulate::<TableContent>(options, &packs),
    }
}

fn simulate<R: Contested>(options: &Options, packs: &Packs) -> Result<(), Failure> {
    let contest = R::contest(&options.plan, packs)?;
    let (results, seconds) = play(options, packs, &contest)?;
    let report = Report::new(options, &contest, &results, seconds);
    options.output.deliver(&report)?;
    if R::RULESET == RulesetName::Table {
        for DistinctError { first, games } in results.errors() {
            print_error(&first.message);
            let (games, command) = (counted(*games, "game"), reproduce::command_for(options, contest.seats, first));
            print_hint(&format!("in {games}, first with seed {}: {command}", first.seed));
        }
    } else {
        for failed in &results.failures {
            let matchup = contest.field.schedule.describe(failed.matchup);
            print_error(&format!("game {} ({matchup}, seed {}): {}", failed.game, failed.seed, failed.message));
        }
    }
    conclude(report.total.games, report.planned_games, report.total.errors)
}

fn play<R: Contested>(options: &Options, packs: &Packs, contest: &Contest<R>) -> Result<(Results, f64), Failure> {
    let (plan, batch) = (&options.plan, contest.batch(&options.plan));
    let open = |folder| Recorder::open(folder, R::RULESET, packs, options, contest.seats);
    let recorder = options.record.as_deref().map(open).transpose()?;
    let (stop, bots) = (Stop::on_interrupt()?, plan.bots());
    let manner = Manner {
        bots: &bots,
        effort: plan.effort(),
        lists_options: options.list_options,
        counts_uses: options.output.is_detailed(),
        record: recorder.as_ref().map(Recorder::content),
        stop: Some(stop.flag()),
    };
    let add = |results: &mut Results, game| {
        let fixture = batch.fixture(game);
        let Some(played) = contest.rules.play_as(fixture.setup, fixture.seed, &manner) else { return };
        results.add(&fixture, &played.result);
        if let Some((recorder, recording)) = recorder.as_ref().zip(played.recording) {
            recorder.write(game, recording, &stop);
        }
    };
    let played = crew::fold(plan, batch.games, &stop, || batch.no_results(), add, Results::merge)?;
    recorder.map_or(Ok(()), Recorder::close).map(|()| played)
}

/// How a batch ends, once its results are out.
pub fn conclude(played: u64, games: u64, errors: u64) -> Result<(), Failure> {
    if played < games {
        Err(Failure::Interrupted { played, games })
    } else if errors > 0 {
        Err(Failure::Message(format!("{} ended in an error", counted(errors, "game"))))
    } else {
        Ok(())
    }
}
