//! One test as it runs.

use affray_core::rolls::{Roll, Script};
use affray_core::{Flow, Seat, Stop, Symbol, fail};
use affray_gts::{Args, Heap, Host, Program, Value};

use super::answers::Answers;
use super::datum::{Datum, Thing};
use super::log::Log;
use super::names::Names;
use super::stage::{Native, Stage, Test};
use super::words::ENTITY;
use super::{Mismatch, Ready, TestFailure};

/// What an action takes from a test's budget of work, so that an endless loop of them ends soon.
const ACTION_WORK: usize = 1000;

/// The host of a test's code.
pub(super) struct Run<'r, S: Stage> {
    program: &'r Program<Native<S>>,
    pub heap: Heap,
    pub names: &'r Names,
    pub stage: S,
    pub answers: Answers,
    pub rolls: Script,
    /// The scripted rolls, and how the test wrote each.
    pub written_rolls: Vec<(Roll, Datum)>,
    pub log: Log,
    /// What the values of the class `Entity` stand for.
    entities: Vec<Thing>,
    /// How many `:expect`s have had no matcher called on them.
    pub open_expectations: usize,
    mismatch: Option<Mismatch>,
}

impl<'r, S: Stage> Host<'r> for Run<'r, S> {
    type Native = Native<S>;

    fn program(&self) -> &'r Program<Native<S>> {
        self.program
    }

    fn heap(&mut self) -> &mut Heap {
        &mut self.heap
    }

    fn native(&mut self, native: Native<S>, args: &Args) -> Flow<Value> {
        native(self, args)
    }
}

pub(super) fn run_test<S: Stage>(ready: &Ready<S>, test: &Test<S>) -> Result<(), Box<TestFailure>> {
    let Ready { rules, names, program, report, .. } = ready;
    let failure = |mut stop: Stop, mismatch, actions| {
        let (message, location) = stop.fault_mut().map(|fault| (fault.message.clone(), fault.location.take())).unzip();
        let location = location.flatten().unwrap_or_else(|| report.locate(test.span));
        let source = report.sources.iter().find(|source| source.path == location.path);
        let line = source.and_then(|source| source.text.lines().nth(location.line - 1)).unwrap_or_default().into();
        Box::new(TestFailure { message: message.unwrap_or_default(), location, line, mismatch, actions })
    };
    let rolls = Script::begin(S::USUAL_FACE);
    let stage = S::open(rules, names, &test.position, test.seed).map_err(|stop| failure(stop, None, Vec::new()))?;
    let mut run = Run {
        program,
        heap: Heap::clone(program.constants()),
        names,
        stage,
        answers: Answers::default(),
        rolls,
        written_rolls: Vec::new(),
        log: Log::default(),
        entities: Vec::new(),
        open_expectations: 0,
        mismatch: None,
    };
    run.heap.reset();
    let body = test.body.expect("a test without a body does not compile");
    let result = affray_gts::run(&mut run, body).and_then(|_| run.check_nothing_is_left());
    result.map_err(|stop| failure(stop, run.mismatch, run.log.actions))
}

impl<S: Stage> Run<'_, S> {
    /// Does one action, which must use up the scripted answers.
    pub fn act(&mut self, action: impl FnOnce(&mut S, &mut Answers, &mut Log) -> Flow) -> Flow {
        self.heap.spend(ACTION_WORK)?;
        action(&mut self.stage, &mut self.answers, &mut self.log)?;
        self.check_answers_are_used()
    }

    fn check_answers_are_used(&self) -> Flow {
        let Some((seat, answer)) = self.answers.unused() else { return Ok(()) };
        fail(format!("{seat} was asked nothing that {} answers", self.names.spell_out(answer)))
    }

    fn check_nothing_is_left(&self) -> Flow {
        if self.open_expectations > 0 {
            return fail("an `:expect(...)` checks nothing until a matcher follows it, such as `.toBe(...)`");
        }
        if let Some((_, roll)) = self.written_rolls.iter().find(|(roll, _)| Some(*roll) == self.rolls.unused()) {
            return fail(format!("nothing was rolled that could give {roll}"));
        }
        self.check_answers_are_used()
    }

    /// Fails the test with what it expected and what it found.
    pub fn mismatch(&mut self, message: &str, expected: impl ToString, actual: impl ToString) -> Flow {
        self.mismatch = Some(Mismatch { expected: expected.to_string(), actual: actual.to_string() });
        fail(message)
    }

    /// Copies a value of the test's.
    pub fn datum(&mut self, value: Value) -> Flow<Datum> {
        let (stage, entities) = (&self.stage, &self.entities);
        Datum::read(&mut self.heap, value, &|other| match other.is(ENTITY) {
            true => Ok(entities[other.payload() as usize].clone()),
            false => stage.describe(other),
        })
    }

    /// Copies the items of an array.
    pub fn data(&mut self, values: Value) -> Flow<Vec<Datum>> {
        self.heap.items(values)?.to_vec().into_iter().map(|value| self.datum(value)).collect()
    }

    /// The definition of one of these kinds that a value names.
    pub fn find(&mut self, kinds: &[&str], name: Value) -> Flow<Thing> {
        self.names.find(kinds, &self.datum(name)?)
    }

    /// Scripts a seat's answers for the next action.
    pub fn answer(&mut self, seat: Seat, answers: Value) -> Flow {
        self.data(answers).map(|answers| self.answers.append(seat, answers))
    }

    /// What a value of the class `Entity` stands for.
    pub fn thing(&self, entity: Value) -> Flow<&Thing> {
        Ok(&self.entities[entity.expect(ENTITY, "an entity")? as usize])
    }

    /// The value that stands for a thing.
    pub fn value(&mut self, thing: Thing) -> Flow<Value> {
        self.heap.spend(10)?;
        self.entities.push(thing);
        Ok(Value::object(ENTITY, self.entities.len() as u64 - 1))
    }

    /// An array of things.
    pub fn list(&mut self, things: Vec<Thing>) -> Flow<Value> {
        let values = things.into_iter().map(|thing| self.value(thing)).collect::<Flow<Vec<_>>>()?;
        self.heap.list(values)
    }

    /// An array of texts.
    pub fn texts<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Flow<Value> {
        let symbols = texts.into_iter().map(|text| self.heap.text(text)).collect::<Flow<Vec<_>>>()?;
        self.heap.list(symbols)
    }

    /// The text of a symbol.
    pub fn text(&self, symbol: Symbol) -> String {
        self.heap.symbols.text(symbol).into()
    }
}

/// Turns a failure of the game's into one of the test's. The content's place goes into the message, so that the test's
/// own place can be added.
pub(super) fn game_failed(cause: impl std::fmt::Display) -> Stop {
    Stop::fault(format!("the content failed: {cause}"))
}
