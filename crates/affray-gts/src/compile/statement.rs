//! Statements, blocks and the patterns that declare names.

use oxc_ast::ast::{self, BindingPattern, ForStatementInit, ForStatementLeft, Statement, VariableDeclarationKind};
use oxc_span::GetSpan;

use super::survey::Site;
use super::{Compiler, Typed};
use crate::machine::{Element, Expr, Place, Stmt};
use crate::vocabulary::Type;

fn sequence<N>(mut statements: Vec<Stmt<N>>) -> Stmt<N> {
    if statements.len() == 1 { statements.remove(0) } else { Stmt::Block(statements.into()) }
}

fn break_unless<N>(test: Expr<N>) -> Stmt<N> {
    Stmt::If(Expr::Not(test.into()), Stmt::Break.into(), None)
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn block(&mut self, statements: &'a [Statement<'a>]) -> Stmt<N> {
        self.scoped(statements, |this, _, out| statements.iter().for_each(|each| this.statement(each, out)))
    }

    /// Opens a block that holds the declarations among `statements`. Functions are made first, as in JavaScript.
    fn scoped(
        &mut self,
        statements: impl IntoIterator<Item = &'a Statement<'a>> + Clone,
        body: impl FnOnce(&mut Self, usize, &mut Vec<Stmt<N>>),
    ) -> Stmt<N> {
        let first = self.scope().locals.len();
        let mut functions = Vec::new();
        for statement in statements {
            match statement {
                Statement::VariableDeclaration(variables) => self.add_variables(variables, first),
                Statement::FunctionDeclaration(function) => {
                    if let (Some(name), Some(_)) = (&function.id, &function.body) {
                        self.add_local(name.name.as_str(), self.span(name), true, first);
                        functions.push((name, function));
                    }
                }
                _ => {}
            }
        }
        let mut out = Vec::new();
        for (name, function) in functions {
            let closure = self.function(function, &Type::Any);
            self.initialise(name, closure, &mut out);
        }
        body(self, first, &mut out);
        let awaited = self.scope().locals.drain(first..).filter(|local| local.is_awaited);
        out.splice(0..0, awaited.map(|local| Stmt::Expr(Expr::Declare(local.slot, Expr::UNDEFINED.into()))));
        sequence(out)
    }

    fn nested(&mut self, statement: &'a Statement<'a>) -> Stmt<N> {
        self.block(std::slice::from_ref(statement))
    }

    fn statement(&mut self, statement: &'a Statement<'a>, out: &mut Vec<Stmt<N>>) {
        if self.descend(statement) {
            self.lower_statement(statement, out);
            self.depth -= 1;
        }
    }

    fn lower_statement(&mut self, statement: &'a Statement<'a>, out: &mut Vec<Stmt<N>>) {
        let span = self.span(statement);
        let lowered = match statement {
            Statement::ExpressionStatement(inner) => Stmt::Expr(self.value(&inner.expression).expr),
            Statement::VariableDeclaration(variables) => return self.variables(variables, out),
            Statement::BlockStatement(block) => self.block(&block.body),
            Statement::IfStatement(branch) => Stmt::If(
                self.value(&branch.test).expr,
                self.nested(&branch.consequent).into(),
                branch.alternate.as_ref().map(|otherwise| self.nested(otherwise).into()),
            ),
            Statement::ReturnStatement(exit) => {
                let nothing = Typed::new(Expr::UNDEFINED, Type::Nothing);
                let value = exit.argument.as_ref().map_or(nothing, |value| self.value(value));
                self.returning(value)
            }
            Statement::BreakStatement(exit) if exit.label.is_none() && self.scope().breakables > 0 => Stmt::Break,
            Statement::ContinueStatement(exit) if exit.label.is_none() && self.scope().loops > 0 => Stmt::Continue,
            Statement::BreakStatement(_) | Statement::ContinueStatement(_) => {
                return drop(self.error(span, "this must be inside a loop, and takes no label"));
            }
            Statement::WhileStatement(repeat) => {
                let test = break_unless(self.value(&repeat.test).expr);
                Stmt::Loop([test, self.loop_body(&repeat.body)].into(), span)
            }
            Statement::DoWhileStatement(repeat) => {
                Stmt::Loop([self.loop_body(&repeat.body), break_unless(self.value(&repeat.test).expr)].into(), span)
            }
            Statement::ForStatement(repeat) => self.counted_loop(repeat),
            Statement::ForOfStatement(repeat) if !repeat.r#await => self.for_of(repeat),
            Statement::SwitchStatement(switch) => self.switch(switch),
            Statement::EmptyStatement(_)
            | Statement::FunctionDeclaration(_)
            | Statement::TSTypeAliasDeclaration(_)
            | Statement::TSInterfaceDeclaration(_) => return,
            Statement::ForInStatement(_) => return drop(self.unsupported(statement, "`for ... in`")),
            Statement::ThrowStatement(_) => return drop(self.unsupported(statement, "`throw`")),
            Statement::TryStatement(_) => return drop(self.unsupported(statement, "`try`")),
            _ => return drop(self.unsupported(statement, "this statement")),
        };
        out.push(lowered);
    }

    fn loop_body(&mut self, body: &'a Statement<'a>) -> Stmt<N> {
        self.scope().loops += 1;
        self.scope().breakables += 1;
        let body = self.nested(body);
        self.scope().loops -= 1;
        self.scope().breakables -= 1;
        body
    }

    fn counted_loop(&mut self, repeat: &'a ast::ForStatement<'a>) -> Stmt<N> {
        self.scoped([], |this, first, out| {
            match &repeat.init {
                Some(ForStatementInit::VariableDeclaration(variables)) => {
                    this.add_variables(variables, first);
                    this.variables(variables, out);
                }
                Some(start) => out.push(Stmt::Expr(this.value(start.to_expression()).expr)),
                None => {}
            }
            let mut turn: Vec<_> = repeat.test.iter().map(|test| break_unless(this.value(test).expr)).collect();
            turn.push(this.loop_body(&repeat.body));
            // Each turn has its own copy of the counters, for the closures that it made.
            let renewed = this.scope().locals[first..].iter().filter(|local| !local.is_const);
            let mut step: Vec<_> =
                renewed.map(|local| Expr::Declare(local.slot, Expr::Local(local.slot).into())).collect();
            step.extend(repeat.update.iter().map(|update| this.value(update).expr));
            out.push(Stmt::Loop([sequence(turn), Stmt::Expr(Expr::Sequence(step.into()))].into(), this.span(repeat)));
        })
    }

    fn for_of(&mut self, repeat: &'a ast::ForOfStatement<'a>) -> Stmt<N> {
        let span = self.span(&repeat.right);
        let list = self.checked(&repeat.right, &Type::list(Type::Any));
        let list = self.hoist(list, span);
        let slot = self.new_slot(span);
        let body = self.scoped([], |this, first, out| {
            let ForStatementLeft::VariableDeclaration(variables) = &repeat.left else {
                return drop(this.unsupported(&repeat.left, "a loop variable without `const` or `let`"));
            };
            this.add_variables(variables, first);
            for variable in &variables.declarations {
                this.bind(&variable.id, Typed::new(Expr::Local(slot), list.ty.item()), out);
            }
            out.push(this.loop_body(&repeat.body));
        });
        Stmt::ForOf(slot, list.expr, body.into(), span)
    }

    fn switch(&mut self, switch: &'a ast::SwitchStatement<'a>) -> Stmt<N> {
        let subject = self.value(&switch.discriminant);
        self.scope().breakables += 1;
        let lowered = self.scoped(switch.cases.iter().flat_map(|case| &case.consequent), |this, _, out| {
            let (mut cases, mut default, mut body) = (Vec::new(), None, Vec::new());
            for case in &switch.cases {
                match &case.test {
                    Some(test) => cases.push((this.compared(test, &subject.ty).expr, body.len())),
                    None => default = Some(body.len()),
                }
                case.consequent.iter().for_each(|statement| this.statement(statement, &mut body));
            }
            let default = default.unwrap_or(body.len());
            out.push(Stmt::Switch { subject: subject.expr, cases: cases.into(), default, body: body.into() });
        });
        self.scope().breakables -= 1;
        lowered
    }

    fn add_variables(&mut self, variables: &'a ast::VariableDeclaration<'a>, first: usize) {
        if !matches!(variables.kind, VariableDeclarationKind::Const | VariableDeclarationKind::Let) {
            self.unsupported(variables, "a declaration without `const` or `let`");
        }
        for variable in &variables.declarations {
            self.add_pattern(&variable.id, variables.kind.is_const(), first);
        }
    }

    pub(super) fn add_pattern(&mut self, pattern: &'a BindingPattern<'a>, is_const: bool, first: usize) {
        for name in pattern.get_binding_identifiers() {
            self.add_local(name.name.as_str(), self.span(name), is_const, first);
        }
    }

    fn variables(&mut self, variables: &'a ast::VariableDeclaration<'a>, out: &mut Vec<Stmt<N>>) {
        for variable in &variables.declarations {
            let nothing = Typed::new(Expr::UNDEFINED, Type::Nothing);
            let mut value = variable.init.as_ref().map_or(nothing, |value| self.value(value));
            // The annotation may allow more than the first value shows.
            if variable.type_annotation.is_some() && !variables.kind.is_const() {
                value.ty = Type::Any;
            }
            self.bind(&variable.id, value, out);
        }
    }

    fn initialise(&mut self, name: &ast::BindingIdentifier<'a>, value: Typed<N>, out: &mut Vec<Stmt<N>>) {
        let span = self.span(name);
        let Some(local) = self.own_local(name.name.as_str()) else { return };
        local.is_ready = true;
        local.ty = if local.is_const { value.ty } else { value.ty.widened() };
        local.value = value.expr.as_const().filter(|_| local.is_const && local.ty != Type::Broken);
        out.push(Stmt::Expr(if local.is_awaited {
            Expr::Assign((Place::Local(local.slot), value.expr).into(), span)
        } else {
            Expr::Declare(local.slot, value.expr.into())
        }));
        if self.holds_cursor(span)
            && let Some(local) = self.own_local(name.name.as_str()).cloned()
        {
            self.note_site(span, |_| Site::Declared(local));
        }
    }

    /// Gives the names in a pattern, which are in scope already, their parts of a value.
    pub(super) fn bind(&mut self, pattern: &'a BindingPattern<'a>, value: Typed<N>, out: &mut Vec<Stmt<N>>) {
        let span = self.span(pattern);
        let (slot, ty) = match pattern {
            BindingPattern::BindingIdentifier(name) => return self.initialise(name, value, out),
            BindingPattern::AssignmentPattern(defaulted) => {
                let value = self.or_default(value, &defaulted.right);
                return self.bind(&defaulted.left, value, out);
            }
            _ => (self.new_slot(span), value.ty),
        };
        let whole = || Typed::new(Expr::Local(slot), ty.clone());
        let mut kept = value.expr;
        if pattern.is_array_pattern() && !matches!(ty, Type::List(_)) {
            kept = Expr::List([Element { value: kept, spread: true }].into(), span);
        }
        out.push(Stmt::Expr(Expr::Declare(slot, kept.into())));
        match pattern {
            BindingPattern::ArrayPattern(array) => {
                for (index, element) in array.elements.iter().enumerate() {
                    let item = Expr::Index([Expr::Local(slot), Expr::Const(index.into())].into(), span);
                    if let Some(element) = element {
                        self.bind(element, Typed::new(item, ty.item()), out);
                    }
                }
                if let Some(rest) = &array.rest {
                    let start = Element { value: Expr::Const(array.elements.len().into()), spread: false };
                    let later = Expr::Method(Expr::Local(slot).into(), self.intern("slice"), [start].into(), span);
                    self.bind(&rest.argument, Typed::new(later, Type::list(ty.item())), out);
                }
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    let part = match &property.key {
                        ast::PropertyKey::StaticIdentifier(key) => self.member(whole(), &key.name, self.span(&**key)),
                        key => match key.as_expression() {
                            Some(key) => self.index(whole(), key),
                            None => self.unsupported(key, "a private name"),
                        },
                    };
                    self.bind(&property.value, part, out);
                }
                if let Some(rest) = &object.rest {
                    let rest_value = self.unsupported(&rest.span(), "`...` in an object pattern");
                    self.bind(&rest.argument, rest_value, out);
                }
            }
            _ => {}
        }
    }

    /// `value`, or `default` if it is `undefined`.
    pub(super) fn or_default(&mut self, value: Typed<N>, default: &'a ast::Expression<'a>) -> Typed<N> {
        let slot = self.new_slot(self.span(default));
        let default = self.value(default);
        let is_missing = Expr::Equals([Expr::Declare(slot, value.expr.into()), Expr::UNDEFINED].into());
        Typed::new(Expr::Conditional([is_missing, default.expr, Expr::Local(slot)].into()), value.ty.join(default.ty))
    }
}
