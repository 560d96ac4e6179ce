//! Finds what GamingTS adds to TypeScript, so that oxc can parse the rest with every offset intact.

pub(crate) mod comment;
mod define;
pub(crate) mod mend;
mod scan;
mod word;

use std::ops::Range;

use affray_core::{Diagnostic, Span};

pub(crate) use define::{ACTION_HELP, Block, Node, Positional, PositionalKind};
pub(crate) use word::{Word, WordKind, word_at};

/// A file, taken apart.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// The text with each shortcut's colon blanked.
    pub code: String,
    /// The same with the `define` statements blanked too.
    pub rest: String,
    pub definitions: Vec<Node>,
    /// Whether a name may have been lost with an attribute that could not be read.
    pub is_broken: bool,
}

/// Takes a file apart. There is no outline if its brackets or quotes do not match.
pub(crate) fn outline(file: u32, text: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Outline> {
    let tokens = scan::scan(file, text).map_err(|problem| diagnostics.push(problem)).ok()?;
    let mut code = text.to_owned();
    for token in tokens.iter().filter(|token| token.kind == scan::Kind::Shortcut) {
        code.replace_range(token.start as usize..token.start as usize + 1, " ");
    }
    let mut rest = code.clone();
    let mut definitions = Vec::new();
    let mut is_broken = false;
    for (span, definition) in define::definitions(file, text, &tokens, diagnostics) {
        rest.replace_range(range(span), &(";".to_owned() + &" ".repeat(range(span).len() - 1)));
        is_broken |= definition.as_ref().is_none_or(Node::lacks_its_name);
        definitions.extend(definition);
    }
    Some(Outline { code, rest, definitions, is_broken })
}

pub(crate) fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
