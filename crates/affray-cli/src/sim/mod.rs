//! `affray sim`: plays a batch of games.

pub mod crew;
pub mod figures;
mod output;
pub mod plan;
mod recorder;
mod report;

use std::path::PathBuf;

use affray::RulesetName;
use affray::sim::{DistinctError, Results};
use affray::simulation::{Plan, Simulation};

use self::crew::Stop;
use self::output::Output;
use self::plan::PlanOptions;
use self::recorder::Recorder;
use crate::console::{Failure, counted, print_error, print_hint};

#[derive(clap::Args)]
pub struct Options {
    /// A folder, .gts file or FreeKill package; repeat it to lay one pack over another [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    plan: PlanOptions,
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
    options.output.check()?;
    let plan =
        Plan { list_options: options.list_options, details: options.output.is_detailed(), ..options.plan.plan() };
    let simulation = Simulation::new(&options.plan.load(&options.packs)?, plan)?;
    let (results, seconds) = play(options, &simulation)?;
    let report = simulation.report(&results, seconds);
    options.output.deliver(&report)?;
    if report.ruleset() == RulesetName::Table {
        for DistinctError { first, games } in results.errors() {
            print_error(&first.message);
            let (games, command) = (counted(*games, "game"), simulation.command_for(first).unwrap_or_default());
            print_hint(&format!("in {games}, first with seed {}: {command}", first.seed));
        }
    } else {
        for failed in &results.failures {
            let matchup = simulation.field().schedule.describe(failed.matchup);
            print_error(&format!("game {} ({matchup}, seed {}): {}", failed.game, failed.seed, failed.message));
        }
    }
    conclude(report.total.games, simulation.games(), report.total.errors)
}

fn play(options: &Options, simulation: &Simulation) -> Result<(Results, f64), Failure> {
    let recorder = options.record.as_deref().map(Recorder::open).transpose()?;
    let stop = Stop::on_interrupt()?;
    let add = |results: &mut Results, game| {
        let Some(played) = simulation.play_game(game, recorder.is_some(), Some(stop.flag())) else { return };
        results.add(&simulation.fixture(game), &played.result);
        if let Some((recorder, recording)) = recorder.as_ref().zip(played.recording) {
            recorder.write(game, &recording, &stop);
        }
    };
    let played = crew::fold(simulation, simulation.games(), &stop, || simulation.no_results(), add, Results::merge)?;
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
