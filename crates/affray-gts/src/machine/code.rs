//! Compiled code: trees in which every name is already a slot, a constant or a native.

use std::sync::Arc;

use affray_core::{Location, Source, Span, Symbol};
use oxc_syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator};
use rustc_hash::FxHashMap;

use super::{ClassId, Heap, Value};
use crate::Native;

/// A compiled function in its [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(crate) u32);

/// All the code of one compilation. `N` is the provider's handle for a native.
#[derive(Debug)]
pub struct Program<N> {
    pub(crate) functions: Vec<Function<N>>,
    /// The top-level constants that refer to themselves, and so could not be put in place.
    pub(crate) globals: Vec<Value>,
    /// For receivers whose class is only known at run time.
    pub(crate) members: FxHashMap<(ClassId, Symbol), Vec<Dynamic<N>>>,
    pub(crate) sources: Vec<Source>,
    pub(crate) constants: Arc<Heap>,
}

impl<N> Program<N> {
    /// The constants. A heap that runs this program starts as a clone of them.
    pub fn constants(&self) -> &Arc<Heap> {
        &self.constants
    }

    /// Where a function was written.
    pub fn span_of(&self, function: FunctionId) -> Span {
        self.functions[function.0 as usize].span
    }

    /// Where a span of this program's files starts.
    pub fn locate(&self, span: Span) -> Location {
        self.sources[span.file as usize].locate(span.start)
    }
}

/// One overload of a member, as much as a call at run time needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dynamic<N> {
    pub native: Native<N>,
    pub is_method: bool,
    pub takes_receiver: bool,
    /// The parameters, without a rest parameter.
    pub fixed: usize,
    pub has_rest: bool,
}

#[derive(Debug)]
pub(crate) struct Function<N> {
    pub parameters: usize,
    pub slots: usize,
    /// The slots that a closure's captured values go to.
    pub captures: Box<[u16]>,
    pub body: Stmt<N>,
    pub span: Span,
}

impl<N> Default for Function<N> {
    fn default() -> Self {
        Self { parameters: 0, slots: 0, captures: [].into(), body: Stmt::Block([].into()), span: Span::default() }
    }
}

/// A local of the enclosing function that a closure uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    pub slot: u16,
    /// Whether either side may still write it, so that both must share a cell.
    pub shared: bool,
}

#[derive(Debug)]
pub(crate) enum Expr<N> {
    Const(Value),
    Local(u16),
    Global(u32, Span),
    /// A native of the provider that takes nothing, such as `:e`. It runs without a call to the interpreter.
    Word(N, Span),
    /// A native of the provider. It is apart from [`Expr::Native`] because most nodes that run are these.
    Host(N, Box<[Expr<N>]>, Span),
    Native(Native<N>, Box<[Expr<N>]>, Span),
    Not(Box<Expr<N>>),
    Equals(Box<[Expr<N>; 2]>),
    Unary(UnaryOperator, Box<Expr<N>>, Span),
    Binary(BinaryOperator, Box<[Expr<N>; 2]>, Span),
    Logical(LogicalOperator, Box<[Expr<N>; 2]>),
    Conditional(Box<[Expr<N>; 3]>),
    Sequence(Box<[Expr<N>]>),
    /// Puts the first in a slot, then gives the second, or `undefined` if the first is nullish.
    Optional(u16, Box<[Expr<N>; 2]>),
    /// Starts a new binding in a slot, which closures made so far do not share.
    Declare(u16, Box<Expr<N>>),
    Assign(Box<(Place<N>, Expr<N>)>, Span),
    List(Box<[Element<N>]>, Span),
    Record(Box<[RecordEntry<N>]>, Span),
    Closure(FunctionId, Box<[Capture]>),
    /// A property whose key is text that is no array index.
    Member(Box<Expr<N>>, Symbol, Span),
    Index(Box<[Expr<N>; 2]>, Span),
    Method(Box<Expr<N>>, Symbol, Box<[Element<N>]>, Span),
    Call(Box<Expr<N>>, Box<[Element<N>]>, Span),
}

/// A key and its value. An entry without a key is spread.
pub(crate) type RecordEntry<N> = (Option<Expr<N>>, Expr<N>);

impl<N> Expr<N> {
    pub const UNDEFINED: Self = Self::Const(Value::UNDEFINED);

    pub fn host(native: N, args: Box<[Self]>, span: Span) -> Self {
        if args.is_empty() { Self::Word(native, span) } else { Self::Host(native, args, span) }
    }

    pub fn as_const(&self) -> Option<Value> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }
}

#[derive(Debug)]
pub(crate) struct Element<N> {
    pub value: Expr<N>,
    pub spread: bool,
}

#[derive(Debug)]
pub(crate) enum Place<N> {
    Local(u16),
    Index(Expr<N>, Expr<N>),
}

#[derive(Debug)]
pub(crate) enum Stmt<N> {
    Expr(Expr<N>),
    Block(Box<[Stmt<N>]>),
    If(Expr<N>, Box<Stmt<N>>, Option<Box<Stmt<N>>>),
    Return(Expr<N>),
    Break,
    Continue,
    /// Runs the first statement, then the second, until one of them breaks.
    Loop(Box<[Stmt<N>; 2]>, Span),
    /// Runs the statement with each item in a slot.
    ForOf(u16, Expr<N>, Box<Stmt<N>>, Span),
    Switch {
        subject: Expr<N>,
        /// Each test, with the statement that it jumps to.
        cases: Box<[(Expr<N>, usize)]>,
        default: usize,
        body: Box<[Stmt<N>]>,
    },
}
