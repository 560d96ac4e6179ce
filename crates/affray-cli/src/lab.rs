//! `affray lab`: the workbench in the browser.

use std::path::PathBuf;

use affray_lab::Lab;

use crate::console::{Failure, print_hint, print_result};
use crate::ruleset;

#[derive(clap::Args)]
pub struct Options {
    /// A folder, .gts file or FreeKill package to watch [default: the starter pack of every ruleset]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    rules: ruleset::Choice,
    /// The port to listen on, for this machine alone; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 4747)]
    port: u16,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(Options { packs, rules, port, no_open }: Options) -> Result<(), Failure> {
    let ruleset::Choice { ruleset, game_version } = rules;
    let lab = Lab::start(affray_lab::Options { packs, ruleset, game_version, port })?;
    print_result(&format!("The lab is at {} (Ctrl-C stops it)", lab.url()))?;
    if !no_open && let Err(error) = open::that_detached(lab.url()) {
        print_hint(&format!("no browser could be opened, so go there by hand: {error}"));
    }
    lab.wait();
    Ok(())
}
