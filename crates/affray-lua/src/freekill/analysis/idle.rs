//! Whether a function is *idle* under an assumption: every path through it has no effect and returns nothing of use.
//!
//! The function is run on sets of possible values. A branch is skipped only if the assumption rules it out, and
//! whatever is not known to be harmless counts as an effect.

use std::ops::{BitAnd, BitOr};

use rustc_hash::FxHashMap;

use super::guards::SkillRef;
use super::names::DefinedNames;
use super::read_only;
use super::tree::{Block, Expression, Function, Operator, Statement, Tree};

/// How often a function is run again because a local's possible values grew.
const MAX_PASSES: usize = 8;

/// A parameter's position, from 1.
pub(super) type Parameter = usize;

/// What is taken to be so.
#[derive(Clone, Copy, Default)]
pub(super) struct Assumption<'s> {
    /// This player does not own this skill.
    pub lacks: Option<(Parameter, &'s SkillRef)>,
    /// These two are the same player.
    pub same: Option<[Parameter; 2]>,
    /// These two are not.
    pub distinct: Option<[Parameter; 2]>,
}

/// The most that an idle function returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Idle {
    Nothing,
    Zero,
}

/// The tests that a run came across, which are the only assumptions that could change its outcome.
#[derive(Default)]
pub(super) struct Tests {
    pub ownerships: Vec<(Parameter, SkillRef)>,
    pub identities: Vec<[Parameter; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Values(u8);

impl Values {
    const NONE: Self = Self(0);
    const FALSY: Self = Self(1);
    const ZERO: Self = Self(2);
    const OTHER: Self = Self(4);
    const TRUTHY: Self = Self(6);
    const ANY: Self = Self(7);

    fn may_be(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    fn negated(self) -> Self {
        let when = |case, result| if self.may_be(case) { result } else { Self::NONE };
        when(Self::FALSY, Self::OTHER) | when(Self::TRUTHY, Self::FALSY)
    }
}

impl BitOr for Values {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Values {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A function, with what is needed to run it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'t> {
    pub tree: &'t Tree<'t>,
    pub function: &'t Function<'t>,
    /// A name that the file defines may no longer mean what the API says.
    pub redefined: &'t DefinedNames,
}

impl Subject<'_> {
    pub fn tests(self) -> Tests {
        let mut run = Run::new(self, Assumption::default());
        run.block(&self.function.body);
        run.tests
    }

    pub fn idle_under(self, assumption: Assumption<'_>) -> Option<Idle> {
        let mut run = Run::new(self, assumption);
        for _ in 0..MAX_PASSES {
            run.block(&self.function.body)?;
            if !std::mem::take(&mut run.has_grown) {
                return Some(run.idle);
            }
        }
        None
    }

    fn parameter(self, expression: &Expression<'_>) -> Option<Parameter> {
        let (&Expression::Local(local), parameters) = (expression, &self.function.parameters) else { return None };
        (parameters.contains(&local) && !self.tree.locals[local].is_reassigned).then(|| local - parameters.start + 1)
    }

    fn skill(self, expression: &Expression<'_>) -> Option<SkillRef> {
        let (object, is_dot_name) = match expression {
            Expression::Text(name) => return Some(SkillRef::Named((*name).to_owned())),
            Expression::Field(object, field) if field.text == "name" => (&**object, true),
            other => (other, false),
        };
        let is_self = |expression| self.parameter(expression) == Some(1);
        match object {
            _ if is_self(object) => Some(SkillRef::Own),
            Expression::Method(skill, method, _) if is_dot_name && method.text == "getSkeleton" && is_self(skill) => {
                Some(SkillRef::Own)
            }
            &Expression::Local(index) => {
                let local = Some(&self.tree.locals[index]).filter(|local| !local.is_reassigned)?;
                match local.text {
                    // Lua folds a `<const>` string away, so there may be no upvalue to read.
                    Some(name) => (!is_dot_name).then(|| SkillRef::Named(name.to_owned())),
                    None if self.function.locals.contains(&index) => None,
                    None => Some(SkillRef::Upvalue { name: local.name.to_owned(), is_dot_name }),
                }
            }
            _ => None,
        }
    }

    fn is_read_only(self, callee: &Expression<'_>) -> bool {
        match callee {
            Expression::Global(name) => read_only::is_global_function(name.text) && self.is_the_apis(name.text),
            Expression::Field(library, name) => {
                matches!(**library, Expression::Global(library)
                    if read_only::is_library_function(library.text, name.text) && self.is_the_apis(library.text))
                    && !self.redefined.members.contains(name.text)
            }
            _ => false,
        }
    }

    fn is_the_apis(self, global: &str) -> bool {
        !self.redefined.globals.contains(global)
    }
}

/// Each method gives `None` as soon as the function may do something.
struct Run<'t> {
    subject: Subject<'t>,
    assumption: Assumption<'t>,
    /// Every value that a declared local may ever hold. Other locals may hold anything.
    locals: FxHashMap<usize, Values>,
    has_grown: bool,
    idle: Idle,
    tests: Tests,
}

impl<'t> Run<'t> {
    fn new(subject: Subject<'t>, assumption: Assumption<'t>) -> Self {
        let (locals, tests) = Default::default();
        Self { subject, assumption, locals, has_grown: false, idle: Idle::Nothing, tests }
    }

    /// Says whether the block's end may be reached.
    fn block(&mut self, block: &Block<'_>) -> Option<bool> {
        for statement in block {
            if !self.statement(statement)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn statement(&mut self, statement: &Statement<'_>) -> Option<bool> {
        match statement {
            Statement::Declare(locals, values) => {
                let missing = if values.is_empty() { Values::FALSY } else { Values::ANY };
                let mut values = self.each(values)?.into_iter();
                for local in locals.clone() {
                    let value = values.next().unwrap_or(missing);
                    self.locals.entry(local).or_insert(value);
                    self.widen(local, value);
                }
            }
            Statement::Assign(places, values) => {
                let mut values = self.each(values)?.into_iter();
                for place in places {
                    match place {
                        Expression::Local(local) if self.subject.function.locals.contains(local) => {
                            self.widen(*local, values.next().unwrap_or(Values::ANY));
                        }
                        _ => return None,
                    }
                }
            }
            Statement::Call(call) => drop(self.evaluate(call)?),
            Statement::If(branches, otherwise) => return self.branches(branches, otherwise),
            Statement::NumericFor(inputs, body) | Statement::GenericFor(inputs, body) => {
                // Any other iterator is a call of unknown code.
                let is_plain = matches!(inputs[..], [Expression::Call(ref callee, _)]
                    if matches!(**callee, Expression::Global(name) if matches!(name.text, "ipairs" | "pairs")));
                if matches!(statement, Statement::GenericFor(..)) && !is_plain {
                    return None;
                }
                self.each(inputs)?;
                self.block(body)?;
            }
            Statement::Return(values) => {
                let first = self.each(values)?.first().copied().unwrap_or(Values::FALSY);
                if first.may_be(Values::ZERO) {
                    self.idle = Idle::Zero;
                }
                return (!first.may_be(Values::OTHER)).then_some(false);
            }
            Statement::Break => return Some(false),
            Statement::Loop(..) | Statement::Goto => return None,
        }
        Some(true)
    }

    fn branches(&mut self, branches: &[(Expression<'_>, Block<'_>)], otherwise: &Block<'_>) -> Option<bool> {
        let mut goes_on = false;
        for (condition, block) in branches {
            let condition = self.evaluate(condition)?;
            if condition.may_be(Values::TRUTHY) {
                goes_on |= self.block(block)?;
            }
            if !condition.may_be(Values::FALSY) {
                return Some(goes_on);
            }
        }
        Some(self.block(otherwise)? || goes_on)
    }

    fn widen(&mut self, local: usize, values: Values) {
        if let Some(so_far) = self.locals.get_mut(&local) {
            self.has_grown |= *so_far | values != *so_far;
            *so_far = *so_far | values;
        }
    }

    fn each(&mut self, expressions: &[Expression<'_>]) -> Option<Vec<Values>> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn evaluate(&mut self, expression: &Expression<'_>) -> Option<Values> {
        Some(match expression {
            Expression::NilOrFalse => Values::FALSY,
            Expression::Zero => Values::ZERO,
            Expression::Text(_) | Expression::Constant | Expression::Function(_) => Values::OTHER,
            Expression::Varargs | Expression::Global(_) => Values::ANY,
            Expression::Local(local) => self.locals.get(local).copied().unwrap_or(Values::ANY),
            Expression::Field(inner, _) | Expression::Unary(inner) => self.evaluate(inner).and(Some(Values::ANY))?,
            Expression::Index(object, key) => self.evaluate(object).and(self.evaluate(key)).and(Some(Values::ANY))?,
            Expression::Table(_, parts) => self.each(parts).and(Some(Values::OTHER))?,
            Expression::Not(inner) => self.evaluate(inner)?.negated(),
            Expression::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            Expression::Call(callee, arguments) => {
                self.each(arguments)?;
                self.subject.is_read_only(callee).then_some(Values::ANY)?
            }
            Expression::Method(object, method, arguments) => {
                if !read_only::is_method(method.text) || self.subject.redefined.members.contains(method.text) {
                    return None;
                }
                self.evaluate(object)?;
                self.each(arguments)?;
                let is_false = read_only::tests_ownership(method.text) && self.is_known_to_lack(object, arguments);
                if is_false { Values::FALSY } else { Values::ANY }
            }
        })
    }

    fn binary(&mut self, operator: Operator, left: &Expression<'_>, right: &Expression<'_>) -> Option<Values> {
        let first = self.evaluate(left)?;
        let (decisive, undecided) = match operator {
            Operator::And => (Values::FALSY, Values::TRUTHY),
            Operator::Or => (Values::TRUTHY, Values::FALSY),
            Operator::Equal => return self.evaluate(right).map(|_| self.equality(left, right)),
            Operator::Unequal => return self.evaluate(right).map(|_| self.equality(left, right).negated()),
            Operator::Other => return self.evaluate(right).and(Some(Values::ANY)),
        };
        let second = if first.may_be(undecided) { self.evaluate(right)? } else { Values::NONE };
        Some(first & decisive | second)
    }

    fn equality(&mut self, left: &Expression<'_>, right: &Expression<'_>) -> Values {
        let Some((left, right)) = self.subject.parameter(left).zip(self.subject.parameter(right)) else {
            return Values::FALSY | Values::OTHER;
        };
        let pair = [left.min(right), left.max(right)];
        if left != right {
            note(&mut self.tests.identities, pair);
        }
        match Some(pair) {
            pair if pair == self.assumption.same => Values::OTHER,
            pair if pair == self.assumption.distinct => Values::FALSY,
            _ => Values::FALSY | Values::OTHER,
        }
    }

    fn is_known_to_lack(&mut self, object: &Expression<'_>, arguments: &[Expression<'_>]) -> bool {
        let skill = arguments.first().and_then(|skill| self.subject.skill(skill));
        let Some((asked, skill)) = self.subject.parameter(object).zip(skill) else { return false };
        let is_known = self.assumption.lacks.is_some_and(|(player, lacked)| {
            let is_alias = self.assumption.same == Some([player.min(asked), player.max(asked)]);
            *lacked == skill && (player == asked || is_alias)
        });
        note(&mut self.tests.ownerships, (asked, skill));
        is_known
    }
}

/// Keeps the first few tests only, since each costs further runs.
fn note<T: PartialEq>(tests: &mut Vec<T>, test: T) {
    if tests.len() < 4 && !tests.contains(&test) {
        tests.push(test);
    }
}
