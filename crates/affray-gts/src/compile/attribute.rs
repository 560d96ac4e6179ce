//! Reads `define` statements against a provider's tables of attributes.

use std::rc::Rc;

use affray_core::{Diagnostic, Flow, Span, Stop, Symbol, closest};

use super::call::SNIPPET_ARGUMENT;
use super::survey::{Declaration, Site, rows};
use super::{Compiler, Provider, Typed};
use crate::machine::{Expr, Stmt};
use crate::syntax::{ACTION_HELP, Block, Node, Positional, PositionalKind, comment, range};
use crate::vocabulary::{Signature, Type};
use crate::{ClassId, FromValue, FunctionId, Heap, Value};

/// The attribute that reads a block's statements.
const ACTION: &str = "~action";
const SNIPPET: &str = "defineSnippet";
const MAX_SNIPPETS: usize = 1000;

/// One attribute that a block may hold. Reading it fills in a model `M`.
pub struct Attribute<M, N> {
    /// Its name and the types of its values. One called `~action(body: Code)` reads the block's statements.
    pub signature: &'static str,
    /// What it means, in one line.
    pub doc: &'static str,
    /// Reads it. A fault is reported at the attribute's name.
    pub read: fn(&mut Reader<'_, '_, N>, &mut M) -> Flow,
}

impl<M, N> Attribute<M, N> {
    fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }
}

/// Lists [`Attribute`]s. Each row is a doc comment, a signature and a closure of the [`Reader`], the model, and as many
/// of the values as it needs at once.
#[macro_export]
macro_rules! attributes {
    ($(#[doc = $doc:literal] $signature:literal =>
        |$reader:pat_param, $model:pat_param $(, $arg:ident: $ty:ty)*| $body:expr;)*) => {
        &[$($crate::Attribute {
            signature: $signature,
            doc: $doc,
            read: |reader, $model| {
                $(let $arg = reader.value::<$ty>();)*
                $(let $arg = $arg?;)*
                let $reader = reader;
                $body;
                Ok(())
            },
        }),*]
    };
}

/// An attribute that is being read.
pub struct Reader<'c, 'a, N> {
    compiler: &'c mut Compiler<'a, N>,
    name: Span,
    comment: Option<Span>,
    binding: Option<Span>,
    positionals: &'c [Positional],
    block: Option<&'a Block>,
    signature: Rc<Signature>,
    /// How many parameters have been read.
    taken: usize,
}

/// Ends the reading of an attribute whose problem has been reported.
fn reported<T>() -> Flow<T> {
    Err(Stop::asked())
}

impl<'a, N: Copy> Reader<'_, 'a, N> {
    /// The next value. One that is left out is `undefined`, and a rest parameter is an array.
    pub fn value<T: FromValue>(&mut self) -> Flow<T> {
        let (index, signature) = (self.taken, self.signature.clone());
        self.taken += 1;
        let wanted = signature.argument(index).resolve(&self.compiler.unit.bindings);
        if index < signature.fixed().len() {
            return self.positionals.get(index).map_or(Ok(Value::UNDEFINED), |&one| self.read(one, &wanted))?.get();
        }
        let rest = self.positionals.get(index..).unwrap_or_default();
        let values: Vec<_> = rest.iter().map(|&each| self.read(each, &wanted)).collect();
        let list = self.compiler.heap.list(values.into_iter().collect::<Flow<Vec<_>>>()?)?;
        self.compiler.heap.freeze();
        list.get()
    }

    fn read(&mut self, positional: Positional, wanted: &Type) -> Flow<Value> {
        match self.compiler.positional(positional, wanted) {
            Typed { ty: Type::Broken, .. } => reported(),
            Typed { expr, .. } => Ok(expr.as_const().unwrap_or_default()),
        }
    }

    /// The items of an array, or the value alone if it is none.
    pub fn items<T: FromValue>(&self, value: Value) -> Flow<Vec<T>> {
        self.compiler.heap.items(value).unwrap_or(&[value]).iter().map(|item| item.get()).collect()
    }

    /// The code of a function value.
    pub fn function(&self, value: Value) -> Flow<FunctionId> {
        self.compiler.heap.function(value)
    }

    /// The constants so far.
    pub fn heap(&mut self) -> &mut Heap {
        &mut self.compiler.heap
    }

    /// Interns a text.
    pub fn symbol(&mut self, text: &str) -> Symbol {
        self.compiler.intern(text)
    }

    /// The text of a symbol.
    pub fn text(&self, symbol: Symbol) -> &str {
        self.compiler.heap.symbols.text(symbol)
    }

    /// Where the attribute's name is.
    pub fn span(&self) -> Span {
        self.name
    }

    /// Which pack this is in, counted from 0.
    pub fn pack(&self) -> usize {
        self.compiler.modules[self.name.file as usize].pack
    }

    /// How many problems have been met. A definition that adds to them may be incomplete for that reason alone.
    pub fn problems(&self) -> usize {
        self.compiler.problems
    }

    /// The name after `as`.
    pub fn binding(&self) -> Option<&'a str> {
        self.binding.map(|binding| self.compiler.text(binding))
    }

    /// The id that the compiler has allotted, if this is the `name` of a definition without one.
    pub fn allotted_id(&self) -> Option<u32> {
        self.compiler.allotted_ids.get(&(self.name.file, self.name.start)).copied()
    }

    /// The text after a tag such as `@name` in the attribute's doc comment, unless that is empty.
    pub fn documented(&self, tag: &str) -> Option<String> {
        comment::tagged(self.compiler.text(self.comment?), tag)
    }

    /// What the attribute's doc comment says of it: the `@description`, or else the text before any tag.
    pub fn description(&self) -> String {
        self.comment.and_then(|span| comment::description(self.compiler.text(span))).unwrap_or_default()
    }

    /// The attribute's name, such as the word after `define`.
    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// Makes a word or an id one that code may mention as a `noun`.
    pub fn declare(&mut self, noun: &'static str, word: impl Into<Value>) {
        let word = word.into();
        self.compiler.declare_word(noun, word);
        if let Some(definition) = self.compiler.survey.as_ref().and_then(|survey| survey.definition) {
            let text = word.as_text().map(|word| self.text(word));
            let mut spans = self.positionals.iter().map(|value| value.span);
            let span = spans.find(|&span| Some(self.compiler.text(span).trim_matches(['"', '\''])) == text);
            let declaration = Declaration { noun, word, span: span.unwrap_or(self.name), definition };
            self.compiler.survey.iter_mut().for_each(|survey| survey.declarations.push(declaration));
        }
    }

    /// The words that need no declaration as a `noun`.
    pub fn predeclared(&self, noun: &str) -> impl Iterator<Item = &'static str> + Clone {
        self.compiler.vocabulary.predeclared.iter().filter(move |(other, _)| *other == noun).map(|&(_, word)| word)
    }

    /// Says that other definitions may give this one's entity variables.
    pub fn share_variables(&mut self) {
        self.compiler.unit.owner = None;
    }

    /// Sets the class of `:e`, and of the type `E`, until this attribute ends. Nothing is said about an unknown one.
    pub fn event(&mut self, class: Option<ClassId>) {
        self.compiler.unit.bindings = [(b'E', class.map_or(Type::Broken, Type::Class))].into_iter().collect();
    }

    /// Reports a problem, and goes on.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.compiler.report(diagnostic);
    }

    /// Reads the attribute's block, if it has one, into a model. Earlier tables win.
    pub fn block<M>(&mut self, tables: &[&[Attribute<M, N>]], model: &mut M) {
        self.compiler.note_block(self.name, tables);
        let Some(block) = self.block.take() else { return };
        self.compiler.problems += usize::from(block.is_broken);
        if let (true, Some(owner)) = (block.is_broken, self.compiler.unit.owner) {
            self.compiler.mentions.variables[owner] = None;
        }
        for node in &block.attributes {
            self.compiler.attribute(node, tables, model);
        }
        let Some(span) = block.action.or(block.refused_action.filter(|&span| self.compiler.holds_cursor(span))) else {
            return;
        };
        match tables.iter().copied().flatten().find(|attribute| attribute.name() == ACTION) {
            Some(attribute) => {
                let positionals = vec![Positional { kind: PositionalKind::CodeStatements, span }];
                let node = Node { name: span, positionals, block: None, binding: None, comment: None };
                self.compiler.read(&node, None, attribute, model);
            }
            None => {
                let problem = Diagnostic::error(span, format!("`{}` takes no statements", self.signature.name));
                self.report(problem.help("put them in a handler: `on event { ... }`"));
            }
        }
    }

    /// Compiles the block as the snippet of this name, in which `:e` is the caller's argument.
    pub(crate) fn snippet(&mut self, name: Option<Symbol>) {
        let name = name.map_or("default", |name| self.text(name));
        let id = self.compiler.unit.snippets.iter().find(|(other, _)| *other == name).map(|&(_, id)| id);
        if let (Some(id), Some(block)) = (id, self.block.take_if(|block| block.attributes.is_empty())) {
            let span = block.action.unwrap_or(Span { end: self.name.start, ..self.name });
            self.compiler.code(id, Positional { kind: PositionalKind::CodeStatements, span }, true);
        }
    }
}

impl<'a, N: Copy> Compiler<'a, N> {
    pub(super) fn define<P: Provider<Native = N>>(&mut self, provider: &mut P, definition: &'a Node) {
        self.unit.owner = Some(self.mentions.variables.len());
        self.mentions.variables.push(Some(Vec::new()));
        self.reserve_snippets(definition);
        self.survey.iter_mut().for_each(|survey| survey.definition = Some(definition));
        self.attribute(definition, &[P::KINDS], provider);
        self.survey.iter_mut().for_each(|survey| survey.definition = None);
    }

    /// Snippets can be called before they are defined, so they get their functions first.
    fn reserve_snippets(&mut self, node: &'a Node) {
        if self.text(node.name) == SNIPPET {
            if self.unit.snippets.len() == MAX_SNIPPETS {
                return drop(self.error(node.name, format!("a definition can have at most {MAX_SNIPPETS} snippets")));
            }
            let first = node.positionals.first().map(|first| (first.kind, self.text(first.span)));
            let first = first.filter(|(kind, text)| *kind == PositionalKind::Word || text.starts_with(['"', '\'']));
            let name = first.map_or("default", |(_, name)| name.trim_matches(['"', '\'']));
            if self.unit.snippets.iter().any(|(other, _)| *other == name) {
                self.error(node.name, format!("the snippet `{name}` is defined twice"));
            }
            let id = self.reserve_function();
            self.unit.snippets.push((name, id));
        }
        node.block.iter().flat_map(|block| &block.attributes).for_each(|inner| self.reserve_snippets(inner));
    }

    fn attribute<M>(&mut self, node: &'a Node, tables: &[&[Attribute<M, N>]], model: &mut M) {
        self.note_site(node.name, |_| Site::Attribute(tables.iter().flat_map(|table| rows(table)).collect()));
        let all = || tables.iter().copied().flatten();
        let find =
            |name: &str| all().find(|each| each.signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')));
        let name = self.text(node.name);
        let mut attribute = find(name);
        if attribute.is_none() {
            let names = || all().map(Attribute::name).filter(|&name| name != ACTION);
            let mut problem = self.unknown(node.name, format!("there is no attribute `{name}` here"), name, names());
            if node.positionals.first().is_some_and(|first| first.span.start == node.name.end) {
                problem = problem.help(ACTION_HELP);
            } else if !self.vocabulary.advice.contains_key(name) {
                // Reading it as what was meant keeps one slip from being reported many times.
                attribute = closest(name, names()).and_then(find);
            }
            if problem.help.is_none() {
                problem = problem.help(format!("there are `{}`", names().collect::<Vec<_>>().join("`, `")));
            }
            self.report(problem);
        }
        if let Some(attribute) = attribute {
            self.read(node, node.block.as_ref(), attribute, model);
        }
    }

    fn read<M>(&mut self, node: &Node, block: Option<&'a Block>, attribute: &Attribute<M, N>, model: &mut M) {
        let parsed = self.signatures.entry(attribute.signature);
        let signature = parsed.or_insert_with(|| self.vocabulary.parse(attribute.signature).into()).clone();
        let name = signature.name;
        // While it is being typed, an attribute may lack values, or fail before it reads the one at the cursor.
        if let Some(index) = node.positionals.iter().position(|value| self.holds_cursor(value.span)) {
            self.positional(node.positionals[index], &signature.argument(index).resolve(&self.unit.bindings));
        }
        if !signature.takes(node.positionals.len()) {
            let form = format!("{name} {}", signature.outline());
            let problem = Diagnostic::error(node.name, format!("these values do not fit `{name}`"));
            return drop(self.report(problem.help(format!("write `{};`", form.trim_end()))));
        }
        let bindings = self.unit.bindings.clone();
        let Node { name: span, comment, ref positionals, .. } = *node;
        let binding = node.binding.map(|binding| binding.name);
        let mut reader =
            Reader { compiler: self, name: span, comment, binding, positionals, block, signature, taken: 0 };
        let result = (attribute.read)(&mut reader, model);
        let unread = reader.block.filter(|block| !block.attributes.is_empty() || block.action.is_some());
        self.note_event(node);
        self.unit.bindings = bindings;
        match result {
            Ok(()) if unread.is_some() => drop(self.error(span, format!("`{name}` does not take this block"))),
            Ok(()) => {}
            Err(mut stop) => {
                if let Some(fault) = stop.fault_mut() {
                    self.error(span, std::mem::take(&mut fault.message));
                }
                if let Some(owner) = self.unit.owner {
                    self.mentions.variables[owner] = None;
                }
            }
        }
    }

    fn positional(&mut self, positional: Positional, wanted: &Type) -> Typed<N> {
        let span = positional.span;
        let value = match positional.kind {
            PositionalKind::Word => {
                self.note_value(span, wanted, true);
                self.text_constant(self.text(span))
            }
            PositionalKind::Expression => {
                let Some(expression) = self.parse_expression(span) else { return self.broken() };
                // A value that had to be computed is checked again, now that it is known.
                self.evaluate(span, |this| this.checked(expression, wanted))
            }
            PositionalKind::CodeExpression | PositionalKind::CodeStatements => {
                let id = self.reserve_function();
                self.code(id, positional, false);
                self.fold(Typed::new(Expr::Closure(id, [].into()), Type::Code), 0, span)
            }
        };
        let is_code = value.expr.as_const().is_some_and(|value| value.is(ClassId::CLOSURE));
        if positional.kind == PositionalKind::Expression && is_code { value } else { self.check(value, wanted, span) }
    }

    /// Compiles a function of the context.
    fn code(&mut self, id: FunctionId, Positional { kind, span }: Positional, is_snippet: bool) {
        self.unit.has_context = true;
        self.closure(id, vec![Type::Any; is_snippet.into()], span, |this| {
            if is_snippet {
                this.add_parameter(SNIPPET_ARGUMENT, Span { end: span.start, ..span }, 0, Type::Any);
            }
            let body = if kind == PositionalKind::CodeExpression {
                this.parse_expression(span).map(|expression| Stmt::Return(this.value(expression).expr))
            } else {
                let code = &this.modules[span.file as usize].code[range(span)];
                this.parse_statements(code, span.start).map(|ast| this.block(&ast.body))
            };
            body.unwrap_or(Stmt::Block([].into()))
        });
        self.unit.has_context = false;
    }
}
