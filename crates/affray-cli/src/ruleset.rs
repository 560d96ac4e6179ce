//! Reads the value of `--ruleset`.

use affray::RulesetName;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn parser() -> impl TypedValueParser<Value = RulesetName> {
    PossibleValuesParser::new(RulesetName::ALL.map(RulesetName::as_str))
        .map(|name| RulesetName::find(&name).expect("only rulesets' names are possible"))
}
