//! Runs compiled code.

mod audit;
mod code;
mod eval;
mod heap;
mod iterate;
mod members;
mod operators;
mod premise;
mod value;

pub use audit::Verdict;
pub(crate) use code::{Capture, Dynamic, Element, Expr, Function, Place, Stmt};
pub use code::{FunctionId, Program};
pub use eval::{Host, call, run};
pub use heap::Heap;
pub(crate) use iterate::Iteration;
pub(crate) use operators::{binary, unary};
pub use premise::{Argument, Premise};
pub use value::{Args, ClassId, FromValue, Value};
