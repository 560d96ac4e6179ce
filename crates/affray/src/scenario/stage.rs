//! What a ruleset supplies so that tests can drive it.

use std::sync::Arc;

use affray_core::rolls::Roll;
use affray_core::{Flow, Report, Span};
use affray_gts::{Args, Attribute, Caption, FunctionId, Glossary, Reader, Value, Vocabulary};

use super::datum::{Datum, Thing};
use super::names::Names;
use super::run::Run;
use crate::{LoadError, Packs, Playable};

/// A word of a test's code.
pub(super) type Native<S> = fn(&mut Run<'_, S>, &Args) -> Flow<Value>;

/// The attributes of a block that describes a `T`.
pub(super) type Attributes<S, T> = &'static [Attribute<Draft<T>, Native<S>>];

/// Compiled content.
pub(super) trait Loaded: Sized {
    fn load(packs: &Packs) -> Result<Self, LoadError>;
    fn problems(&self) -> &Report;
    fn captions(&self) -> &Glossary;
}

impl<P: Playable> Loaded for P {
    fn load(packs: &Packs) -> Result<Self, LoadError> {
        Self::from_packs(packs)
    }

    fn problems(&self) -> &Report {
        self.warnings()
    }

    fn captions(&self) -> &Glossary {
        self.glossary()
    }
}

/// A game that a test drives.
pub(super) trait Stage: Sized + 'static {
    type Rules: Loaded;
    /// What a test's attributes describe.
    type Position: Default;

    /// The attributes of a test that describe its position.
    const POSITION: Attributes<Self, Test<Self>>;
    /// As the ruleset's own provider has it, so that an imported name has the same id in a test.
    const FIRST_ALLOTTED_ID: Option<u32> = None;
    /// What a die shows unless the test says otherwise.
    const USUAL_FACE: Option<usize> = None;

    fn compile(packs: &Packs) -> Result<Self::Rules, LoadError> {
        Self::Rules::load(packs)
    }

    /// Whatever a test may name.
    fn captions(rules: &Self::Rules) -> Vec<Caption> {
        rules.captions().iter().cloned().collect()
    }

    /// Adds the ruleset's classes and shortcuts, and the type `Roll`, to the words that all tests have.
    fn declare(vocabulary: &mut Vocabulary<Native<Self>>);

    /// Starts a game at a position.
    fn open(rules: &Arc<Self::Rules>, names: &Names, position: &Self::Position, seed: u64) -> Flow<Self>;

    /// Reads a value of the type `Roll`.
    fn roll(written: &Datum) -> Option<Roll> {
        match *written {
            Datum::Truth(happens) => Some(Roll::Chance(happens)),
            _ => written.position().map(Roll::Pick),
        }
    }

    /// What a value of one of the ruleset's classes stands for.
    fn describe(&self, handle: Value) -> Flow<Thing>;

    /// All that is on a holder, or in its hand.
    fn holdings(&self, holder: Value) -> Flow<Vec<Thing>>;
}

/// One `define test`.
pub(super) struct Test<S: Stage> {
    pub title: String,
    pub span: Span,
    pub seed: u64,
    pub position: S::Position,
    pub body: Option<FunctionId>,
}

/// Something that a block's attributes are filling in, and the names that they may use.
pub(super) struct Draft<T> {
    pub names: Names,
    pub it: T,
}

impl<T> Draft<T> {
    /// Reads the block of the attribute at hand into `it`.
    pub fn nest<S: Stage, U>(&self, reader: &mut Reader<'_, '_, Native<S>>, table: Attributes<S, U>, it: U) -> U {
        let mut draft = Draft { names: self.names.clone(), it };
        reader.block(&[table], &mut draft);
        draft.it
    }

    /// The definition of one of these kinds that an attribute's value names.
    pub fn find<N: Copy>(&self, reader: &mut Reader<'_, '_, N>, kinds: &[&str], name: Value) -> Flow<Thing> {
        self.names.find(kinds, &Datum::plain(reader.heap(), name)?)
    }

    /// The same for each item of a list.
    pub fn find_all<N: Copy>(&self, reader: &mut Reader<'_, '_, N>, kinds: &[&str], names: Value) -> Flow<Vec<Thing>> {
        reader.items(names)?.into_iter().map(|name| self.find(reader, kinds, name)).collect()
    }
}
