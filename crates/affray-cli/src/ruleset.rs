//! The options that choose the rules.

use affray::RulesetName;
use affray::duel::GameVersion;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, clap::Args)]
pub struct Choice {
    /// The rules to play by [default: what the packs' affray.toml says, table for Lua, or else duel]
    #[arg(long, value_parser = parser())]
    pub ruleset: Option<RulesetName>,
    /// In a duel, the definitions and rules of an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    pub game_version: Option<GameVersion>,
}

/// Reads the value of `--ruleset`.
pub fn parser() -> impl TypedValueParser<Value = RulesetName> {
    PossibleValuesParser::new(RulesetName::ALL.map(RulesetName::as_str))
        .map(|name| RulesetName::find(&name).expect("only rulesets' names are possible"))
}
