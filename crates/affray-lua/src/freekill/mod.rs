//! Runs FreeKill packages, of either generation of its API, at a [`Table`].
//!
//! The game's state stays in Rust. Each thread loads the packages into a Lua machine of its own, and skills see the
//! state through proxies that last for one step, so a battle forks and replays as any other does.

mod analysis;
mod bridge;
mod files;
mod host;
mod machine;
mod natives;
mod register;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use affray_core::{Location, Stop, printable};
use affray_table::{Catalog, Table};
use bridge::Native;
pub use bridge::{INSTRUCTION_LIMIT, MEMORY_LIMIT};
use files::Library;
use host::Host;
use machine::{Machine, Recipe};

/// Something that is wrong with a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Where, if that is known.
    pub location: Option<Location>,
    /// What.
    pub message: String,
}

impl Problem {
    fn new(message: impl Into<String>) -> Self {
        Self { location: None, message: message.into() }
    }
}

impl From<Stop> for Problem {
    fn from(mut stop: Stop) -> Self {
        let is_unwinding = stop.is_unwinding();
        match stop.fault_mut() {
            Some(fault) => Self { location: fault.location.take(), message: std::mem::take(&mut fault.message) },
            None if is_unwinding => Self::new("an event was broken off, but none was under way"),
            None => Self::new("the game ended"),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Problem {}

/// The folders of some packages.
pub struct Packages(Library);

impl Packages {
    /// Finds packages. They load in this order, and may read those in the folders beside them.
    ///
    /// # Errors
    /// If one is no folder of Lua files.
    pub fn open(folders: &[PathBuf]) -> Result<Self, Problem> {
        let resolve = |shown: &PathBuf| match shown.canonicalize() {
            Ok(real) => Ok((shown.clone(), real)),
            Err(error) => Err(Problem::new(format!("cannot read {}: {error}", shown.display()))),
        };
        Self::open_as(folders.iter().map(resolve).collect::<Result<Vec<_>, _>>()?)
    }

    /// Like [`Self::open`], given for each the path that messages use and then its canonical one.
    ///
    /// # Errors
    /// The same.
    pub fn open_as(folders: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> Result<Self, Problem> {
        Library::open(folders).map(Self)
    }

    /// Runs the packages, and lays what they define over a catalog. The thread needs a stack of some megabytes.
    ///
    /// # Errors
    /// With the first error that a package raises.
    pub fn load(self, catalog: Catalog, with_tests: bool) -> Result<Loaded, Problem> {
        let recipe = Arc::new(Recipe { library: Mutex::new(self.0), base: catalog.clone(), with_tests });
        let (machine, mut catalog) = (Machine::start(&recipe, true)?, catalog);
        let generals = machine.register(&mut catalog)?;
        let host = Arc::new(Host { recipe });
        let table = Arc::new(catalog.link(Some(host.clone())).map_err(Problem::new)?);
        machine.seal(&table)?;
        let test_names = machine.test_names()?;
        host.keep(machine);
        Ok(Loaded { table, generals, host, test_names })
    }
}

/// Packages that have been loaded.
pub struct Loaded {
    /// The rules, with their content.
    pub table: Arc<Table>,
    /// The positions in its catalog of the generals that the packages define.
    pub generals: Vec<usize>,
    host: Arc<Host>,
    test_names: Vec<String>,
}

impl Loaded {
    /// The canonical paths of the packages that were named, and of those beside them that they have read.
    pub fn folders(&self) -> Vec<PathBuf> {
        let library = self.host.recipe.library.lock().unwrap_or_else(PoisonError::into_inner);
        library.folders.iter().map(|folder| folder.real.clone()).collect()
    }

    /// The names of the packages' tests, if they were loaded with them.
    pub fn test_names(&self) -> &[String] {
        &self.test_names
    }

    /// Runs the test at a position of [`Self::test_names`], in a new room.
    ///
    /// # Errors
    /// With where and why it failed.
    pub fn run_test(&self, index: usize) -> Result<(), String> {
        let (result, _) = self.table.rehearse(false, |game| self.host.run_test(game, index));
        result.map_err(|stop| Problem::from(stop).to_string())
    }

    /// The text that was loaded from a file of the named packages, by its path as locations give it.
    pub fn text_of(&self, path: &str) -> Option<String> {
        let library = self.host.recipe.library.lock().ok()?;
        library.files.get(path).filter(|file| file.package < library.named).map(|file| file.text.clone())
    }

    /// Every use, in the named packages' files, of a member of the API that does not exist.
    pub fn unknown_members(&self) -> Vec<Problem> {
        let find = |machine: &Machine| machine.unknown_members(&self.host.recipe);
        self.host.with_idle_machine(&self.table, find).unwrap_or_else(|problem| vec![problem])
    }
}
