//! Names, members and calls. Where the receiver's class is known, they become natives; elsewhere they wait for it.

use affray_core::{Diagnostic, Span};
use oxc_ast::ast::{self, Argument, Expression, MemberExpression};

use super::mention::PROPERTY;
use super::{Compiler, Typed};
use crate::machine::{Element, Expr};
use crate::vocabulary::{Bindings, Member, Signature, Type};
use crate::{ClassId, Native, Value};

/// The local that stands for `:e` in a snippet.
pub(super) const SNIPPET_ARGUMENT: &str = ":e";

fn singleton<N>(class: ClassId) -> Typed<N> {
    Typed::new(Expr::Const(Value::object(class, 0)), Type::Class(class))
}

/// The class whose members a type has, if the vocabulary lists them.
fn listed_class(ty: &Type) -> Option<ClassId> {
    ty.class().filter(|&class| class != ClassId::RECORD)
}

/// What a name stands for.
enum Meaning<'a, N> {
    Value(Typed<N>),
    /// A member of the context or of the global namespace.
    Member(ClassId, &'a str),
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn is_shortcut(&self, name: &ast::IdentifierReference<'a>) -> bool {
        let module = &self.modules[self.unit.file as usize];
        let before = (self.span(name).start as usize).wrapping_sub(1);
        module.text.as_bytes().get(before) != module.code.as_bytes().get(before)
    }

    fn meaning(&mut self, identifier: &'a ast::IdentifierReference<'a>) -> Meaning<'a, N> {
        let (name, span, is_shortcut) = (identifier.name.as_str(), self.span(identifier), self.is_shortcut(identifier));
        let local_name = if is_shortcut { (name == "e").then_some(SNIPPET_ARGUMENT) } else { Some(name) };
        if let Some(local) = local_name.and_then(|name| self.local(name, span)) {
            self.problems += usize::from(local.ty == Type::Broken);
            return Meaning::Value(Typed::new(local.value.map_or(Expr::Local(local.slot), Expr::Const), local.ty));
        }
        if is_shortcut && self.unit.has_context {
            return Meaning::Member(self.vocabulary.context, name);
        }
        if is_shortcut {
            let problem = Diagnostic::error(span, format!("`:{name}` has no context here"));
            return Meaning::Value(self.report(problem.help("shortcuts work in an action, `:( ... )` or `:{ ... }`")));
        }
        let global = self.vocabulary.global;
        match self.global_name(name) {
            Some(name) if self.vocabulary.member(global, name).is_some() => Meaning::Member(global, name),
            Some(name) => Meaning::Value(self.unknown_name(name, span)),
            None => Meaning::Value(self.module_name(name, span)),
        }
    }

    pub(super) fn name(&mut self, name: &'a ast::IdentifierReference<'a>) -> Typed<N> {
        match self.meaning(name) {
            Meaning::Value(value) => value,
            Meaning::Member(class, member) => self.member(singleton(class), member, self.span(name)),
        }
    }

    pub(super) fn member_expression(&mut self, member: &'a MemberExpression<'a>) -> Typed<N> {
        let object = self.value(member.object());
        let object = self.guard(object, member.optional(), self.span(member));
        match member {
            MemberExpression::StaticMemberExpression(named) => {
                self.member(object, &named.property.name, self.span(&named.property))
            }
            MemberExpression::ComputedMemberExpression(index) => self.index(object, &index.expression),
            MemberExpression::PrivateFieldExpression(_) => self.unsupported(member, "a private name"),
        }
    }

    pub(super) fn member(&mut self, object: Typed<N>, name: &str, span: Span) -> Typed<N> {
        let vocabulary = self.vocabulary;
        let Some(class) = listed_class(&object.ty) else {
            if object.ty == Type::Broken {
                return object;
            }
            let name = self.intern(name);
            self.mention(PROPERTY, name.into(), span);
            return Typed::new(Expr::Member(object.expr.into(), name, span), Type::Any);
        };
        let fused = object.origin.and_then(|(class, first)| vocabulary.member(class, &format!("{first}.{name}")));
        if let Some([Member { native: Native::Host(native), signature }]) = fused
            && matches!(object.expr, Expr::Word(..) | Expr::Host(..))
        {
            let args = if let Expr::Host(_, args, _) = object.expr { args } else { [].into() };
            return Typed::new(Expr::host(*native, args, span), signature.result.clone());
        }
        let Some(overloads) = vocabulary.member(class, name) else {
            if let Some([indexer]) = vocabulary.member(class, "[]") {
                let key = self.text_constant(name);
                return self.indexed(object, indexer, key, span);
            }
            return self.no_member(&object.ty, name, span);
        };
        match overloads.iter().find(|member| member.signature.parameters.is_none()) {
            Some(property) => {
                let bindings = self.bindings_for(&object.ty);
                let read = self.apply(object, property, Vec::new(), &bindings, span);
                Typed { origin: Some((class, property.signature.name)), ..read }
            }
            None if vocabulary.classes[&class].is_singleton && overloads[0].signature.rest.is_none() => {
                self.function_value(class, overloads, name, span)
            }
            None => self.uncalled(name, span),
        }
    }

    fn uncalled(&mut self, name: &str, span: Span) -> Typed<N> {
        let problem = Diagnostic::error(span, format!("`{name}` is a method"));
        self.report(problem.help(format!("call it: `{name}()`")))
    }

    /// A library function as a value, as in `map(Number)`.
    fn function_value(&mut self, class: ClassId, overloads: &'a [Member<N>], name: &str, span: Span) -> Typed<N> {
        let [member @ Member { native: Native::Pure(_), .. }] = overloads else { return self.uncalled(name, span) };
        let (id, count) = (self.reserve_function(), member.signature.fixed().len());
        self.closure(id, vec![Type::Any; count], span, |this| {
            let args = (0..count as u16).map(Expr::Local).collect();
            let result = this.apply(singleton(class), member, args, &Bindings::new(), span);
            this.returning(result)
        })
    }

    fn no_member(&mut self, ty: &Type, name: &str, span: Span) -> Typed<N> {
        let names = ty.class().into_iter().flat_map(|class| self.vocabulary.member_names(class));
        let message = format!("{} has no member `{name}`", self.vocabulary.describe(ty));
        self.report(self.unknown(span, message, name, names))
    }

    pub(super) fn index(&mut self, object: Typed<N>, key: &'a Expression<'a>) -> Typed<N> {
        let (span, key) = (self.span(key), self.value(key));
        let class = listed_class(&object.ty);
        if let (Some(_), Some(name)) = (class, key.expr.as_const().and_then(Value::as_text)) {
            let name = self.heap.symbols.text(name).to_owned();
            return self.member(object, &name, span);
        }
        if let Some([indexer]) = class.and_then(|class| self.vocabulary.member(class, "[]")) {
            return self.indexed(object, indexer, key, span);
        }
        let ty = object.ty.item();
        // Reading cannot change a table of constants, nor its items if they are constants too.
        let object = match &object.expr {
            Expr::Record(entries, _) if entries.iter().any(|(_, value)| value.as_const().is_none()) => object,
            _ => self.hoist(object, span),
        };
        Typed::new(Expr::Index([object.expr, key.expr].into(), span), ty)
    }

    fn indexed(&mut self, object: Typed<N>, indexer: &Member<N>, key: Typed<N>, span: Span) -> Typed<N> {
        let key = self.check(key, indexer.signature.argument(0), span);
        self.apply(object, indexer, vec![key.expr], &Bindings::new(), span)
    }

    fn bindings_for(&self, receiver: &Type) -> Bindings {
        let mut bindings = self.unit.bindings.clone();
        if let Type::List(item) | Type::Set(item) = receiver {
            bindings.push((b'T', (**item).clone()));
        }
        bindings
    }

    /// The code that runs a native. One that needs no battle and has constant arguments runs now.
    fn apply(
        &mut self,
        receiver: Typed<N>,
        Member { signature, native }: &Member<N>,
        mut args: Vec<Expr<N>>,
        bindings: &Bindings,
        span: Span,
    ) -> Typed<N> {
        let is_singleton = receiver.ty.class().is_some_and(|class| self.vocabulary.classes[&class].is_singleton);
        let receiver = if signature.mutates { receiver.expr } else { self.hoist(receiver, span).expr };
        let mut before = None;
        if !is_singleton {
            args.insert(0, receiver);
        } else if receiver.as_const().is_none() {
            before = Some(receiver);
        }
        let is_fresh = signature.mutates || matches!(signature.result, Type::List(_) | Type::Set(_) | Type::Any);
        let is_constant = !is_fresh && args.iter().all(|arg| arg.as_const().is_some());
        let ty = signature.result.resolve(bindings);
        self.problems += usize::from(ty == Type::Broken);
        let code = match *native {
            Native::Const(value) => Typed::new(Expr::Const(value), ty),
            Native::Host(native) => Typed::new(Expr::host(native, args.into(), span), ty),
            Native::Pure(_) if is_constant => {
                self.fold(Typed::new(Expr::Native(*native, args.into(), span), ty), 0, span)
            }
            native => Typed::new(Expr::Native(native, args.into(), span), ty),
        };
        match before {
            Some(before) => Typed::new(Expr::Sequence([before, code.expr].into()), code.ty),
            None => code,
        }
    }

    pub(super) fn construct(&mut self, new: &'a ast::NewExpression<'a>) -> Typed<N> {
        let name = new.callee.get_identifier_reference().map(|name| format!("new {}", name.name)).unwrap_or_default();
        if self.vocabulary.member(self.vocabulary.global, &name).is_none() {
            return self.unsupported(new, "`new` with anything but `Set`");
        }
        self.method(singleton(self.vocabulary.global), &name, &new.arguments, self.span(&new.callee))
    }

    pub(super) fn call(&mut self, call: &'a ast::CallExpression<'a>) -> Typed<N> {
        let (callee, args) = (call.callee.get_inner_expression(), &call.arguments[..]);
        let span = self.span(callee);
        let is_snippet = |this: &Self, callee: &Expression<'a>| {
            callee.get_identifier_reference().is_some_and(|name| name.name == "callSnippet" && this.is_shortcut(name))
        };
        let function = match callee {
            _ if is_snippet(self, callee) => self.snippet("default", span),
            Expression::StaticMemberExpression(named) => {
                let span = self.span(&named.property);
                if !is_snippet(self, &named.object) {
                    let object = self.value(&named.object);
                    let object = self.guard(object, named.optional, span);
                    if !call.optional || listed_class(&object.ty).is_some() {
                        return self.method(object, &named.property.name, args, span);
                    }
                    self.member(object, &named.property.name, span)
                } else {
                    self.snippet(&named.property.name, span)
                }
            }
            Expression::Identifier(name) => match self.meaning(name) {
                Meaning::Member(class, name) => return self.method(singleton(class), name, args, span),
                Meaning::Value(function) => function,
            },
            _ => self.value(callee),
        };
        let function = self.guard(function, call.optional, span);
        self.call_value(function, args, span)
    }

    fn snippet(&mut self, name: &str, span: Span) -> Typed<N> {
        match self.unit.snippets.iter().find(|(other, _)| *other == name) {
            Some(&(_, id)) => self.fold(Typed::new(Expr::Closure(id, [].into()), Type::Any), 0, span),
            None => {
                let names = self.unit.snippets.iter().map(|(name, _)| *name);
                self.report(self.unknown(span, format!("this definition has no snippet `{name}`"), name, names))
            }
        }
    }

    fn call_value(&mut self, function: Typed<N>, args: &'a [Argument<'a>], span: Span) -> Typed<N> {
        let ty = match &function.ty {
            Type::Function(callback) => callback.result.clone(),
            Type::Any | Type::Nothing => Type::Any,
            Type::Broken => return self.skip_arguments(args),
            other => {
                self.error(span, format!("this is {}, which cannot be called", self.vocabulary.describe(other)));
                return self.skip_arguments(args);
            }
        };
        Typed::new(Expr::Call(function.expr.into(), self.elements(args, 0, None).into(), span), ty)
    }

    /// Checks the arguments of a call that is broken already.
    fn skip_arguments(&mut self, args: &'a [Argument<'a>]) -> Typed<N> {
        for arg in args {
            match arg {
                Argument::SpreadElement(spread) => drop(self.spread(spread, &Type::Any)),
                value => drop(self.checked(value.to_expression(), &Type::Broken)),
            }
        }
        self.broken()
    }

    /// The arguments from `first` on.
    fn elements(&mut self, args: &'a [Argument<'a>], first: usize, signature: Option<&Signature>) -> Vec<Element<N>> {
        let lower = |(index, arg): (usize, &'a Argument<'a>)| {
            let wanted = signature.map_or(Type::Any, |signature| signature.argument(index).resolve(&Bindings::new()));
            match arg {
                Argument::SpreadElement(spread) => self.spread(spread, &Type::Any).0,
                value => self.element(value.to_expression(), &wanted).0,
            }
        };
        args.iter().enumerate().skip(first).map(lower).collect()
    }

    fn method(&mut self, object: Typed<N>, name: &str, args: &'a [Argument<'a>], span: Span) -> Typed<N> {
        let Some(class) = listed_class(&object.ty) else { return self.dynamic_method(object, name, args, span) };
        let Some(overloads) = self.vocabulary.member(class, name) else {
            self.no_member(&object.ty, name, span);
            return self.skip_arguments(args);
        };
        let spread = args.iter().position(Argument::is_spread);
        let fits = |Member { signature, .. }: &&Member<N>| match spread {
            Some(spread) => signature.rest.is_some() && spread >= signature.fixed().len(),
            None => signature.parameters.is_some() && signature.takes(args.len()),
        };
        let Some(member) = overloads.iter().find(fits) else {
            let problem = match overloads.iter().rfind(|member| member.signature.parameters.is_some()) {
                Some(member) => Diagnostic::error(span, format!("these arguments do not fit `{name}`"))
                    .help(format!("write `{name}({})`", member.signature.outline())),
                None => Diagnostic::error(span, format!("`{name}` is not a method")).help("leave the brackets out"),
            };
            self.report(problem);
            return self.skip_arguments(args);
        };

        let (signature, problems) = (&member.signature, self.problems);
        let mut bindings = self.bindings_for(&object.ty);
        let mut lowered = Vec::new();
        for (parameter, arg) in signature.fixed().iter().zip(args) {
            let mut value = self.checked(arg.to_expression(), &parameter.ty.resolve(&bindings));
            parameter.ty.bind(&value.ty, &mut bindings);
            if parameter.ty.choices().iter().any(|ty| matches!(ty, Type::List(_) | Type::Options(_) | Type::Table(_))) {
                value = self.hoist(value, span);
            }
            lowered.push(value.expr);
        }
        if signature.rest.is_some() {
            lowered.resize_with(signature.fixed().len(), || Expr::UNDEFINED);
            let rest = Expr::List(self.elements(args, lowered.len(), Some(signature)).into(), span);
            lowered.push(self.hoist(Typed::new(rest, Type::Any), span).expr);
        }
        if self.problems > problems {
            return Typed::new(Expr::Sequence([].into()), signature.result.resolve(&bindings));
        }
        self.apply(object, member, lowered, &bindings, span)
    }

    /// If only one class has a method of this name, its signature still checks the arguments.
    fn dynamic_method(&mut self, object: Typed<N>, name: &str, args: &'a [Argument<'a>], span: Span) -> Typed<N> {
        if object.ty == Type::Broken {
            return self.skip_arguments(args);
        }
        let classes = self.vocabulary.classes.values().filter(|class| !class.is_singleton);
        let mut methods = classes.filter_map(|class| class.members.get(name)).flatten().map(|member| &member.signature);
        let only = methods.next().filter(|_| methods.next().is_none() && object.ty == Type::Any);
        let name = self.intern(name);
        self.mention(PROPERTY, name.into(), span);
        let ty = only.map_or(Type::Any, |signature| signature.result.resolve(&Bindings::new()));
        Typed::new(Expr::Method(object.expr.into(), name, self.elements(args, 0, only).into(), span), ty)
    }
}
