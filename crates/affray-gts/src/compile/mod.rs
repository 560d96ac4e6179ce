//! From files to a [`Program`]. Names are resolved, types inferred and code lowered in one pass over oxc's trees.
//!
//! A problem never stops the pass: it is reported, and the value at fault gets [`Type::Broken`], about which nothing
//! more is said. So one run finds every problem, once.

mod assignment;
mod attribute;
mod call;
mod constant;
mod expression;
mod inspect;
mod mention;
mod module;
mod order;
mod scope;
mod statement;
mod survey;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use affray_core::{Diagnostic, Report, Source, Span, Symbol};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program as Ast};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
use rustc_hash::FxHashMap;

use crate::machine::Expr;
use crate::syntax::{Word, outline, range};
use crate::vocabulary::{Bindings, Signature, Type};
use crate::{ClassId, FunctionId, Heap, Program, Vocabulary};
pub use attribute::{Attribute, Reader};
pub(crate) use inspect::inspect;
pub(crate) use survey::{Opening, Row, openings, rows};

/// Room for the deepest nesting that the scanner lets through, in a build without optimisation.
pub(crate) const STACK: usize = 64 << 20;
/// How many problems get a suggestion. Each search reads every name, and nobody reads more problems than this.
const SEARCHES: usize = 200;

/// The files of one folder of content, in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    /// Its `.gts` files, and the `.ts` files beside them. Of those, only the ones that content imports are compiled.
    pub sources: Vec<Source>,
}

/// What a ruleset tells the compiler. The value itself gathers the definitions.
pub trait Provider: Sized + 'static {
    /// The handle for a native, as in [`Host`](crate::Host).
    type Native: Copy + 'static;
    /// The modules that export the provider's global names. Content may also use those without importing them.
    const MODULES: &[&str];
    /// What may follow `define`.
    const KINDS: &[Attribute<Self, Self::Native>];

    /// The first id for definitions that have a `name` and no `id`, if the provider numbers those.
    const FIRST_ALLOTTED_ID: Option<u32> = None;

    /// The members that code may use.
    fn vocabulary() -> Vocabulary<Self::Native>;
    /// The value that `attribute number as Name` binds, if that attribute can be named.
    fn bound_value(attribute: &str, number: f64) -> Option<f64>;

    /// Whether the file at a path is compiled. One that is not only lends its names to the files that import it.
    fn compiles(_path: &str) -> bool {
        true
    }
}

/// The result of a compilation. The program must not run if the report holds errors.
pub struct Compiled<N> {
    /// The code.
    pub program: Program<N>,
    /// The problems.
    pub report: Report,
}

/// Compiles packs in order, and hands each definition to the provider.
pub fn compile<'p, P: Provider>(provider: &mut P, packs: impl IntoIterator<Item = &'p Pack>) -> Compiled<P::Native> {
    let files = sorted_files(packs);
    stacker::grow(STACK, || compile_files(provider, &files, None, |_| {}))
}

/// Each file with the position of its pack, in the order that spans count them.
fn sorted_files<'p>(packs: impl IntoIterator<Item = &'p Pack>) -> Vec<(usize, &'p Source)> {
    let mut files: Vec<(usize, &Source)> = Vec::new();
    for (index, pack) in packs.into_iter().enumerate() {
        files.extend(pack.sources.iter().map(|source| (index, source)));
    }
    files.sort_by_key(|&(pack, source)| (pack, &source.path));
    files
}

/// With a `survey`, of a cursor or else of all blocks, the compiler takes notes, which `finish` can read.
fn compile_files<P: Provider>(
    provider: &mut P,
    files: &[(usize, &Source)],
    survey: Option<Option<(u32, Word)>>,
    finish: impl FnOnce(&mut Compiler<'_, P::Native>),
) -> Compiled<P::Native> {
    let mut vocabulary = P::vocabulary();
    let mut symbols = std::mem::take(&mut vocabulary.symbols);
    let members = vocabulary.dynamic_members(&mut symbols);
    let sources: Vec<Source> = files.iter().map(|&(_, source)| source.clone()).collect();
    let mut diagnostics = Vec::new();
    let outlines: Vec<_> =
        (0..).zip(&sources).map(|(file, each)| outline(file, &each.text, &mut diagnostics)).collect();
    let allocator = Allocator::default();

    let mut compiler = Compiler {
        vocabulary: &vocabulary,
        allocator: &allocator,
        program: Program {
            functions: Vec::new(),
            globals: Vec::new(),
            members,
            sources: sources.clone(),
            constants: Arc::default(),
        },
        heap: Heap::new(symbols),
        diagnostics,
        problems: 0,
        modules: Vec::new(),
        constants: Vec::new(),
        allotted_ids: FxHashMap::default(),
        mentions: mention::Mentions::default(),
        signatures: FxHashMap::default(),
        depth: 0,
        work: 0,
        searches: Cell::new(0),
        survey: survey.map(|cursor| Box::new(survey::Survey { cursor, ..Default::default() })),
        unit: Unit::default(),
    };
    let garbled: Vec<_> = compiler.diagnostics.iter().map(|problem| problem.span.file).collect();
    garbled.into_iter().for_each(|file| compiler.note_bad_syntax(file));
    compiler.declare_modules::<P>(files, &outlines);
    let mut order = order::load_order(&compiler.modules);
    order.retain(|&file| P::compiles(&sources[file].path));
    let mut is_reported = vec![false; files.len()];
    order.iter().for_each(|&file| is_reported[file] = true);
    compiler.diagnostics.retain(|diagnostic| is_reported[diagnostic.span.file as usize]);
    for &file in &order {
        compiler.compile_module(provider, file);
    }
    compiler.check_mentions();
    finish(&mut compiler);

    let Compiler { mut program, mut heap, mut diagnostics, .. } = compiler;
    heap.freeze();
    program.constants = Arc::new(heap);
    diagnostics.sort();
    diagnostics.dedup();
    Compiled { program, report: Report { sources, diagnostics } }
}

struct Compiler<'a, N> {
    vocabulary: &'a Vocabulary<N>,
    allocator: &'a Allocator,
    program: Program<N>,
    heap: Heap,
    diagnostics: Vec<Diagnostic>,
    /// How often a broken value has been met, reported here or before. Code that met one must not be evaluated.
    problems: usize,
    modules: Vec<module::Module<'a>>,
    constants: Vec<constant::Constant<'a>>,
    /// By the file and the offset of their definitions' `name`.
    allotted_ids: FxHashMap<(u32, u32), u32>,
    mentions: mention::Mentions,
    /// Attributes' signatures, by the address of their text.
    signatures: FxHashMap<*const str, Rc<Signature>>,
    /// How deep the lowering has recursed.
    depth: usize,
    /// How much work the constants have done.
    work: usize,
    /// How often a near miss has been looked for.
    searches: Cell<usize>,
    survey: Option<Box<survey::Survey<'a>>>,
    unit: Unit<'a, N>,
}

/// What is being lowered: a definition or a top-level constant.
struct Unit<'a, N> {
    file: u32,
    /// Where the text that oxc parsed starts in the file.
    base: u32,
    /// The functions around the present point, innermost last.
    functions: Vec<scope::FunctionScope<'a>>,
    /// The objects of `?.` that the present chains have passed.
    guards: Vec<(u16, Expr<N>)>,
    has_context: bool,
    bindings: Bindings,
    snippets: Vec<(&'a str, FunctionId)>,
    /// The definition whose variables `:getVariable` reads, unless others may give it more.
    owner: Option<usize>,
}

impl<N> Default for Unit<'_, N> {
    fn default() -> Self {
        let (functions, guards, bindings, snippets) = Default::default();
        Self { file: 0, base: 0, functions, guards, has_context: false, bindings, snippets, owner: None }
    }
}

/// Lowered code and its type.
struct Typed<N> {
    expr: Expr<N>,
    ty: Type,
    /// The property that this reads, if it does.
    origin: Option<(ClassId, &'static str)>,
}

impl<N> Typed<N> {
    fn new(expr: Expr<N>, ty: Type) -> Self {
        Self { expr, ty, origin: None }
    }
}

impl<'a, N: Copy> Compiler<'a, N> {
    fn span(&self, node: &impl GetSpan) -> Span {
        let (Unit { file, base, .. }, span) = (&self.unit, node.span());
        Span { file: *file, start: base + span.start, end: base + span.end }
    }

    /// The text of a span, as it was written.
    fn text(&self, span: Span) -> &'a str {
        &self.modules[span.file as usize].text[range(span)]
    }

    fn intern(&mut self, text: &str) -> Symbol {
        let symbol = self.heap.symbols.intern(text);
        self.heap.freeze();
        symbol
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Typed<N> {
        self.diagnostics.push(diagnostic);
        self.broken()
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> Typed<N> {
        self.report(Diagnostic::error(span, message))
    }

    fn unsupported(&mut self, node: &impl GetSpan, what: &str) -> Typed<N> {
        self.error(self.span(node), format!("{what} is not supported in content"))
    }

    fn broken(&mut self) -> Typed<N> {
        self.problems += 1;
        Typed::new(Expr::UNDEFINED, Type::Broken)
    }

    /// The problem of a word that is none of `candidates`, with advice or the nearest of them.
    fn unknown<'c>(
        &self,
        span: Span,
        message: String,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Diagnostic {
        let diagnostic = Diagnostic::error(span, message);
        match self.vocabulary.advice.get(word) {
            Some(advice) => diagnostic.help(*advice),
            None => self.suggest(diagnostic, word, candidates),
        }
    }

    fn suggest<'c>(
        &self,
        problem: Diagnostic,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Diagnostic {
        if self.searches.replace(self.searches.get() + 1) >= SEARCHES {
            return problem;
        }
        problem.suggest(word, candidates.into_iter().filter(|&candidate| candidate != word))
    }

    fn parser(&mut self, code: &'a str, base: u32) -> Parser<'a> {
        self.unit.base = base;
        let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        Parser::new(self.allocator, code, SourceType::ts().with_module(true)).with_options(options)
    }

    fn parse_statements(&mut self, code: &'a str, base: u32) -> Option<&'a Ast<'a>> {
        let parsed = self.parser(code, base).parse();
        if let Some(error) = parsed.diagnostics.errors().next() {
            self.syntax_error(&error.message, error.labels.first().map(|label| label.span()));
            return None;
        }
        Some(self.allocator.alloc(parsed.program))
    }

    fn parse_expression(&mut self, span: Span) -> Option<&'a Expression<'a>> {
        let code = &self.modules[span.file as usize].code[range(span)];
        match self.parser(code, span.start).parse_expression() {
            Ok(expression) => Some(self.allocator.alloc(expression)),
            Err(errors) => {
                self.syntax_error(&errors[0].message, errors[0].labels.first().map(|label| label.span()));
                None
            }
        }
    }

    fn syntax_error(&mut self, message: &str, span: Option<oxc_span::Span>) {
        self.note_bad_syntax(self.unit.file);
        let mut letters = message.chars();
        let message = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect::<String>();
        self.error(self.span(&span.unwrap_or_default()), message);
    }
}
