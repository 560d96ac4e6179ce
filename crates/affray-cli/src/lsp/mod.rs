//! `affray lsp`: serves an editor.

use affray::RulesetName;

use crate::console::Failure;
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// The rules of packs whose affray.toml names none [default: duel]
    #[arg(long, value_parser = ruleset::parser())]
    ruleset: Option<RulesetName>,
    /// Some editors pass this. Standard input and output are the only transport
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    affray_lsp::serve(options.ruleset.unwrap_or_default()).map_err(|error| Failure::Message(error.to_string()))
}
