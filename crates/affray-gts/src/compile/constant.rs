//! Code that runs in the compiler: top-level constants, attributes' values, and natives with constant arguments.

use affray_core::{Flow, Span, fail};
use oxc_ast::ast;

use super::{Compiler, Typed, Unit};
use crate::machine::{Expr, Function, Stmt};
use crate::vocabulary::Type;
use crate::{Args, ClassId, FunctionId, Heap, Host, Program, Value, run};

/// The work that all of a compilation's constants may do together, which also bounds the memory that they keep.
const WORK: usize = 10_000_000;

#[derive(Clone, Copy)]
pub(super) enum Initialiser<'a> {
    Value(&'a ast::Expression<'a>),
    Function(&'a ast::Function<'a>),
}

/// A top-level constant. It is evaluated when it is first needed, so files may use each other's in any order.
pub(super) struct Constant<'a> {
    file: u32,
    initialiser: Option<Initialiser<'a>>,
    ty: Option<Type>,
}

impl<'a> Constant<'a> {
    /// What the program holds for a constant until it has been evaluated.
    pub const UNFINISHED: Value = Value::object(ClassId::SIGNAL, 0);

    pub fn new(file: u32, initialiser: Initialiser<'a>) -> Self {
        Self { file, initialiser: Some(initialiser), ty: None }
    }

    /// Its type, once it has been evaluated.
    pub fn ty(&self) -> Option<&Type> {
        self.ty.as_ref()
    }
}

struct Evaluator<'r, N> {
    program: &'r Program<N>,
    heap: &'r mut Heap,
}

impl<'r, N: Copy> Host<'r> for Evaluator<'r, N> {
    type Native = N;

    fn program(&self) -> &'r Program<N> {
        self.program
    }

    fn heap(&mut self) -> &mut Heap {
        self.heap
    }

    fn native(&mut self, _: N, _: &Args) -> Flow<Value> {
        fail("this needs a battle, so it can only run in a handler")
    }
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn constant(&mut self, index: usize, span: Span) -> Typed<N> {
        if let Some(initialiser) = self.constants[index].initialiser.take() {
            let outer = std::mem::replace(&mut self.unit, Unit { file: self.constants[index].file, ..Unit::default() });
            let Typed { expr, ty, .. } = match initialiser {
                Initialiser::Value(value) => self.evaluate(self.span(value), |this| this.value(value)),
                Initialiser::Function(code) => self.evaluate(self.span(code), |this| this.function(code, &Type::Any)),
            };
            self.unit = outer;
            self.program.globals[index] = expr.as_const().unwrap_or_default();
            self.constants[index].ty = Some(ty);
        }
        match self.constants[index].ty.clone() {
            Some(Type::Broken) => self.broken(),
            Some(ty) => Typed::new(Expr::Const(self.program.globals[index]), ty),
            None => Typed::new(Expr::Global(index as u32, span), Type::Any),
        }
    }

    /// Lowers an expression that stands outside any function, and gives its value as a constant.
    pub(super) fn evaluate(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Typed<N>) -> Typed<N> {
        let problems = self.problems;
        self.unit.functions.push(Default::default());
        let Typed { expr, ty, .. } = lower(self);
        let slots = self.unit.functions.pop().map_or(0, |scope| scope.slots);
        if self.problems > problems {
            return self.broken();
        }
        self.fold(Typed::new(expr, ty), slots, span)
    }

    /// Runs code that uses no local but its own `slots`.
    pub(super) fn fold(&mut self, code: Typed<N>, slots: usize, span: Span) -> Typed<N> {
        if code.expr.as_const().is_some() {
            return code;
        }
        if self.work > WORK {
            return self.broken();
        }
        let id = FunctionId(self.program.functions.len() as u32);
        self.program.functions.push(Function { slots, body: Stmt::Return(code.expr), span, ..Function::default() });
        let result = run(&mut Evaluator { program: &self.program, heap: &mut self.heap }, id);
        self.program.functions.pop();
        self.work += self.heap.spent();
        match result {
            _ if self.work > WORK => {
                self.heap.reset();
                self.error(span, format!("the constants up to this one do more than {WORK} units of work"))
            }
            Ok(value) => {
                self.heap.freeze();
                Typed::new(Expr::Const(value), code.ty)
            }
            Err(mut stop) => {
                self.heap.reset();
                self.error(span, stop.fault_mut().map(|fault| fault.message.clone()).unwrap_or_default())
            }
        }
    }

    /// Makes a literal of constants once, where its user is known neither to change nor to keep it.
    pub(super) fn hoist(&mut self, code: Typed<N>, span: Span) -> Typed<N> {
        if is_literal(&code.expr) { self.fold(code, 0, span) } else { code }
    }
}

fn is_literal<N>(expr: &Expr<N>) -> bool {
    match expr {
        Expr::List(elements, _) => elements.iter().all(|element| element.value.as_const().is_some()),
        Expr::Record(entries, _) => entries.iter().all(|(key, value)| key.iter().all(is_literal) && is_literal(value)),
        _ => expr.as_const().is_some(),
    }
}
