//! Finds the questions that code asks first, so that a host which knows their answers need not run it.

use oxc_syntax::operator::LogicalOperator;

use super::{ClassId, Expr, FunctionId, Program, Stmt, Value};

/// A native of the provider that is called on the code's subject.
#[derive(Debug)]
pub struct Premise<N> {
    /// The native.
    pub native: N,
    /// Its other arguments, with those of a rest parameter spread.
    pub arguments: Vec<Argument<N>>,
}

/// What is known of an argument.
#[derive(Debug)]
pub enum Argument<N> {
    /// Its value.
    Constant(Value),
    /// It is a member of a word, as `:self.master` is.
    Member(N, N),
    /// Nothing.
    Unknown,
}

impl<N: Copy> Argument<N> {
    fn of(expr: &Expr<N>) -> Self {
        match expr {
            Expr::Const(value) => Self::Constant(*value),
            Expr::Host(member, args, _) if let [Expr::Word(word, _)] = **args => Self::Member(word, *member),
            _ => Self::Unknown,
        }
    }
}

impl<N: Copy> Program<N> {
    /// Calls of which one must be true for a function to give something true. Their subject is what a native that
    /// passes `is_subject` gives. Their arguments may have effects.
    pub fn premises_of_result(&self, function: FunctionId, is_subject: &dyn Fn(N) -> bool) -> Option<Vec<Premise<N>>> {
        let Stmt::Return(test) = only(&self.functions[function.0 as usize].body) else { return None };
        self.premises(test, &|subject| matches!(subject, Expr::Word(native, _) if is_subject(*native)))
    }

    /// Calls of which one must be true for a function value to do anything. Their subject is one of its parameters.
    pub fn premises_of_effect(&self, closure: Value, parameter: u16) -> Option<Vec<Premise<N>>> {
        let function = &self.functions[self.constants.function(closure).ok()?.0 as usize];
        let Stmt::If(test, _, None) = only(&function.body) else { return None };
        let is_parameter = usize::from(parameter) < function.parameters;
        let premises =
            self.premises(test, &|subject| is_parameter && matches!(subject, Expr::Local(slot) if *slot == parameter))?;
        let is_single = matches!(test, Expr::Host(..));
        (is_single
            && premises.iter().flat_map(|premise| &premise.arguments).all(|each| matches!(each, Argument::Constant(_))))
        .then_some(premises)
    }

    fn premises(&self, test: &Expr<N>, is_subject: &dyn Fn(&Expr<N>) -> bool) -> Option<Vec<Premise<N>>> {
        match test {
            Expr::Host(native, args, _) if is_subject(args.first()?) => {
                let arguments = args[1..].iter().flat_map(|argument| self.spread(argument)).collect();
                Some(vec![Premise { native: *native, arguments }])
            }
            Expr::Logical(LogicalOperator::And, pair) => self.premises(&pair[0], is_subject),
            Expr::Logical(LogicalOperator::Or, pair) => {
                let mut premises = self.premises(&pair[0], is_subject)?;
                premises.append(&mut self.premises(&pair[1], is_subject)?);
                Some(premises)
            }
            Expr::Not(inner) => {
                if let Expr::Not(test) = &**inner {
                    self.premises(test, is_subject)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    fn spread(&self, argument: &Expr<N>) -> Vec<Argument<N>> {
        match argument {
            Expr::Const(list) if list.is(ClassId::LIST) => {
                self.constants.slots(*list).iter().copied().map(Argument::Constant).collect()
            }
            Expr::List(items, _) => items
                .iter()
                .map(|item| if item.spread { Argument::Unknown } else { Argument::of(&item.value) })
                .collect(),
            _ => vec![Argument::of(argument)],
        }
    }
}

/// A statement without the blocks that hold nothing else.
fn only<N>(mut stmt: &Stmt<N>) -> &Stmt<N> {
    while let Stmt::Block(body) = stmt
        && let [inner] = &**body
    {
        stmt = inner;
    }
    stmt
}
