//! What the compiler notes on its way for an editor or a manual. An ordinary compilation has no survey.

use affray_core::{Source, Span};
use rustc_hash::FxHashMap;

use super::scope::Local;
use super::{Attribute, Compiler, Provider, STACK, Unit, compile_files};
use crate::Value;
use crate::syntax::{Node, Word};
use crate::vocabulary::{Bindings, Type};

/// The signature and the doc line of an attribute.
pub(crate) type Row = (&'static str, &'static str);

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The file and the word that are asked about.
    pub cursor: Option<(u32, Word)>,
    /// The innermost place around the cursor.
    pub site: Option<Site<'a>>,
    /// The type of what stands before the dot before the cursor.
    pub receiver: Option<Type>,
    /// The type of `:e` in the attribute whose value the cursor is on.
    pub event: Option<Type>,
    /// Whether the cursor's file has code that does not parse.
    pub has_bad_syntax: bool,
    /// The definition that is being read, and the one that the cursor is in.
    pub definition: Option<&'a Node>,
    pub own_definition: Option<&'a Node>,
    pub declarations: Vec<Declaration<'a>>,
    /// Without a cursor, what each attribute was found to take, by the offset of its name.
    pub blocks: FxHashMap<u32, Opening>,
}

/// What an attribute opens.
#[derive(Default)]
pub(crate) struct Opening {
    /// The attributes that its block may hold, table by table.
    pub tables: Vec<Vec<Row>>,
    /// The type of `:e` in it.
    pub event: Option<Type>,
}

pub(super) enum Site<'a> {
    Attribute(Vec<Row>),
    Value(Surroundings<'a>),
    /// A key of an object literal of this type.
    Key(Type),
    /// The name of a local, where it is declared.
    Declared(Local<'a>),
    /// A name in an import from a file, or the path of that file.
    Import(usize),
}

/// What can be named where a value stands.
pub(super) struct Surroundings<'a> {
    pub wanted: Type,
    /// Whether the value is an attribute's, where a word needs no quotes.
    pub is_bare: bool,
    pub locals: Vec<Local<'a>>,
    pub has_context: bool,
    pub bindings: Bindings,
    pub snippets: Vec<&'a str>,
}

/// A word or an id that content declares.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub noun: &'static str,
    pub word: Value,
    pub span: Span,
    pub definition: &'a Node,
}

pub(crate) fn rows<M, N>(table: &[Attribute<M, N>]) -> Vec<Row> {
    table.iter().map(|attribute| (attribute.signature, attribute.doc)).collect()
}

/// Compiles one file, and gives what each of its attributes opens.
pub(crate) fn openings<P: Provider + Default>(text: &str) -> FxHashMap<u32, Opening> {
    let source = Source::new("survey.gts", text);
    let mut openings = FxHashMap::default();
    stacker::grow(STACK, || {
        compile_files(&mut P::default(), &[(0, &source)], Some(None), |compiler| {
            openings = compiler.survey.take().unwrap_or_default().blocks;
        })
    });
    openings
}

impl<'a, N: Copy> Compiler<'a, N> {
    /// Whether a span holds the word that is asked about.
    #[inline]
    pub(super) fn holds_cursor(&self, span: Span) -> bool {
        let cursor = self.survey.as_ref().and_then(|survey| survey.cursor.as_ref());
        cursor.is_some_and(|(file, word)| *file == span.file && span.start <= word.start && word.end <= span.end)
    }

    #[inline]
    pub(super) fn note_site(&mut self, span: Span, site: impl FnOnce(&Self) -> Site<'a>) {
        if self.holds_cursor(span) {
            let site = site(self);
            if let Some(survey) = &mut self.survey {
                (survey.site, survey.own_definition) = (Some(site), survey.definition);
            }
        }
    }

    #[inline]
    pub(super) fn note_value(&mut self, span: Span, wanted: &Type, is_bare: bool) {
        self.note_site(span, |this| {
            let Unit { functions, has_context, bindings, snippets, .. } = &this.unit;
            Site::Value(Surroundings {
                wanted: wanted.clone(),
                is_bare,
                locals: functions.iter().flat_map(|function| function.locals.iter().cloned()).collect(),
                has_context: *has_context,
                bindings: bindings.clone(),
                snippets: snippets.iter().map(|&(name, _)| name).collect(),
            })
        });
    }

    #[inline]
    pub(super) fn note_type(&mut self, span: Span, ty: &Type) {
        if let Some(Survey { cursor: Some((file, word)), receiver, .. }) = self.survey.as_deref_mut()
            && (*file, word.receiver_end) == (span.file, Some(span.end))
        {
            *receiver = Some(ty.clone());
        }
    }

    /// Notes the type of `:e` that an attribute has set.
    pub(super) fn note_event(&mut self, node: &Node) {
        let is_asked = node.positionals.first().is_some_and(|first| self.holds_cursor(first.span));
        let Some(survey) = &mut self.survey else { return };
        let event = self.unit.bindings.first().map(|(_, ty)| ty.clone());
        match survey.cursor {
            None => survey.blocks.entry(node.name.start).or_default().event = event,
            Some(_) if is_asked => survey.event = event,
            Some(_) => {}
        }
    }

    pub(super) fn note_block<M>(&mut self, name: Span, tables: &[&[Attribute<M, N>]]) {
        if let Some(survey) = self.survey.as_mut().filter(|survey| survey.cursor.is_none()) {
            let tables = tables.iter().filter(|table| !table.is_empty()).map(|table| rows(table));
            survey.blocks.entry(name.start).or_default().tables = tables.collect();
        }
    }

    pub(super) fn note_bad_syntax(&mut self, file: u32) {
        if let Some(survey) = &mut self.survey {
            survey.has_bad_syntax |= survey.cursor.as_ref().is_some_and(|(own, _)| *own == file);
        }
    }
}
