//! `define test`, as the compiler knows it.

use affray_core::{Diagnostic, Symbol};
use affray_gts::{Attribute, Provider, Reader, Value, Vocabulary, attributes};

use super::names::Names;
use super::stage::{Attributes, Draft, Native, Stage, Test};
use crate::packs::is_test;

/// Gathers tests.
pub(super) struct Tests<S: Stage> {
    pub names: Names,
    pub tests: Vec<Test<S>>,
}

impl<S: Stage> Tests<S> {
    const COMMON: Attributes<S, Test<S>> = attributes! {
        /// Starts the generator for the rolls that the test does not script. The default is 1.
        "seed(seed: number)" => |_, test, seed: u32| test.it.seed = seed.into();
        /// What the test does and expects.
        "~action(body: Code)" => |reader, test, body: Value| test.it.body = Some(reader.function(body)?);
    };

    pub fn new(names: Names) -> Self {
        Self { names, tests: Vec::new() }
    }

    fn read(&mut self, reader: &mut Reader<'_, '_, Native<S>>, title: Symbol) {
        let (title, span, problems) = (reader.text(title).to_owned(), reader.span(), reader.problems());
        let test = Test { title, span, seed: 1, position: S::Position::default(), body: None };
        let mut draft = Draft { names: self.names.clone(), it: test };
        reader.block(&[Self::COMMON, S::POSITION], &mut draft);
        let test = draft.it;
        if test.body.is_none() && reader.problems() == problems {
            let idle = Diagnostic::error(span, "this test does nothing");
            reader.report(idle.help("end its block with statements, such as `:expect(actual).toBe(expected);`"));
        }
        let mut neighbours = self.tests.iter().rev().take_while(|other| other.span.file == span.file);
        if neighbours.any(|other| other.title == test.title) {
            reader.report(Diagnostic::error(span, "another test in this file has this title"));
        }
        self.tests.push(test);
    }
}

/// An editor reads tests while the content may not compile, and so takes every name on trust.
impl<S: Stage> Default for Tests<S> {
    fn default() -> Self {
        Self::new(Names::new(Vec::new()))
    }
}

impl<S: Stage> Provider for Tests<S> {
    type Native = Native<S>;

    const MODULES: &[&str] = &["affray/test"];
    const FIRST_ALLOTTED_ID: Option<u32> = S::FIRST_ALLOTTED_ID;

    const KINDS: &[Attribute<Self, Native<S>>] = attributes! {
        /// A position, and then what happens in it.
        "test(title: string)" => |reader, tests, title: Symbol| tests.read(reader, title);
    };

    fn vocabulary() -> Vocabulary<Native<S>> {
        super::words::vocabulary()
    }

    fn bound_value(_: &str, number: f64) -> Option<f64> {
        Some(number)
    }

    fn compiles(path: &str) -> bool {
        is_test(path)
    }
}
