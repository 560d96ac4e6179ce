//! `affray._native`: the Rust library as Python classes. `affray/_native.pyi` documents them.

mod arena;
mod battle;
mod convert;
mod engine;
mod env;
mod errors;
mod simulation;

// The same as the command's, for the same speed.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// An arena relies on the global interpreter lock.
#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arena::Arena,
        battle::Battle,
        engine::Engine,
        env::{Batch, Environment, Episode},
        simulation::Simulation,
    };

    #[pymodule_export]
    const ACTIONS: usize = affray::env::ACTIONS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> PyResult<u8> {
        let code = py.detach(|| affray_cli::run(words));
        // Only a Rust program flushes as it exits.
        Ok(std::io::stdout().flush().map(|()| code)?)
    }
}
