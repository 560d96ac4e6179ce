//! Finds out, without running it, whether code keeps to some of a provider's natives.

use affray_core::Symbol;
use rustc_hash::FxHashSet;

use super::{ClassId, Element, Expr, FunctionId, Place, Program, Stmt, Value};
use crate::Native;

/// What an audit makes of one native.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The code must not use it.
    Refused,
    /// The code may use it. It must call no function, and give nothing that has a `[]` member.
    Allowed,
    /// The same, and it always gives a number, which as a key cannot name a member.
    Number,
}

impl<N: Copy> Program<N> {
    /// The natives behind a member of a class, for telling them apart in an audit.
    pub fn natives(&self, class: ClassId, name: &str) -> impl Iterator<Item = N> {
        let overloads = self.constants.symbols.get(name).and_then(|name| self.members.get(&(class, name)));
        overloads.into_iter().flatten().filter_map(|member| match member.native {
            Native::Host(native) => Some(native),
            _ => None,
        })
    }

    /// The natives behind a free name.
    pub fn global_natives(&self, name: &str) -> impl Iterator<Item = N> {
        self.natives(ClassId::GLOBAL, name)
    }

    /// Whether a function, and all that it can call, certainly uses no native that `judge` refuses. The caller
    /// answers for the function's arguments and captures, which must hold no function and nothing with a `[]` member.
    pub fn keeps_to(&self, function: FunctionId, judge: &dyn Fn(N) -> Verdict) -> bool {
        Audit::new(self, judge).function(function)
    }

    /// Like [`Self::keeps_to`], for every function that a constant is, holds or has captured.
    pub fn constant_keeps_to(&self, constant: Value, judge: &dyn Fn(N) -> Verdict) -> bool {
        Audit::new(self, judge).constant(constant)
    }
}

/// How deep an audit follows functions and constants before it gives up.
const MAX_DEPTH: usize = 16;

struct Audit<'a, N> {
    program: &'a Program<N>,
    judge: &'a dyn Fn(N) -> Verdict,
    functions: FxHashSet<FunctionId>,
    objects: FxHashSet<Value>,
    /// The slots of the present function that hold a number.
    numbers: FxHashSet<u16>,
    depth: usize,
}

impl<'a, N: Copy> Audit<'a, N> {
    fn new(program: &'a Program<N>, judge: &'a dyn Fn(N) -> Verdict) -> Self {
        let (functions, objects, numbers) = Default::default();
        Self { program, judge, functions, objects, numbers, depth: 0 }
    }

    fn deeper(&mut self, work: impl FnOnce(&mut Self) -> bool) -> bool {
        self.depth += 1;
        let keeps = self.depth <= MAX_DEPTH && super::eval::with_stack(|| work(self));
        self.depth -= 1;
        keeps
    }

    fn function(&mut self, id: FunctionId) -> bool {
        let (outer, body) = (std::mem::take(&mut self.numbers), &self.program.functions[id.0 as usize].body);
        let keeps = !self.functions.insert(id) || self.deeper(|audit| audit.statement(body));
        self.numbers = outer;
        keeps
    }

    fn constant(&mut self, value: Value) -> bool {
        let heap = &*self.program.constants;
        let held = match value.class() {
            ClassId::CLOSURE if !heap.function(value).is_ok_and(|id| self.function(id)) => return false,
            ClassId::CLOSURE => heap.captures(value),
            ClassId::LIST | ClassId::SET | ClassId::RECORD | ClassId::CELL => heap.slots(value),
            _ => return true,
        };
        !self.objects.insert(value) || self.deeper(|audit| held.iter().all(|&each| audit.constant(each)))
    }

    fn statement(&mut self, stmt: &Stmt<N>) -> bool {
        match stmt {
            Stmt::Expr(expr) | Stmt::Return(expr) => self.expression(expr),
            Stmt::Block(body) => body.iter().all(|stmt| self.statement(stmt)),
            Stmt::If(test, then, otherwise) => {
                self.expression(test) && self.statement(then) && otherwise.iter().all(|stmt| self.statement(stmt))
            }
            Stmt::Break | Stmt::Continue => true,
            Stmt::Loop(parts, _) => parts.iter().all(|stmt| self.statement(stmt)),
            Stmt::ForOf(slot, list, body, _) => self.declare(*slot, list, false) && self.statement(body),
            Stmt::Switch { subject, cases, body, .. } => {
                self.expression(subject)
                    && cases.iter().all(|(test, _)| self.expression(test))
                    && body.iter().all(|stmt| self.statement(stmt))
            }
        }
    }

    fn expression(&mut self, expr: &Expr<N>) -> bool {
        match expr {
            Expr::Const(value) => self.constant(*value),
            Expr::Local(_) => true,
            Expr::Global(index, _) => self.constant(self.program.globals[*index as usize]),
            Expr::Word(native, _) => self.allows(Native::Host(*native)),
            Expr::Host(native, args, _) => self.allows(Native::Host(*native)) && self.all(args),
            Expr::Native(native, args, _) => self.allows(*native) && self.all(args),
            Expr::Not(operand) | Expr::Unary(_, operand, _) => self.expression(operand),
            Expr::Equals(pair) | Expr::Binary(_, pair, _) | Expr::Logical(_, pair) => self.all(&pair[..]),
            Expr::Conditional(parts) => self.all(&parts[..]),
            Expr::Sequence(parts) => self.all(parts),
            Expr::Optional(slot, pair) => self.declare(*slot, &pair[0], false) && self.expression(&pair[1]),
            Expr::Declare(slot, value) => self.declare(*slot, value, self.is_number(value)),
            Expr::Assign(parts, _) => match &**parts {
                // Anything else could turn a key that was taken for a number into a name.
                (Place::Local(_), value) => self.is_number(value) && self.expression(value),
                (Place::Index(object, key), value) => [object, key, value].iter().all(|part| self.expression(part)),
            },
            Expr::List(elements, _) => self.elements(elements),
            Expr::Record(entries, _) => {
                entries.iter().all(|(key, value)| key.iter().chain([value]).all(|part| self.expression(part)))
            }
            Expr::Closure(function, _) => self.function(*function),
            Expr::Member(object, name, _) => self.allows_member(*name) && self.expression(object),
            Expr::Index(pair, _) => self.is_number(&pair[1]) && self.all(&pair[..]),
            Expr::Method(object, name, args, _) => {
                self.allows_member(*name) && self.expression(object) && self.elements(args)
            }
            Expr::Call(callee, args, _) => self.expression(callee) && self.elements(args),
        }
    }

    fn all(&mut self, exprs: &[Expr<N>]) -> bool {
        exprs.iter().all(|expr| self.expression(expr))
    }

    fn elements(&mut self, elements: &[Element<N>]) -> bool {
        elements.iter().all(|element| self.expression(&element.value))
    }

    fn declare(&mut self, slot: u16, value: &Expr<N>, is_number: bool) -> bool {
        let keeps = self.expression(value);
        if is_number {
            self.numbers.insert(slot);
        } else {
            self.numbers.remove(&slot);
        }
        keeps
    }

    fn is_number(&self, expr: &Expr<N>) -> bool {
        match expr {
            Expr::Const(value) => value.as_number().is_some(),
            Expr::Local(slot) => self.numbers.contains(slot),
            Expr::Word(native, _) | Expr::Host(native, ..) => (self.judge)(*native) == Verdict::Number,
            _ => false,
        }
    }

    fn allows(&self, native: Native<N>) -> bool {
        !matches!(native, Native::Host(native) if (self.judge)(native) == Verdict::Refused)
    }

    /// The receiver's class is not known, so every class's member of that name counts.
    fn allows_member(&self, name: Symbol) -> bool {
        let named = self.program.members.iter().filter(|((_, other), _)| *other == name);
        named.flat_map(|(_, overloads)| overloads).all(|member| self.allows(member.native))
    }
}
