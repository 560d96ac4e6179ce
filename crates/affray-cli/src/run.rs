//! `affray run`: a Lua script against the arena.

use std::path::PathBuf;
use std::sync::Arc;

use affray::Packs;
use affray::arena::script::Module;
use affray::lua::{Error, MEMORY_LIMIT, Machine};

use crate::console::{Failure, forgive_closed_pipe, print_report};

#[derive(clap::Args)]
pub struct Options {
    /// The script
    #[arg(value_name = "FILE.lua")]
    script: PathBuf,
    /// A pack of arena content for the script's runtimes; repeat it to lay one over another [default: no content]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let script = affray::read_script(&options.script)?;
    let rules = Packs::read(&options.packs)?.compile_arena()?;
    print_report(rules.warnings());
    let machine = Machine::new(Module::new(Arc::new(rules)), MEMORY_LIMIT, std::io::stdout());
    match machine.and_then(|machine| machine.run(&script.path, &script.text)) {
        Ok(()) => Ok(()),
        Err(Error::Output(error)) => forgive_closed_pipe(error),
        Err(error) => Err(Failure::Message(error.to_string())),
    }
}
