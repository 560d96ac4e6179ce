//! `affray compare`: plays two versions of a pack on the same seeds.

mod pairs;
mod verdict;

use std::path::{Path, PathBuf};

use affray::any::Engine;
use affray::simulation::{Plan, Simulation};

use self::pairs::{Pairs, Roll};
use self::verdict::Verdict;
use crate::console::{Failure, print_error, print_hint, print_result};
use crate::sim::conclude;
use crate::sim::crew::{self, Stop};
use crate::sim::plan::PlanOptions;

const VERSIONS: [&str; 2] = ["old", "new"];

#[derive(clap::Args)]
pub struct Options {
    /// The pack as it was: a folder, a .gts file or a FreeKill package
    old: PathBuf,
    /// The pack as it is now
    new: PathBuf,
    /// A pack to lay both versions over; repeatable
    #[arg(long = "pack", value_name = "PACK")]
    bases: Vec<PathBuf>,
    #[command(flatten)]
    plan: PlanOptions,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let load = |version: &Path| {
        let paths: Vec<_> = options.bases.iter().cloned().chain([version.into()]).collect();
        options.plan.load(&paths)
    };
    let engines = [load(&options.old)?, load(&options.new)?];
    let [ruleset, new_ruleset] = engines.each_ref().map(Engine::ruleset);
    if ruleset != new_ruleset {
        let (old, new) = (options.old.display(), options.new.display());
        return Err(Failure::Usage(format!("{old} is for `{ruleset}`, but {new} is for `{new_ruleset}`")));
    }
    let plan = with_shared_decks(options.plan.plan(), &engines)?;
    compare(options, &[Simulation::new(&engines[0], plan.clone())?, Simulation::new(&engines[1], plan)?])
}

/// Games can only be paired if both versions have their decks. Each version plays its own list of a deck.
fn with_shared_decks(mut plan: Plan, engines: &[Engine; 2]) -> Result<Plan, Failure> {
    let [old, new] =
        engines.each_ref().map(|engine| engine.side_files().iter().map(|file| file.stem()).collect::<Vec<_>>());
    if plan.setups.is_some() || !plan.decks.is_empty() || old == new {
        return Ok(plan);
    }
    let noun = engines[0].ruleset().terms().deck;
    let (shared, gone): (Vec<&str>, Vec<&str>) = old.iter().partition(|stem| new.contains(stem));
    if shared.is_empty() {
        let advice = "name some with --deck, or lay both over a --pack that has some";
        return Err(Failure::Usage(format!("the two versions have no {noun} file in common; {advice}")));
    }
    for stem in gone.iter().chain(new.iter().filter(|stem| !old.contains(stem))) {
        print_hint(&format!("the {noun} `{stem}` is left out, because only one version has it"));
    }
    plan.decks = shared.into_iter().map(PathBuf::from).collect();
    Ok(plan)
}

fn compare(options: &Options, versions: &[Simulation; 2]) -> Result<(), Failure> {
    let (roll, games) =
        (Roll::of(versions.each_ref().map(Simulation::field)), versions[0].games().min(versions[1].games()));
    let stop = Stop::on_interrupt()?;
    let add = |pairs: &mut Pairs, game| {
        if let [Some(old), Some(new)] = versions.each_ref().map(|each| each.play_game(game, false, Some(stop.flag()))) {
            pairs.add(&roll, &versions.each_ref().map(|each| each.fixture(game)), &[old.result, new.result]);
        }
    };
    let empty = || Pairs::new(&roll, versions.each_ref().map(Simulation::no_results));
    let (pairs, seconds) = crew::fold(&versions[0], games, &stop, empty, add, Pairs::merge)?;

    let verdict = Verdict::new(&versions[1], &roll, &pairs, games, seconds);
    print_result(&if options.json { verdict.to_json() } else { verdict.to_text() })?;
    for (version, results) in VERSIONS.into_iter().zip(&pairs.results) {
        for failed in &results.failures {
            print_error(&format!(
                "game {} of the {version} version (seed {}): {}",
                failed.game, failed.seed, failed.message
            ));
        }
    }
    conclude(pairs.played(), games, pairs.results.iter().map(|results| results.total().errors).sum())
}
