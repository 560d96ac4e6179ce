//! Functions, their locals, and what their closures capture.

use std::rc::Rc;

use affray_core::Span;
use oxc_ast::ast::{self, ArrowFunctionBody};

use super::survey::Site;
use super::{Compiler, Typed};
use crate::machine::{Capture, Expr, Function, Place, Stmt};
use crate::vocabulary::{Callback, Type};
use crate::{FunctionId, Value};

/// How many names and temporaries one function may have.
const SLOTS: usize = 2000;

#[derive(Clone)]
pub(super) struct Local<'a> {
    pub name: &'a str,
    pub span: Span,
    pub slot: u16,
    pub ty: Type,
    pub is_const: bool,
    /// Whether its declaration has been passed.
    pub is_ready: bool,
    /// Whether a closure captured it before that, and so must see the value arrive.
    pub is_awaited: bool,
    /// Its value, if that is the same constant every time.
    pub value: Option<Value>,
}

#[derive(Default)]
pub(super) struct FunctionScope<'a> {
    pub locals: Vec<Local<'a>>,
    captured: Vec<(Capture, Local<'a>)>,
    pub slots: usize,
    pub result: Option<Type>,
    /// How many loops, and how many loops and switches, enclose the present point.
    pub loops: usize,
    pub breakables: usize,
}

impl<'a> FunctionScope<'a> {
    pub fn names(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.locals.iter().map(|local| local.name)
    }

    fn find(&mut self, name: &str) -> Option<&mut Local<'a>> {
        let captured = self.captured.iter_mut().map(|(_, local)| local);
        self.locals.iter_mut().rev().chain(captured).find(|local| local.name == name)
    }
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn scope(&mut self) -> &mut FunctionScope<'a> {
        self.unit.functions.last_mut().expect("code is lowered inside a function")
    }

    pub(super) fn new_slot(&mut self, span: Span) -> u16 {
        self.slot_in(self.unit.functions.len() - 1, span)
    }

    fn slot_in(&mut self, depth: usize, span: Span) -> u16 {
        let slots = &mut self.unit.functions[depth].slots;
        *slots += 1;
        let slot = *slots - 1;
        if slot == SLOTS {
            self.error(span, format!("this function has more than {SLOTS} local names"));
        }
        slot.min(SLOTS) as u16
    }

    /// Brings a name into scope, to be given its value later. `first` is where its block's locals start.
    pub(super) fn add_local(&mut self, name: &'a str, span: Span, is_const: bool, first: usize) {
        if self.scope().locals[first..].iter().any(|local| local.name == name) {
            self.error(span, format!("`{name}` is declared twice in this block"));
        }
        let slot = self.new_slot(span);
        if usize::from(slot) < SLOTS {
            let local =
                Local { name, span, slot, ty: Type::Any, is_const, is_ready: false, is_awaited: false, value: None };
            self.scope().locals.push(local);
        }
    }

    pub(super) fn own_local(&mut self, name: &str) -> Option<&mut Local<'a>> {
        self.scope().find(name)
    }

    /// Finds a local here or in an enclosing function, from which it is then captured.
    pub(super) fn local(&mut self, name: &str, span: Span) -> Option<Local<'a>> {
        let home = self.unit.functions.iter_mut().rposition(|function| function.find(name).is_some())?;
        let is_captured = home + 1 < self.unit.functions.len();
        let found = self.unit.functions[home].find(name)?;
        found.is_awaited |= is_captured && !found.is_ready;
        let mut local = found.clone();
        if !is_captured && !local.is_ready {
            self.error(span, format!("`{name}` is used before its declaration"));
        }
        for depth in (home + 1..self.unit.functions.len()).filter(|_| local.value.is_none()).collect::<Vec<_>>() {
            let capture = Capture { slot: local.slot, shared: !local.is_const || !local.is_ready };
            local = Local { slot: self.slot_in(depth, span), is_ready: true, ..local };
            self.unit.functions[depth].captured.push((capture, local.clone()));
        }
        Some(local)
    }

    pub(super) fn reserve_function(&mut self) -> FunctionId {
        self.program.functions.push(Function::default());
        FunctionId(self.program.functions.len() as u32 - 1)
    }

    /// Lowers a function's body in a scope of its own, and gives the code that makes its closure.
    pub(super) fn closure(
        &mut self,
        id: FunctionId,
        parameters: Vec<Type>,
        span: Span,
        body: impl FnOnce(&mut Self) -> Stmt<N>,
    ) -> Typed<N> {
        self.unit.functions.push(FunctionScope { slots: parameters.len(), ..FunctionScope::default() });
        let body = body(self);
        let FunctionScope { captured, slots, result, .. } = self.unit.functions.pop().unwrap_or_default();
        let captures = captured.iter().map(|(_, local)| local.slot).collect();
        self.program.functions[id.0 as usize] = Function { parameters: parameters.len(), slots, captures, body, span };
        let ty = Type::Function(Rc::new(Callback { parameters, result: result.unwrap_or(Type::Nothing).shallow() }));
        Typed::new(Expr::Closure(id, captured.iter().map(|(capture, _)| *capture).collect()), ty)
    }

    pub(super) fn returning(&mut self, value: Typed<N>) -> Stmt<N> {
        let result = &mut self.scope().result;
        *result = Some(result.take().unwrap_or(Type::Nothing).join(value.ty));
        Stmt::Return(value.expr)
    }

    pub(super) fn arrow(&mut self, arrow: &'a ast::ArrowFunctionExpression<'a>, wanted: &Type) -> Typed<N> {
        if arrow.r#async {
            return self.unsupported(arrow, "`async`");
        }
        self.with_parameters(&arrow.params, wanted, self.span(arrow), |this| match &arrow.body {
            ArrowFunctionBody::FunctionBody(body) => this.block(&body.statements),
            body => {
                let value = this.value(body.to_expression());
                this.returning(value)
            }
        })
    }

    /// A function's own name, if it has one, is in scope inside it.
    pub(super) fn function_expression(&mut self, function: &'a ast::Function<'a>, wanted: &Type) -> Typed<N> {
        let Some(name) = &function.id else { return self.function(function, wanted) };
        let (first, span) = (self.scope().locals.len(), self.span(name));
        self.add_local(name.name.as_str(), span, true, first);
        let closure = self.function(function, wanted);
        let Some(own) = self.scope().locals.drain(first..).find(|own| own.is_awaited) else { return closure };
        let named = Expr::Assign((Place::Local(own.slot), closure.expr).into(), span);
        Typed::new(Expr::Sequence([Expr::Declare(own.slot, Expr::UNDEFINED.into()), named].into()), closure.ty)
    }

    pub(super) fn function(&mut self, function: &'a ast::Function<'a>, wanted: &Type) -> Typed<N> {
        match &function.body {
            Some(body) if !function.r#async && !function.generator => {
                self.with_parameters(&function.params, wanted, self.span(function), |this| this.block(&body.statements))
            }
            _ => self.unsupported(function, "an `async` function or a generator"),
        }
    }

    fn with_parameters(
        &mut self,
        parameters: &'a ast::FormalParameters<'a>,
        wanted: &Type,
        span: Span,
        body: impl FnOnce(&mut Self) -> Stmt<N>,
    ) -> Typed<N> {
        if let Some(rest) = &parameters.rest {
            return self.unsupported(&**rest, "a rest parameter");
        }
        if parameters.items.len() > SLOTS {
            return self.error(span, format!("this function has more than {SLOTS} parameters"));
        }
        let given = wanted.choices().iter().find_map(|choice| match choice {
            Type::Function(callback) => Some(&callback.parameters),
            _ => None,
        });
        let unknown = if *wanted == Type::Broken { Type::Broken } else { Type::Any };
        let type_of = |index: usize| given.and_then(|given| given.get(index)).unwrap_or(&unknown).clone();
        let types: Vec<Type> = (0..parameters.items.len()).map(type_of).collect();
        let id = self.reserve_function();
        self.closure(id, types.clone(), span, |this| {
            let mut prologue = Vec::new();
            for ((slot, parameter), ty) in (0..).zip(&parameters.items).zip(types) {
                if let (Some(name), None) = (parameter.pattern.get_identifier_name(), &parameter.initializer)
                    && parameter.pattern.is_binding_identifier()
                {
                    this.add_parameter(name.as_str(), this.span(&parameter.pattern), slot, ty);
                    continue;
                }
                this.add_pattern(&parameter.pattern, false, 0);
                let mut value = Typed::new(Expr::Local(slot), ty);
                if let Some(default) = &parameter.initializer {
                    value = this.or_default(value, default);
                }
                this.bind(&parameter.pattern, value, &mut prologue);
            }
            let body = body(this);
            if prologue.is_empty() { body } else { Stmt::Block(prologue.into_iter().chain([body]).collect()) }
        })
    }

    pub(super) fn add_parameter(&mut self, name: &'a str, span: Span, slot: u16, ty: Type) {
        let local = Local { name, span, slot, ty, is_const: false, is_ready: true, is_awaited: false, value: None };
        self.note_site(span, |_| Site::Declared(local.clone()));
        self.scope().locals.push(local);
    }
}
