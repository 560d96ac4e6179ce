//! A small syntax tree in which every name is resolved. It borrows from the parser's.

use std::ops::Range;

/// A name where it is written.
#[derive(Clone, Copy)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    And,
    Or,
    Equal,
    Unequal,
    Other,
}

pub(super) enum Expression<'a> {
    NilOrFalse,
    Zero,
    /// A string without escapes.
    Text(&'a str),
    /// `true`, or any other number or string.
    Constant,
    Varargs,
    /// A position in [`Tree::locals`].
    Local(usize),
    Global(Name<'a>),
    Field(Box<Self>, Name<'a>),
    Index(Box<Self>, Box<Self>),
    Call(Box<Self>, Vec<Self>),
    Method(Box<Self>, Name<'a>, Vec<Self>),
    /// A position in [`Tree::functions`].
    Function(usize),
    /// The keys that are written as names, and every other key and value.
    Table(Vec<&'a str>, Vec<Self>),
    Not(Box<Self>),
    /// `-`, `#` or `~`.
    Unary(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

pub(super) type Block<'a> = Vec<Statement<'a>>;

pub(super) enum Statement<'a> {
    Declare(Range<usize>, Vec<Expression<'a>>),
    Assign(Vec<Expression<'a>>, Vec<Expression<'a>>),
    Call(Expression<'a>),
    /// Each condition with its block, then the `else` block. `do ... end` has only the last.
    If(Vec<(Expression<'a>, Block<'a>)>, Block<'a>),
    NumericFor(Vec<Expression<'a>>, Block<'a>),
    GenericFor(Vec<Expression<'a>>, Block<'a>),
    /// `while` or `repeat`.
    Loop(Expression<'a>, Block<'a>),
    Return(Vec<Expression<'a>>),
    Break,
    Goto,
}

pub(super) struct Local<'a> {
    pub name: &'a str,
    /// How many functions enclose its declaration.
    pub level: usize,
    /// The string that it is declared with.
    pub text: Option<&'a str>,
    pub is_reassigned: bool,
    /// The first line on which a function within its scope assigns it.
    pub assigned_as_upvalue: Option<usize>,
}

pub(super) struct Function<'a> {
    /// The first and the last line, as Lua records them.
    pub lines: (usize, usize),
    pub parameters: Range<usize>,
    /// Its parameters, and every local that is declared anywhere within it.
    pub locals: Range<usize>,
    pub body: Block<'a>,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    pub main: Block<'a>,
    pub functions: Vec<Function<'a>>,
    pub locals: Vec<Local<'a>>,
}

impl Tree<'_> {
    pub fn reassigned_upvalues(&self) -> Vec<(String, usize)> {
        let of_file = self.locals.iter().filter(|local| local.level == 0);
        of_file.filter_map(|local| Some((local.name.to_owned(), local.assigned_as_upvalue?))).collect()
    }
}
