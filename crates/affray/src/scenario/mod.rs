//! Scenario tests: `*.test.gts` files beside the content, which set up a position, act, and expect.
//!
//! ```
//! use affray::scenario::Suite;
//! use affray::{Packs, RulesetName};
//!
//! let suite = Suite::compile(&Packs::starter(), RulesetName::Duel)?;
//! for (index, name) in suite.names().iter().enumerate() {
//!     suite.run(index).unwrap_or_else(|failure| panic!("{name}\n{failure}"));
//! }
//! # Ok::<(), affray::LoadError>(())
//! ```
//!
//! Tests are compiled apart from the content, with a vocabulary of their own, and drive a game from outside. Whatever
//! depends on the ruleset is behind the trait `Stage`.

mod answers;
mod arena;
mod datum;
mod duel;
mod failure;
mod kit;
mod log;
mod names;
mod provider;
mod run;
mod stage;
mod table;
mod words;

use std::sync::Arc;

use affray_core::{Report, Severity};
use affray_gts::{Compiled, Program};

pub use self::failure::{Mismatch, TestFailure};
pub use self::log::Action;
use self::names::Names;
use self::provider::Tests;
use self::stage::{Loaded, Native, Stage, Test};
use crate::{LoadError, Packs, RulesetName};

/// The scenario tests of some packs, compiled together with the content.
pub struct Suite {
    names: Vec<String>,
    warnings: Report,
    tests: Box<dyn Runnable>,
}

impl Suite {
    /// Compiles the packs and their tests.
    ///
    /// # Errors
    /// If the content or a test has an error, or the packs are for another ruleset.
    pub fn compile(packs: &Packs, ruleset: RulesetName) -> Result<Self, LoadError> {
        match ruleset {
            RulesetName::Duel => Self::compile_for::<duel::DuelStage>(packs),
            RulesetName::Arena => Self::compile_for::<arena::ArenaStage>(packs),
            RulesetName::Table => Self::compile_for::<table::TableStage>(packs),
        }
    }

    /// The same for a [game of your own](crate::kit).
    ///
    /// # Errors
    /// If the content or a test has an error.
    pub fn compile_own<G: crate::kit::Game>(packs: &Packs) -> Result<Self, LoadError> {
        Self::compile_for::<kit::KitStage<G>>(packs)
    }

    /// The words of a ruleset's tests, for editors and manuals.
    pub fn dialect(ruleset: RulesetName) -> affray_gts::Dialect {
        match ruleset {
            RulesetName::Duel => affray_gts::Dialect::of::<Tests<duel::DuelStage>>(),
            RulesetName::Arena => affray_gts::Dialect::of::<Tests<arena::ArenaStage>>(),
            RulesetName::Table => affray_gts::Dialect::of::<Tests<table::TableStage>>(),
        }
    }

    fn compile_for<S: Stage>(packs: &Packs) -> Result<Self, LoadError> {
        let rules = Arc::new(S::compile(packs)?);
        let mut provider = Tests::<S>::new(Names::new(S::captions(&rules)));
        let Compiled { program, report } = affray_gts::compile(&mut provider, &packs.code_with_tests());
        if report.count(Severity::Error) > 0 {
            return Err(report.into());
        }
        let Tests { names, tests } = provider;
        let full_name = |test: &Test<S>| format!("{}: {}", report.sources[test.span.file as usize].path, test.title);
        Ok(Self {
            names: tests.iter().map(full_name).collect(),
            warnings: rules.problems().clone(),
            tests: Box::new(Ready { rules, names, program, tests, report }),
        })
    }

    /// The name of each test, which is its file and its title.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The problems that did not stop the content from compiling.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// Runs the test at a position among the [names](Self::names), in a game of its own.
    ///
    /// # Errors
    /// If the test fails.
    ///
    /// # Panics
    /// If there is no such test.
    pub fn run(&self, index: usize) -> Result<(), Box<TestFailure>> {
        self.tests.run(index)
    }
}

impl std::fmt::Debug for Suite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Suite").field("names", &self.names).finish_non_exhaustive()
    }
}

/// Hides which ruleset a suite is for.
trait Runnable {
    fn run(&self, index: usize) -> Result<(), Box<TestFailure>>;
}

/// Compiled tests, and what they run against.
struct Ready<S: Stage> {
    rules: Arc<S::Rules>,
    names: Names,
    program: Program<Native<S>>,
    tests: Vec<Test<S>>,
    report: Report,
}

impl<S: Stage> Runnable for Ready<S> {
    fn run(&self, index: usize) -> Result<(), Box<TestFailure>> {
        run::run_test(self, &self.tests[index])
    }
}
