//! `affray new`.

use crate::console::Failure;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options) -> Result<(), Failure> {
    Err(Failure::Message("`new` is not built yet".into()))
}
