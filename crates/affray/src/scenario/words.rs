//! The words that tests have in every ruleset.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{ClassId, Value, Vocabulary, natives};

use super::datum::{Datum, Thing, listed};
use super::names::suggestion;
use super::run::Run;
use super::stage::{Native, Stage};

const EXPECTATION: ClassId = ClassId::provided(0);
pub(super) const ENTITY: ClassId = ClassId::provided(1);
/// The parent of a ruleset's classes, whose own come after it.
pub(super) const HOLDER: ClassId = ClassId::provided(2);

const DEFAULT_TOLERANCE: f64 = 1e-6;
const NOT_AS_EXPECTED: &str = "the value is not as expected";

pub(super) fn vocabulary<S: Stage>() -> Vocabulary<Native<S>> {
    let mut vocabulary = Vocabulary::new(&[]);
    vocabulary.class("Expectation", "an expectation", EXPECTATION, None);
    vocabulary.class("Entity", "an entity", ENTITY, None);
    vocabulary.class("Holder", "a holder of entities", HOLDER, None);
    vocabulary.alias("Name", "number | string | Entity");
    vocabulary.advise([
        ("toEqual", "write `toBe`, which compares arrays and objects by what they hold"),
        ("variables", "write `variable(\"name\")`"),
    ]);
    S::declare(&mut vocabulary);

    let context = natives! { affray_gts::Native::<Native<S>>::Host;
        /// Starts an expectation about a value.
        "expect(actual: any): Expectation" => |run, actual: Value| {
            run.open_expectations += 1;
            run.heap.make(EXPECTATION, [actual])?
        };
        /// Expects events that hold these words or name these definitions, in this order, after those expected before.
        "expectEvents(...events: Name[])" => |run, events: Value| run.expect_events(events)?;
        /// Expects no event that holds these words or names this definition, after those expected before.
        "expectNoEvent(event: Name)" => |run, event: Value| run.expect_no_event(event)?;
        /// Scripts the next rolls. The test fails if one is left over.
        "rolls(...rolls: Roll[])" => |run, rolls: Value| run.script_rolls(rolls)?;
    };
    vocabulary.members("Context", context);

    let matchers = natives! { affray_gts::Native::<Native<S>>::Host;
        /// It is this. Arrays and objects are compared by what they hold, and an entity with its name.
        "toBe(expected: any)" => |run, it: Value, expected: Value| {
            run.compare(it, expected, "", |actual, expected| actual.fits(expected))?
        };
        /// It is an array with this in it.
        "toContain(item: any)" => |run, it: Value, item: Value| {
            run.compare(it, item, "an array with ", |actual, wanted| {
                matches!(actual, Datum::List(items) if items.iter().any(|item| item.fits(wanted)))
            })?
        };
        /// It is a number within a tolerance of this, which is a millionth unless given.
        "toBeCloseTo(expected: number, tolerance?: number)" => |run, it: Value, expected: f64, within: Option<f64>| {
            let within = within.unwrap_or(DEFAULT_TOLERANCE);
            run.bound(it, format!("within {within} of {expected}"), |actual| (actual - expected).abs() <= within)?
        };
        /// It is a number above this.
        "toBeGreaterThan(bound: number)" => |run, it: Value, bound: f64| {
            run.bound(it, format!("more than {bound}"), |actual| actual > bound)?
        };
        /// It is a number below this.
        "toBeLessThan(bound: number)" => |run, it: Value, bound: f64| {
            run.bound(it, format!("less than {bound}"), |actual| actual < bound)?
        };
    };
    vocabulary.members("Expectation", matchers);

    let holder = natives! { affray_gts::Native::<Native<S>>::Host;
        /// Whether it has this status, card or other entity.
        "has(name: Name): boolean" => |run, holder: Value, name: Value| run.held(holder, name)?.is_ok();
        /// The first such entity that it has. The test fails if there is none.
        "find(name: Name): Entity" => |run, holder: Value, name: Value| {
            let thing = run.held(holder, name)?.or_else(fail)?;
            run.value(thing)?
        };
    };
    vocabulary.members("Holder", holder);

    let entity = natives! { affray_gts::Native::<Native<S>>::Host;
        /// The name that players see.
        "name: string" => |run, entity: Value| run.heap.text(&run.thing(entity)?.name.clone())?;
        /// A variable, such as `usage`, as it was when the entity was read.
        "variable(name: string): number" => |run, entity: Value, name: Symbol| {
            variable(run.thing(entity)?, &run.text(name))?
        };
    };
    vocabulary.members("Entity", entity);
    vocabulary
}

pub(super) fn variable(thing: &Thing, name: &str) -> Flow<f64> {
    let known = || thing.variables.iter().map(|(name, _)| name.as_str());
    match thing.variables.iter().find(|(other, _)| other == name) {
        Some(&(_, value)) => Ok(value),
        None => {
            fail(format!("{thing} has no variable `{name}`, only {}{}", listed(known()), suggestion(name, known())))
        }
    }
}

impl<S: Stage> Run<'_, S> {
    fn actual(&mut self, expectation: Value) -> Flow<Datum> {
        expectation.expect(EXPECTATION, "an expectation")?;
        self.open_expectations = self.open_expectations.saturating_sub(1);
        self.datum(self.heap.slots(expectation)[0])
    }

    fn compare(&mut self, it: Value, expected: Value, lead: &str, holds: fn(&Datum, &Datum) -> bool) -> Flow {
        let (actual, expected) = (self.actual(it)?, self.datum(expected)?);
        if holds(&actual, &expected) {
            return Ok(());
        }
        let expected = if actual.has_number() { expected } else { self.names.spell_out(&expected) };
        self.mismatch(NOT_AS_EXPECTED, format!("{lead}{expected}"), actual)
    }

    fn bound(&mut self, it: Value, expected: String, holds: impl Fn(f64) -> bool) -> Flow {
        match self.actual(it)? {
            Datum::Number(actual) if holds(actual) => Ok(()),
            actual => self.mismatch(NOT_AS_EXPECTED, expected, actual),
        }
    }

    /// The words to look for in events.
    fn event_words(&mut self, event: Value) -> Flow<String> {
        self.heap.spend(self.log.recent().len())?;
        match self.datum(event)? {
            Datum::Text(words) if words.trim().is_empty() => fail("every event would fit an empty text"),
            Datum::Text(words) => Ok(words),
            name => Ok(self.names.find(&[], &name)?.name),
        }
    }

    fn expect_events(&mut self, events: Value) -> Flow {
        let events = self.heap.items(events)?.to_vec();
        if events.is_empty() {
            return fail("`:expectEvents` needs at least one event");
        }
        let (all, mut previous) = (self.log.recent().to_vec(), String::new());
        for event in events {
            let words = self.event_words(event)?;
            if !self.log.pass(&words) {
                let is_early = all.iter().any(|event| super::log::holds(event, &words));
                let actual = if is_early { "it came only before that" } else { "no such event" };
                return self.mismatch("the events are not as expected", format!("\"{words}\"{previous}"), actual);
            }
            previous = format!(" after \"{words}\"");
        }
        Ok(())
    }

    fn expect_no_event(&mut self, event: Value) -> Flow {
        let words = self.event_words(event)?;
        let Some(found) = self.log.find(&words).map(|(_, found)| found.clone()) else { return Ok(()) };
        self.mismatch("the events are not as expected", format!("no event with \"{words}\""), found)
    }

    fn script_rolls(&mut self, rolls: Value) -> Flow {
        for written in self.data(rolls)? {
            let Some(roll) = S::roll(&written) else { return fail(format!("nothing rolls {written}")) };
            self.rolls.push(roll);
            self.written_rolls.push((roll, written));
        }
        Ok(())
    }

    /// What a holder has of a name, or else a sentence that says that it has none.
    fn held(&mut self, holder: Value, name: Value) -> Flow<Result<Thing, String>> {
        let (name, holdings) = (self.datum(name)?, self.stage.holdings(holder)?);
        self.names.check(&name)?;
        let owner = self.stage.describe(holder)?;
        let missing = || format!("{owner} has no {}; it has {}", self.names.spell_out(&name), listed(&holdings));
        Ok(holdings.iter().find(|thing| thing.is_called(&name)).cloned().ok_or_else(missing))
    }
}
