//! `affray compare`: plays two versions of a pack on the same seeds.

mod pairs;
mod verdict;

use std::path::{Path, PathBuf};

use affray::batch::Manner;
use affray::duel::Duel;
use affray::{Packs, RulesetName, TableContent, TwoSided, arena};

use self::pairs::{Pairs, Roll};
use self::verdict::Verdict;
use crate::console::{Failure, print_error, print_hint, print_result};
use crate::ruleset::{self, Terms};
use crate::sim::conclude;
use crate::sim::contest::Contested;
use crate::sim::crew::{self, Stop};
use crate::sim::plan::Plan;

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
    plan: Plan,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let load = |version: &Path| {
        let paths: Vec<_> = options.bases.iter().cloned().chain([version.into()]).collect();
        ruleset::choose(&paths, options.plan.ruleset)
    };
    let ((old, ruleset), (new, new_ruleset)) = (load(&options.old)?, load(&options.new)?);
    if ruleset != new_ruleset {
        let (old, new) = (options.old.display(), options.new.display());
        return Err(Failure::Usage(format!("{old} is for `{ruleset}`, but {new} is for `{new_ruleset}`")));
    }
    options.plan.check(ruleset)?;
    let date = |packs| ruleset::date(packs, ruleset, options.plan.game_version);
    let packs = [date(old)?, date(new)?];
    match ruleset {
        RulesetName::Duel => compare::<Duel>(options, &with_shared_decks::<Duel>(&options.plan, &packs)?, &packs),
        RulesetName::Arena => {
            compare::<arena::Rules>(options, &with_shared_decks::<arena::Rules>(&options.plan, &packs)?, &packs)
        }
        RulesetName::Table => compare::<TableContent>(options, &options.plan, &packs),
    }
}

/// Games can only be paired if both versions have their decks. Each version plays its own list of a deck.
fn with_shared_decks<R: TwoSided + Contested>(plan: &Plan, packs: &[Packs; 2]) -> Result<Plan, Failure> {
    let [old, new] =
        packs.each_ref().map(|packs| R::side_files(packs).iter().map(|file| file.stem()).collect::<Vec<_>>());
    let mut plan = plan.clone();
    if plan.setups.is_some() || !plan.decks.is_empty() || old == new {
        return Ok(plan);
    }
    let noun = Terms::of(R::RULESET).deck;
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

fn compare<R: Contested>(options: &Options, plan: &Plan, [old, new]: &[Packs; 2]) -> Result<(), Failure> {
    let contests = [R::contest(plan, old)?, R::contest(plan, new)?];
    let (batches, roll) = (
        contests.each_ref().map(|contest| contest.batch(plan)),
        Roll::of(contests.each_ref().map(|contest| &contest.field)),
    );
    let games = batches[0].games.min(batches[1].games);
    let (stop, bots) = (Stop::on_interrupt()?, plan.bots());
    let manner = Manner { bots: &bots, effort: plan.effort(), stop: Some(stop.flag()), ..Manner::default() };
    let add = |pairs: &mut Pairs, game| {
        let fixtures = batches.each_ref().map(|batch| batch.fixture(game));
        let play =
            |version: usize| contests[version].rules.play_as(fixtures[version].setup, fixtures[version].seed, &manner);
        if let Some((old, new)) = play(0).zip(play(1)) {
            pairs.add(&roll, &fixtures, &[old.result, new.result]);
        }
    };
    let empty = || Pairs::new(&roll, batches.each_ref().map(|batch| batch.no_results()));
    let (pairs, seconds) = crew::fold(plan, games, &stop, empty, add, Pairs::merge)?;

    let verdict = Verdict::new(plan, R::RULESET, &roll, &pairs, games, seconds);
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
