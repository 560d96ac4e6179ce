//! `=`, the compound assignments, `++` and `--`.

use affray_core::Span;
use oxc_ast::ast::{self, Expression, MemberExpression, SimpleAssignmentTarget};
use oxc_syntax::operator::{BinaryOperator, UnaryOperator, UpdateOperator};

use super::mention::PROPERTY;
use super::{Compiler, Typed};
use crate::ClassId;
use crate::machine::{Expr, Place};
use crate::vocabulary::Type;

/// What is assigned to. An object and its key are put in slots first, so that each is evaluated once.
#[derive(Clone, Copy)]
enum Target {
    Local(u16),
    Property { object: u16, key: u16 },
}

impl Target {
    fn read<N>(self, span: Span) -> Expr<N> {
        match self {
            Self::Local(slot) => Expr::Local(slot),
            Self::Property { object, key } => Expr::Index([Expr::Local(object), Expr::Local(key)].into(), span),
        }
    }

    fn write<N>(self, value: Expr<N>, span: Span) -> Expr<N> {
        let place = match self {
            Self::Local(slot) => Place::Local(slot),
            Self::Property { object, key } => Place::Index(Expr::Local(object), Expr::Local(key)),
        };
        Expr::Assign((place, value).into(), span)
    }
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn assignment(&mut self, assignment: &'a ast::AssignmentExpression<'a>) -> Typed<N> {
        let Some(left) = assignment.left.as_simple_assignment_target() else {
            return self.unsupported(&assignment.left, "a pattern outside a declaration");
        };
        let (span, mut steps) = (self.span(assignment), Vec::new());
        let (target, mut value) = (self.target(left, &mut steps), self.value(&assignment.right));
        let Some(target) = target else { return self.broken() };
        if let Some(operator) = assignment.operator.to_binary_operator() {
            value = self.binary(operator, Typed::new(target.read(span), Type::Any), value, span);
        }
        let write = target.write(value.expr, span);
        steps.push(match assignment.operator.to_logical_operator() {
            Some(operator) => Expr::Logical(operator, [target.read(span), write].into()),
            None => write,
        });
        Typed::new(Expr::Sequence(steps.into()), if assignment.operator.is_logical() { Type::Any } else { value.ty })
    }

    pub(super) fn update(&mut self, update: &'a ast::UpdateExpression<'a>) -> Typed<N> {
        let (span, mut steps) = (self.span(update), Vec::new());
        let Some(target) = self.target(&update.argument, &mut steps) else { return self.broken() };
        let slot = self.new_slot(span);
        let old = Expr::Declare(slot, Expr::Unary(UnaryOperator::UnaryPlus, target.read(span).into(), span).into());
        let change = Expr::Const(if update.operator == UpdateOperator::Increment { 1 } else { -1 }.into());
        steps.push(target.write(Expr::Binary(BinaryOperator::Addition, [old, change].into(), span), span));
        steps.extend((!update.prefix).then_some(Expr::Local(slot)));
        Typed::new(Expr::Sequence(steps.into()), Type::Number)
    }

    fn target(&mut self, target: &'a SimpleAssignmentTarget<'a>, steps: &mut Vec<Expr<N>>) -> Option<Target> {
        let inner = target.get_expression().map(Expression::get_inner_expression);
        match (target, inner) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) | (_, Some(Expression::Identifier(name))) => {
                self.local_target(name)
            }
            _ => match target.as_member_expression().or(inner.and_then(Expression::as_member_expression)) {
                Some(member) => self.property_target(member, steps),
                None => {
                    self.error(self.span(target), "this cannot be assigned to");
                    None
                }
            },
        }
    }

    fn local_target(&mut self, name: &'a ast::IdentifierReference<'a>) -> Option<Target> {
        let span = self.span(name);
        let local = if self.is_shortcut(name) { None } else { self.local(&name.name, span) };
        if let Some(local) = local.filter(|local| !local.is_const) {
            return Some(Target::Local(local.slot));
        }
        if self.name(name).ty != Type::Broken {
            self.error(span, format!("`{}` is a constant, and cannot be assigned to", name.name));
        }
        None
    }

    fn property_target(&mut self, member: &'a MemberExpression<'a>, steps: &mut Vec<Expr<N>>) -> Option<Target> {
        let (span, object) = (self.span(member), self.value(member.object()));
        let (mut key, key_span) = match member {
            MemberExpression::ComputedMemberExpression(index) => (self.value(&index.expression), span),
            MemberExpression::StaticMemberExpression(named) => {
                (self.text_constant(&named.property.name), self.span(&named.property))
            }
            MemberExpression::PrivateFieldExpression(_) => (self.unsupported(member, "a private name"), span),
        };
        let class = object.ty.class().filter(|&class| class != ClassId::RECORD);
        match class.map(|class| (class, self.vocabulary.member(class, "[]="))) {
            None => key.expr.as_const().into_iter().for_each(|name| self.declare_word(PROPERTY, name)),
            Some((_, Some(setters))) => key = self.check(key, setters[0].signature.argument(0), key_span),
            Some((ClassId::LIST, _)) if key.ty != Type::Text => {}
            Some(_) => {
                let message = format!("the properties of {} cannot be set", self.vocabulary.describe(&object.ty));
                self.error(span, message);
            }
        }
        let slots = [object.expr, key.expr].map(|part| {
            let slot = self.new_slot(span);
            steps.push(Expr::Declare(slot, part.into()));
            slot
        });
        Some(Target::Property { object: slots[0], key: slots[1] })
    }
}
