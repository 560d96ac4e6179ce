//! Finds the questions that code asks first, so that a host which knows their answers need not run it.

use oxc_syntax::operator::LogicalOperator;

use super::{ClassId, Expr, FunctionId, Program, Stmt, Value};

/// A native of the provider that is called on the code's subject.
#[derive(Debug)]
pub struct Premise<N> {
    /// The native.
    pub native: N,
    /// Its other arguments where they are constant, with those of a rest parameter spread.
    pub arguments: Vec<Option<Value>>,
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
        (is_single && premises.iter().flat_map(|premise| &premise.arguments).all(Option::is_some)).then_some(premises)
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

    fn spread(&self, argument: &Expr<N>) -> Vec<Option<Value>> {
        match argument {
            Expr::Const(list) if list.is(ClassId::LIST) => {
                self.constants.slots(*list).iter().copied().map(Some).collect()
            }
            Expr::List(items, _) => items.iter().map(|item| item.value.as_const().filter(|_| !item.spread)).collect(),
            _ => vec![argument.as_const()],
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
