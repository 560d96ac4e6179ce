//! From the parser's tree to ours, resolving names on the way. Anything unforeseen gives no tree at all.

use std::ops::Range;

use full_moon::ast::{self, BinOp, Call, Field, FunctionArgs, Index, LastStmt, Parameter, Prefix, Stmt, Suffix, UnOp};
use full_moon::tokenizer::{Symbol, TokenReference, TokenType};

use super::tree::{Block, Expression, Function, Local, Name, Operator, Statement, Tree};

/// Bounds the depth of expressions, and so the recursion of everything that walks the tree.
const MAX_DEPTH: usize = 1000;

pub(super) fn lower(main: &ast::Block) -> Option<Tree<'_>> {
    let mut lowering = Lowering::default();
    lowering.tree.main = lowering.block(main)?;
    Some(lowering.tree)
}

#[derive(Default)]
struct Lowering<'a> {
    tree: Tree<'a>,
    in_scope: Vec<usize>,
    level: usize,
    depth: usize,
}

impl<'a> Lowering<'a> {
    fn declare(&mut self, names: impl IntoIterator<Item = &'a str>) -> Range<usize> {
        let first = self.tree.locals.len();
        for name in names {
            self.in_scope.push(self.tree.locals.len());
            let local = Local { name, level: self.level, text: None, is_reassigned: false, assigned_as_upvalue: None };
            self.tree.locals.push(local);
        }
        first..self.tree.locals.len()
    }

    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.in_scope.len();
        let lowered = lower(self);
        self.in_scope.truncate(outer);
        lowered
    }

    fn deeper<T>(&mut self, levels: usize, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += levels;
        let lowered = if self.depth <= MAX_DEPTH { lower(self) } else { None };
        self.depth -= levels;
        lowered
    }

    fn block(&mut self, block: &'a ast::Block) -> Option<Block<'a>> {
        self.scoped(|this| this.statements(block))
    }

    fn statements(&mut self, block: &'a ast::Block) -> Option<Block<'a>> {
        let written = block.stmts().filter(|statement| !matches!(statement, Stmt::Label(_)));
        let mut statements = written.map(|statement| self.statement(statement)).collect::<Option<Block<'a>>>()?;
        match block.last_stmt() {
            Some(LastStmt::Return(last)) => statements.push(Statement::Return(self.expressions(last.returns())?)),
            Some(LastStmt::Break(_)) => statements.push(Statement::Break),
            Some(_) => return None,
            None => {}
        }
        Some(statements)
    }

    fn statement(&mut self, statement: &'a Stmt) -> Option<Statement<'a>> {
        Some(match statement {
            Stmt::LocalAssignment(declaration) => {
                let values = self.expressions(declaration.expressions())?;
                let locals = self.declare(declaration.names().iter().map(text_of));
                for (local, value) in locals.clone().zip(&values) {
                    if let Expression::Text(text) = value {
                        self.tree.locals[local].text = Some(text);
                    }
                }
                Statement::Declare(locals, values)
            }
            Stmt::LocalFunction(declaration) => {
                let local = self.declare([text_of(declaration.name())]);
                Statement::Declare(local, vec![self.function(declaration.body(), None, false)?])
            }
            Stmt::Assignment(assignment) => {
                let places = assignment.variables().iter().map(|place| match place {
                    ast::Var::Name(name) => Some(self.assigned(name)),
                    _ => self.variable(place),
                });
                Statement::Assign(places.collect::<Option<_>>()?, self.expressions(assignment.expressions())?)
            }
            Stmt::FunctionDeclaration(declaration) => self.function_declaration(declaration)?,
            Stmt::FunctionCall(call) => Statement::Call(self.chain(call.prefix(), call.suffixes())?),
            Stmt::Do(inner) => Statement::If(Vec::new(), self.block(inner.block())?),
            Stmt::If(choice) => {
                let mut branches = vec![(self.expression(choice.condition())?, self.block(choice.block())?)];
                for branch in choice.else_if().into_iter().flatten() {
                    branches.push((self.expression(branch.condition())?, self.block(branch.block())?));
                }
                Statement::If(branches, choice.else_block().map_or(Some(Vec::new()), |block| self.block(block))?)
            }
            Stmt::NumericFor(each) => {
                let bounds = self.expressions([each.start(), each.end()].into_iter().chain(each.step()))?;
                Statement::NumericFor(bounds, self.loop_body([each.index_variable()], each.block())?)
            }
            Stmt::GenericFor(each) => {
                let source = self.expressions(each.expressions())?;
                Statement::GenericFor(source, self.loop_body(each.names(), each.block())?)
            }
            Stmt::While(again) => Statement::Loop(self.expression(again.condition())?, self.block(again.block())?),
            // The condition sees the block's locals.
            Stmt::Repeat(again) => self.scoped(|this| {
                let body = this.statements(again.block())?;
                Some(Statement::Loop(this.expression(again.until())?, body))
            })?,
            Stmt::Goto(_) => Statement::Goto,
            _ => return None,
        })
    }

    fn loop_body(
        &mut self,
        variables: impl IntoIterator<Item = &'a TokenReference>,
        block: &'a ast::Block,
    ) -> Option<Block<'a>> {
        self.scoped(|this| {
            this.declare(variables.into_iter().map(text_of));
            this.statements(block)
        })
    }

    fn function_declaration(&mut self, declaration: &'a ast::FunctionDeclaration) -> Option<Statement<'a>> {
        let method = declaration.name().method_name();
        let path: Vec<_> = declaration.name().names().iter().chain(method).collect();
        let (first, fields) = path.split_first().filter(|_| path.len() <= MAX_DEPTH)?;
        let root = if fields.is_empty() { self.assigned(first) } else { self.resolve(first) };
        let place = fields.iter().fold(root, |object, field| Expression::Field(object.into(), name_of(field)));
        let function = self.function(declaration.body(), Some(declaration.function_token()), method.is_some())?;
        Some(Statement::Assign(vec![place], vec![function]))
    }

    /// To Lua, a `function name()` statement starts at its `keyword`, and any other function at its parameters.
    fn function(
        &mut self,
        body: &'a ast::FunctionBody,
        keyword: Option<&TokenReference>,
        has_self: bool,
    ) -> Option<Expression<'a>> {
        let line_of = |token: &TokenReference| token.token().start_position().line();
        let lines = (line_of(keyword.unwrap_or(body.parameters_parentheses().tokens().0)), line_of(body.end_token()));
        let named = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(name) => Some(text_of(name)),
            _ => None,
        });
        self.level += 1;
        let (parameters, block) = self.scoped(|this| {
            (this.declare(has_self.then_some("self").into_iter().chain(named)), this.statements(body.block()))
        });
        self.level -= 1;
        let locals = parameters.start..self.tree.locals.len();
        self.tree.functions.push(Function { lines, parameters, locals, body: block? });
        Some(Expression::Function(self.tree.functions.len() - 1))
    }

    fn resolve(&self, token: &'a TokenReference) -> Expression<'a> {
        let name = name_of(token);
        let local = self.in_scope.iter().rev().find(|&&local| self.tree.locals[local].name == name.text);
        local.map_or(Expression::Global(name), |&local| Expression::Local(local))
    }

    fn assigned(&mut self, token: &'a TokenReference) -> Expression<'a> {
        let place = self.resolve(token);
        if let Expression::Local(local) = place {
            let local = &mut self.tree.locals[local];
            local.is_reassigned = true;
            if local.level < self.level {
                local.assigned_as_upvalue.get_or_insert(name_of(token).line);
            }
        }
        place
    }

    fn expressions(&mut self, all: impl IntoIterator<Item = &'a ast::Expression>) -> Option<Vec<Expression<'a>>> {
        all.into_iter().map(|each| self.expression(each)).collect()
    }

    fn expression(&mut self, expression: &'a ast::Expression) -> Option<Expression<'a>> {
        use ast::Expression as Written;
        self.deeper(1, |this| match expression {
            Written::BinaryOperator { lhs, binop, rhs } => {
                let operator = match binop {
                    BinOp::And(_) => Operator::And,
                    BinOp::Or(_) => Operator::Or,
                    BinOp::TwoEqual(_) => Operator::Equal,
                    BinOp::TildeEqual(_) => Operator::Unequal,
                    _ => Operator::Other,
                };
                Some(Expression::Binary(operator, this.expression(lhs)?.into(), this.expression(rhs)?.into()))
            }
            Written::UnaryOperator { unop, expression } => {
                let wrap = if matches!(unop, UnOp::Not(_)) { Expression::Not } else { Expression::Unary };
                Some(wrap(this.expression(expression)?.into()))
            }
            Written::Parentheses { expression, .. } => this.expression(expression),
            Written::Function(function) => this.function(function.body(), None, false),
            Written::FunctionCall(call) => this.chain(call.prefix(), call.suffixes()),
            Written::TableConstructor(table) => this.table(table),
            Written::Number(token) | Written::String(token) | Written::Symbol(token) => Some(literal(token)),
            Written::Var(variable) => this.variable(variable),
            _ => None,
        })
    }

    fn variable(&mut self, variable: &'a ast::Var) -> Option<Expression<'a>> {
        match variable {
            ast::Var::Name(name) => Some(self.resolve(name)),
            ast::Var::Expression(chain) => self.chain(chain.prefix(), chain.suffixes()),
            _ => None,
        }
    }

    fn chain(&mut self, prefix: &'a Prefix, suffixes: impl Iterator<Item = &'a Suffix>) -> Option<Expression<'a>> {
        let suffixes: Vec<_> = suffixes.collect();
        self.deeper(suffixes.len(), |this| {
            let start = match prefix {
                Prefix::Name(name) => this.resolve(name),
                Prefix::Expression(expression) => this.expression(expression)?,
                _ => return None,
            };
            suffixes.into_iter().try_fold(start, |object, suffix| this.suffix(object.into(), suffix))
        })
    }

    fn suffix(&mut self, object: Box<Expression<'a>>, suffix: &'a Suffix) -> Option<Expression<'a>> {
        Some(match suffix {
            Suffix::Index(Index::Dot { name, .. }) => Expression::Field(object, name_of(name)),
            Suffix::Index(Index::Brackets { expression, .. }) => {
                Expression::Index(object, self.expression(expression)?.into())
            }
            Suffix::Call(Call::AnonymousCall(arguments)) => Expression::Call(object, self.arguments(arguments)?),
            Suffix::Call(Call::MethodCall(call)) => {
                Expression::Method(object, name_of(call.name()), self.arguments(call.args())?)
            }
            _ => return None,
        })
    }

    fn arguments(&mut self, arguments: &'a FunctionArgs) -> Option<Vec<Expression<'a>>> {
        match arguments {
            FunctionArgs::Parentheses { arguments, .. } => self.expressions(arguments),
            FunctionArgs::String(token) => Some(vec![literal(token)]),
            FunctionArgs::TableConstructor(table) => Some(vec![self.table(table)?]),
            _ => None,
        }
    }

    fn table(&mut self, table: &'a ast::TableConstructor) -> Option<Expression<'a>> {
        let (mut keys, mut parts) = (Vec::new(), Vec::new());
        for field in table.fields() {
            match field {
                Field::NameKey { key, value, .. } => {
                    keys.push(text_of(key));
                    parts.push(self.expression(value)?);
                }
                Field::ExpressionKey { key, value, .. } => {
                    parts.extend([self.expression(key)?, self.expression(value)?]);
                }
                Field::NoKey(value) => parts.push(self.expression(value)?),
                _ => return None,
            }
        }
        Some(Expression::Table(keys, parts))
    }
}

fn literal(token: &TokenReference) -> Expression<'_> {
    match token.token_type() {
        TokenType::Symbol { symbol: Symbol::Nil | Symbol::False } => Expression::NilOrFalse,
        TokenType::Symbol { symbol: Symbol::Ellipsis } => Expression::Varargs,
        TokenType::Number { text } if text.as_str() == "0" => Expression::Zero,
        TokenType::StringLiteral { literal, .. } if !literal.contains(['\\', '\n']) => Expression::Text(literal),
        _ => Expression::Constant,
    }
}

fn text_of(token: &TokenReference) -> &str {
    match token.token_type() {
        TokenType::Identifier { identifier } => identifier,
        _ => "",
    }
}

fn name_of(token: &TokenReference) -> Name<'_> {
    let position = token.token().start_position();
    Name { text: text_of(token), line: position.line(), column: position.character() }
}
