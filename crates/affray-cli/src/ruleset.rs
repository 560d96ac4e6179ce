//! Which ruleset a command is about, and the words that it uses for it.

use std::path::PathBuf;

use affray::duel::GameVersion;
use affray::{Packs, RulesetName};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::console::Failure;

/// What a ruleset calls the things that every ruleset has.
#[derive(Clone, Copy)]
pub struct Terms {
    /// What one side brings.
    pub deck: &'static str,
    /// Where a side stands.
    pub seat: &'static str,
    /// What the length of a game is counted in.
    pub decision: &'static str,
}

impl Terms {
    pub fn of(ruleset: RulesetName) -> Self {
        match ruleset {
            RulesetName::Duel => Self { deck: "deck", seat: "seat", decision: "decision" },
            RulesetName::Arena => Self { deck: "team", seat: "side", decision: "frame" },
            RulesetName::Table => Self { deck: "general", seat: "seat", decision: "decision" },
        }
    }
}

/// Reads the value of `--ruleset`.
pub fn parser() -> impl TypedValueParser<Value = RulesetName> {
    PossibleValuesParser::new(RulesetName::ALL.map(RulesetName::as_str))
        .map(|name| RulesetName::find(&name).expect("only rulesets' names are possible"))
}

/// The packs at these paths, or a starter pack if there are none, and the ruleset that they or the flag name.
pub fn choose(paths: &[PathBuf], flag: Option<RulesetName>) -> Result<(Packs, RulesetName), Failure> {
    let packs = if paths.is_empty() { Packs::starter_of(flag.unwrap_or_default()) } else { Packs::read(paths)? };
    let ruleset = flag.or(packs.implied_ruleset()).unwrap_or_default();
    if let Some(package) = packs.packages().next().filter(|_| ruleset != RulesetName::Table) {
        let package = package.display();
        return Err(Failure::Usage(format!(
            "--ruleset is `{ruleset}`, but {package} is a FreeKill package, for `table`"
        )));
    }
    match packs.ruleset() {
        Some((named, manifest)) if named != ruleset => {
            Err(Failure::Usage(format!("--ruleset is `{ruleset}`, but {manifest} says that its pack is for `{named}`")))
        }
        _ => Ok((packs, ruleset)),
    }
}

/// The packs as of `--game-version`, which only a duel has.
pub fn date(packs: Packs, ruleset: RulesetName, version: Option<GameVersion>) -> Result<Packs, Failure> {
    if version.is_some() && ruleset != RulesetName::Duel {
        return Err(Failure::Usage(format!("--game-version is for `duel`, and the ruleset is `{ruleset}`")));
    }
    Ok(packs.as_of(version))
}
