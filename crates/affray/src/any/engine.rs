//! Packs, compiled for whichever ruleset they are for.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use affray_core::Report;
use affray_duel::{Duel, GameVersion};
use affray_gts::Glossary;
use affray_sim::STACK_BYTES;
use tempfile::TempDir;

use crate::save::Content;
use crate::{DeckFile, Error, Packs, Playable, RulesetName, TableContent, TwoSided};

/// Compiled content, with the packs that it came from. It never changes, and a clone shares it.
#[derive(Clone)]
pub struct Engine(Arc<Loaded>);

struct Loaded {
    packs: Packs,
    content: Content,
    compiled: Compiled,
    /// Where the packages of a [`Bundle`](super::Bundle) were put.
    _unpacked: Option<TempDir>,
}

/// The rules of one of the rulesets.
#[derive(Clone)]
pub enum Compiled {
    /// Those of `duel`.
    Duel(Arc<Duel>),
    /// Those of `arena`.
    Arena(Arc<affray_arena::Rules>),
    /// Those of `table`.
    Table(Arc<TableContent>),
}

/// Evaluates `$work` with `$rules` as the [`Playable`] content, whichever that is.
macro_rules! with_rules {
    ($compiled:expr, $rules:ident => $work:expr) => {
        match $compiled {
            Compiled::Duel($rules) => $work,
            Compiled::Arena($rules) => $work,
            Compiled::Table($rules) => $work,
        }
    };
}

impl Engine {
    /// Reads and compiles the packs at `paths`, or with none a starter pack. See [`Packs::choose`].
    ///
    /// # Errors
    /// If a file cannot be read, the content has an error, or the options do not fit it.
    pub fn load(
        paths: &[PathBuf],
        ruleset: Option<RulesetName>,
        game_version: Option<GameVersion>,
    ) -> Result<Self, Error> {
        let (packs, ruleset) = Packs::choose(paths, ruleset, game_version)?;
        Self::compile(packs, ruleset, paths)
    }

    /// Compiles packs that were read from `paths`, which is where saves will say that they are.
    ///
    /// # Errors
    /// If the content has an error, or is for another ruleset.
    pub fn compile(packs: Packs, ruleset: RulesetName, paths: &[PathBuf]) -> Result<Self, Error> {
        Self::compile_keeping(packs, ruleset, paths, None)
    }

    pub(super) fn compile_keeping(
        packs: Packs,
        ruleset: RulesetName,
        paths: &[PathBuf],
        unpacked: Option<TempDir>,
    ) -> Result<Self, Error> {
        let compiled = match ruleset {
            RulesetName::Duel => Compiled::Duel(packs.compile()?.into()),
            RulesetName::Arena => Compiled::Arena(packs.compile_arena()?.into()),
            RulesetName::Table => Compiled::Table(with_room(&packs, || packs.compile_table())?.into()),
        };
        let content = Content::of(ruleset, &packs, paths)?;
        Ok(Self(Arc::new(Loaded { packs, content, compiled, _unpacked: unpacked })))
    }

    /// The ruleset.
    pub fn ruleset(&self) -> RulesetName {
        match self.compiled() {
            Compiled::Duel(_) => RulesetName::Duel,
            Compiled::Arena(_) => RulesetName::Arena,
            Compiled::Table(_) => RulesetName::Table,
        }
    }

    /// The rules.
    pub fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }

    /// The text that was compiled, with the decks and teams.
    pub fn packs(&self) -> &Packs {
        &self.0.packs
    }

    /// The packs' files that describe a side: decks in a duel, teams in an arena, and none at a table.
    pub fn side_files(&self) -> &[DeckFile] {
        match self.compiled() {
            Compiled::Duel(_) => Duel::side_files(self.packs()),
            Compiled::Arena(_) => affray_arena::Rules::side_files(self.packs()),
            Compiled::Table(_) => &[],
        }
    }

    /// How saves describe this content.
    pub fn content(&self) -> &Content {
        &self.0.content
    }

    /// The problems that did not stop the content from compiling.
    pub fn warnings(&self) -> &Report {
        with_rules!(self.compiled(), rules => Playable::warnings(&**rules))
    }

    /// The names and texts that players read.
    pub fn glossary(&self) -> &Glossary {
        with_rules!(self.compiled(), rules => Playable::glossary(&**rules))
    }

    /// Runs content with enough stack, on a thread whose size somebody else chose. Where there is too little it maps
    /// more, which takes some microseconds.
    #[inline]
    pub(crate) fn with_room<T>(&self, work: impl FnOnce() -> T) -> T {
        with_room(&self.0.packs, work)
    }

    /// Whether this is a clone of `other`.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[inline]
fn with_room<T>(packs: &Packs, work: impl FnOnce() -> T) -> T {
    // GamingTS makes room for each of its handlers, and the rules nest a hundred deep between them. Lua makes none.
    let needed = if packs.package_list().is_empty() { 2 << 20 } else { STACK_BYTES / 2 };
    stacker::maybe_grow(needed, STACK_BYTES, work)
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(self.content()).finish()
    }
}
