//! `affray lsp`.

use crate::console::Failure;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options) -> Result<(), Failure> {
    Err(Failure::Message("`lsp` is not built yet".into()))
}
