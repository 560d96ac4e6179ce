//! Expressions, other than members, calls and assignments.

use affray_core::{Diagnostic, Span, closest};
use oxc_ast::ast::{self, ChainElement, Expression, ObjectPropertyKind, PropertyKey};
use oxc_span::GetSpan;
use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};

use super::mention::PROPERTY;
use super::survey::Site;
use super::{Compiler, Typed};
use crate::Value;
use crate::machine::{Element, Expr};
use crate::vocabulary::{Type, Words};

/// How deep expressions and statements may nest. It bounds the stack that running a function takes.
const DEPTH: usize = 250;
/// Texts are UTF-8, which cannot hold one.
const HALF_CHARACTER: &str = "a lone surrogate";

impl<'a, N: Copy> Compiler<'a, N> {
    /// Counts one more level of nesting, unless that is too many.
    pub(super) fn descend(&mut self, node: &impl GetSpan) -> bool {
        if self.depth >= DEPTH {
            let problem = Diagnostic::error(self.span(node), format!("this code nests more than {DEPTH} levels deep"));
            self.report(problem.help("split it into named parts"));
            return false;
        }
        self.depth += 1;
        true
    }

    pub(super) fn value(&mut self, expression: &'a Expression<'a>) -> Typed<N> {
        self.expression(expression, &Type::Any)
    }

    /// Lowers an expression that must be of a type.
    pub(super) fn checked(&mut self, expression: &'a Expression<'a>, wanted: &Type) -> Typed<N> {
        let value = self.expression(expression, wanted);
        self.check(value, wanted, self.span(expression))
    }

    pub(super) fn check(&mut self, value: Typed<N>, wanted: &Type, span: Span) -> Typed<N> {
        if !self.vocabulary.fits(&value.ty, wanted) {
            let [wanted_noun, given] = [wanted, &value.ty].map(|ty| self.vocabulary.describe(ty));
            let mut problem = Diagnostic::error(span, format!("expected {wanted_noun}, but this is {given}"));
            let advice = |choice| self.vocabulary.advice.get(self.vocabulary.describe(choice).as_str());
            if let Some(advice) = wanted.choices().iter().find_map(advice).filter(|_| value.ty == Type::Text) {
                problem = problem.help(*advice);
            }
            return self.report(problem);
        }
        let Some(word) = value.expr.as_const().filter(|_| value.ty != Type::Broken) else { return value };
        let mut choices = wanted.choices().iter().filter(|choice| choice.class() == Some(word.class()));
        match (choices.next(), choices.next()) {
            (Some(Type::Words(words)), None) => self.check_word(word, words, span),
            _ => value,
        }
    }

    /// A near miss is read as the word that was meant, so that what depends on it is checked too.
    fn check_word(&mut self, mut word: Value, words: &Words, span: Span) -> Typed<N> {
        let text = word.as_text().map_or("", |word| self.heap.symbols.text(word));
        if words.members.is_empty() {
            self.mention(words.noun, word, span);
        } else if !words.members.contains(&text) {
            let members = words.members.iter().copied();
            let message = match words.noun {
                "word" => format!("expected \"{}\", but this is \"{text}\"", words.members.join("\" or \"")),
                noun => format!("there is no {noun} `{text}`"),
            };
            self.diagnostics.push(self.unknown(span, message, text, members.clone()));
            match closest(text, members).filter(|_| !self.vocabulary.advice.contains_key(text)) {
                Some(meant) => word = self.intern(meant).into(),
                None => return self.broken(),
            }
        }
        Typed::new(Expr::Const(word), if words.are_numbers { Type::Number } else { Type::Text })
    }

    /// Lowers what a value of type `other` is compared with. A word that the value can never be is a misspelling.
    pub(super) fn compared(&mut self, expression: &'a Expression<'a>, other: &Type) -> Typed<N> {
        let value = self.value(expression);
        if expression.is_string_literal() || expression.is_identifier_reference() {
            self.note_value(self.span(expression), other, false);
        }
        match other {
            Type::Words(_) if value.ty == Type::Text => self.check(value, other, self.span(expression)),
            _ => value,
        }
    }

    /// `wanted` gives callbacks their parameters' types and literals their keys and items. It is not enforced here.
    fn expression(&mut self, expression: &'a Expression<'a>, wanted: &Type) -> Typed<N> {
        if !self.descend(expression) {
            return self.broken();
        }
        let span = self.span(expression);
        self.note_value(span, wanted, false);
        let lowered = self.lower_expression(expression, wanted);
        self.note_type(span, &lowered.ty);
        self.depth -= 1;
        lowered
    }

    fn lower_expression(&mut self, expression: &'a Expression<'a>, wanted: &Type) -> Typed<N> {
        let constant = |value: Value, ty| Typed::new(Expr::Const(value), ty);
        let span = self.span(expression);
        match expression {
            Expression::NumericLiteral(_) if matches!(self.text(span).as_bytes(), [b'0', b'0'..=b'9', ..]) => {
                self.unsupported(expression, "a number with a leading zero")
            }
            Expression::StringLiteral(text) if text.lone_surrogates => self.unsupported(expression, HALF_CHARACTER),
            Expression::NumericLiteral(number) => constant(number.value.into(), Type::Number),
            Expression::BooleanLiteral(truth) => constant(truth.value.into(), Type::Boolean),
            Expression::NullLiteral(_) => constant(Value::NULL, Type::Nothing),
            Expression::StringLiteral(text) => self.text_constant(&text.value),
            Expression::TemplateLiteral(template) => self.template(template),
            Expression::Identifier(name) => self.name(name),
            Expression::ArrayExpression(array) => self.array(array, wanted),
            Expression::ObjectExpression(object) => self.object(object, wanted),
            Expression::ArrowFunctionExpression(arrow) => self.arrow(arrow, wanted),
            Expression::FunctionExpression(function) => self.function_expression(function, wanted),
            Expression::ParenthesizedExpression(inner) => self.expression(&inner.expression, wanted),
            Expression::TSAsExpression(inner) if matches!(inner.type_annotation, ast::TSType::TSAnyKeyword(_)) => {
                Typed::new(self.value(&inner.expression).expr, Type::Any)
            }
            Expression::TSAsExpression(inner) => self.expression(&inner.expression, wanted),
            Expression::TSSatisfiesExpression(inner) => self.expression(&inner.expression, wanted),
            Expression::TSTypeAssertion(inner) => self.expression(&inner.expression, wanted),
            Expression::TSNonNullExpression(inner) => self.expression(&inner.expression, wanted),
            Expression::TSInstantiationExpression(inner) => self.expression(&inner.expression, wanted),
            Expression::StaticMemberExpression(_) | Expression::ComputedMemberExpression(_) => {
                self.member_expression(expression.to_member_expression())
            }
            Expression::CallExpression(call) => self.call(call),
            Expression::NewExpression(new) => self.construct(new),
            Expression::ChainExpression(chain) => self.chain(&chain.expression),
            Expression::AssignmentExpression(assignment) => self.assignment(assignment),
            Expression::UpdateExpression(update) => self.update(update),
            Expression::UnaryExpression(unary) => self.unary(unary),
            Expression::BinaryExpression(binary) if binary.operator != BinaryOperator::Instanceof => {
                let left = self.value(&binary.left);
                let other = if binary.operator.is_equality() { &left.ty } else { &Type::Any };
                let right = self.compared(&binary.right, other);
                self.binary(binary.operator, left, right, span)
            }
            Expression::LogicalExpression(logical) => {
                let (left, right) = (self.value(&logical.left), self.expression(&logical.right, wanted));
                let ty = if logical.operator == LogicalOperator::And { right.ty } else { left.ty.join(right.ty) };
                Typed::new(Expr::Logical(logical.operator, [left.expr, right.expr].into()), ty)
            }
            Expression::ConditionalExpression(branch) => {
                let test = self.value(&branch.test).expr;
                let (then, otherwise) =
                    (self.checked(&branch.consequent, wanted), self.checked(&branch.alternate, wanted));
                Typed::new(Expr::Conditional([test, then.expr, otherwise.expr].into()), then.ty.join(otherwise.ty))
            }
            Expression::SequenceExpression(sequence) => {
                let parts: Vec<_> = sequence.expressions.iter().map(|part| self.value(part)).collect();
                let ty = parts.last().map_or(Type::Nothing, |last| last.ty.clone());
                Typed::new(Expr::Sequence(parts.into_iter().map(|part| part.expr).collect()), ty)
            }
            Expression::BinaryExpression(_) => self.unsupported(expression, "`instanceof`"),
            Expression::ThisExpression(_) => self.unsupported(expression, "`this`"),
            Expression::RegExpLiteral(_) => self.unsupported(expression, "a regular expression"),
            _ => self.unsupported(expression, "this expression"),
        }
    }

    pub(super) fn text_constant(&mut self, text: &str) -> Typed<N> {
        Typed::new(Expr::Const(self.intern(text).into()), Type::Text)
    }

    fn template(&mut self, template: &'a ast::TemplateLiteral<'a>) -> Typed<N> {
        if template.quasis.iter().any(|piece| piece.lone_surrogates) {
            return self.unsupported(template, HALF_CHARACTER);
        }
        let levels = template.quasis.len().ilog2() as usize;
        self.depth += levels;
        let text = self.joined(&template.quasis, &template.expressions, self.span(template));
        self.depth -= levels;
        text
    }

    /// Each piece and the value after it. They are joined by halves, so that a long template nests little.
    fn joined(&mut self, pieces: &[ast::TemplateElement<'a>], values: &'a [Expression<'a>], span: Span) -> Typed<N> {
        let (left, right) = if let [piece] = pieces {
            let text = self.text_constant(piece.value.cooked.map_or("", |cooked| cooked.as_str()));
            let Some(value) = values.first() else { return text };
            (text, self.value(value))
        } else {
            let half = pieces.len() / 2;
            (self.joined(&pieces[..half], &values[..half], span), self.joined(&pieces[half..], &values[half..], span))
        };
        self.binary(BinaryOperator::Addition, left, right, span)
    }

    fn chain(&mut self, chain: &'a ChainElement<'a>) -> Typed<N> {
        let first = self.unit.guards.len();
        let end = match chain {
            ChainElement::CallExpression(call) => self.call(call),
            ChainElement::TSNonNullExpression(inner) => self.value(&inner.expression),
            member => self.member_expression(member.to_member_expression()),
        };
        let guards = self.unit.guards.drain(first..).rev();
        Typed::new(guards.fold(end.expr, |rest, (slot, object)| Expr::Optional(slot, [object, rest].into())), end.ty)
    }

    /// The object of a `?.`, for the rest of the chain, which runs only if it is there.
    pub(super) fn guard(&mut self, object: Typed<N>, is_optional: bool, span: Span) -> Typed<N> {
        if !is_optional {
            return object;
        }
        let slot = self.new_slot(span);
        self.unit.guards.push((slot, object.expr));
        Typed::new(Expr::Local(slot), object.ty)
    }

    fn unary(&mut self, unary: &'a ast::UnaryExpression<'a>) -> Typed<N> {
        let (operand, span) = (self.value(&unary.argument).expr, self.span(unary));
        let ty = match unary.operator {
            UnaryOperator::LogicalNot => return Typed::new(Expr::Not(operand.into()), Type::Boolean),
            UnaryOperator::Delete => return self.unsupported(unary, "`delete`"),
            UnaryOperator::Void => Type::Nothing,
            UnaryOperator::Typeof => Type::Text,
            _ => Type::Number,
        };
        let is_constant = operand.as_const().is_some();
        let code = Typed::new(Expr::Unary(unary.operator, operand.into(), span), ty);
        if is_constant { self.fold(code, 0, span) } else { code }
    }

    pub(super) fn binary(&mut self, operator: BinaryOperator, left: Typed<N>, right: Typed<N>, span: Span) -> Typed<N> {
        let ty = match (operator, left.ty.widened(), right.ty.widened()) {
            (BinaryOperator::Addition, Type::Number, Type::Number) => Type::Number,
            (BinaryOperator::Addition, Type::Text, _) | (BinaryOperator::Addition, _, Type::Text) => Type::Text,
            (BinaryOperator::Addition, ..) => Type::Any,
            _ if operator.is_equality() || operator.is_compare() || operator.is_relational() => Type::Boolean,
            _ => Type::Number,
        };
        let pair = Box::new([left.expr, right.expr]);
        let expr = match operator {
            BinaryOperator::StrictEquality => Expr::Equals(pair),
            BinaryOperator::StrictInequality => Expr::Not(Expr::Equals(pair).into()),
            _ => Expr::Binary(operator, pair, span),
        };
        Typed::new(expr, ty)
    }

    fn array(&mut self, array: &'a ast::ArrayExpression<'a>, wanted: &Type) -> Typed<N> {
        let list = wanted.choices().iter().find(|choice| matches!(choice, Type::List(_)));
        let wanted_item = list.map_or(Type::Any, Type::item);
        let (mut elements, mut item) = (Vec::new(), Type::Nothing);
        for element in &array.elements {
            let (element, ty) = match element {
                ast::ArrayExpressionElement::SpreadElement(spread) => self.spread(spread, &wanted_item),
                ast::ArrayExpressionElement::Elision(hole) => return self.unsupported(&**hole, "a hole in an array"),
                value => self.element(value.to_expression(), &wanted_item),
            };
            elements.push(element);
            item = item.join(ty);
        }
        let item = if item == Type::Nothing { Type::Any } else { item };
        Typed::new(Expr::List(elements.into(), self.span(array)), Type::list(item))
    }

    pub(super) fn element(&mut self, value: &'a Expression<'a>, wanted: &Type) -> (Element<N>, Type) {
        let Typed { expr, ty, .. } = self.checked(value, wanted);
        (Element { value: expr, spread: false }, ty)
    }

    pub(super) fn spread(&mut self, spread: &'a ast::SpreadElement<'a>, wanted: &Type) -> (Element<N>, Type) {
        let list = self.checked(&spread.argument, &Type::list(wanted.clone()));
        (Element { value: list.expr, spread: true }, list.ty.item())
    }

    fn object(&mut self, object: &'a ast::ObjectExpression<'a>, wanted: &Type) -> Typed<N> {
        let shape = wanted.choices().iter().find(|choice| matches!(choice, Type::Options(_) | Type::Table(_)));
        let mut entries = Vec::new();
        for property in &object.properties {
            entries.push(match property {
                ObjectPropertyKind::SpreadProperty(spread) => (None, self.value(&spread.argument).expr),
                ObjectPropertyKind::ObjectProperty(property) if property.kind != ast::PropertyKind::Init => {
                    return self.unsupported(&**property, "a getter or a setter");
                }
                ObjectPropertyKind::ObjectProperty(property) => {
                    let (key, wanted) = self.object_key(&property.key, shape);
                    let value = self.checked(&property.value, &wanted).expr;
                    if let Some(shape) = shape.filter(|_| !property.computed) {
                        self.note_site(self.span(&property.key), |_| Site::Key(shape.clone()));
                    }
                    (Some(key), value)
                }
            });
        }
        Typed::new(Expr::Record(entries.into(), self.span(object)), Type::Table((Type::Any, Type::Any).into()))
    }

    /// A key of an object literal, and the type that its value must have.
    fn object_key(&mut self, key: &'a PropertyKey<'a>, shape: Option<&Type>) -> (Expr<N>, Type) {
        let span = self.span(key);
        let key = match key {
            _ if key.is_specific_static_name("__proto__") => self.unsupported(key, "a prototype"),
            PropertyKey::StaticIdentifier(name) => self.text_constant(&name.name),
            PropertyKey::PrivateIdentifier(_) => self.unsupported(key, "a private name"),
            computed => self.value(computed.to_expression()),
        };
        match (shape, key.expr.as_const().and_then(Value::as_text)) {
            (Some(Type::Table(table)), _) => (self.check(key, &table.0, span).expr, table.1.clone()),
            (Some(Type::Options(options)), Some(name)) => {
                let name = self.heap.symbols.text(name);
                if let Some((_, ty)) = options.iter().find(|(option, _)| *option == name) {
                    return (key.expr, ty.clone());
                }
                let names = options.iter().map(|(option, _)| *option);
                let problem = Diagnostic::error(span, format!("there is no option `{name}`"))
                    .help(format!("the options are `{}`", names.clone().collect::<Vec<_>>().join("`, `")))
                    .suggest(name, names);
                (self.report(problem).expr, Type::Any)
            }
            (_, name) => {
                name.into_iter().for_each(|name| self.declare_word(PROPERTY, name.into()));
                (key.expr, Type::Any)
            }
        }
    }
}
