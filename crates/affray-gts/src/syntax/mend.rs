//! Makes half-typed text readable, for an editor's questions. Text is blanked in place and added at one point only, so
//! offsets survive.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::outline;
use super::scan::{closers, continues_name};

/// A line that starts with one of these, with no indent, is taken to start a statement of the file.
const OPENINGS: [&str; 8] = ["define ", "const ", "export ", "import ", "function ", "type ", "interface ", "/**"];
/// The lines of a broken definition that are worth keeping, because they declare its name.
const NAMING: [&str; 3] = ["id ", "idHint ", "name "];
/// Ends the word at the cursor, so that there is one even before its first letter is typed.
const PLACEHOLDER: &str = "_";

/// One guess at what a file is going to be.
pub(crate) struct Repair {
    pub text: String,
    pub cursor: usize,
    added: Range<usize>,
}

impl Repair {
    pub fn typed_offset(&self, offset: usize) -> usize {
        if offset >= self.added.end { offset - self.added.len() } else { offset.min(self.added.start) }
    }
}

/// Whether its brackets match, and all but its definitions parses.
fn is_sound(text: &str) -> bool {
    outline(0, text, &mut Vec::new()).is_some_and(|outline| {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &outline.rest, SourceType::ts().with_module(true)).parse();
        parsed.diagnostics.errors().next().is_none()
    })
}

fn blank(text: &str) -> String {
    " ".repeat(text.len())
}

fn keep_lines(text: &str, is_kept: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n').map(|line| if is_kept(line.trim()) { line.into() } else { blank(line) }).collect()
}

/// The ranges of a file's statements, going by its indentation.
fn statements(text: &str) -> Vec<Range<usize>> {
    let line_starts = text.match_indices('\n').map(|(newline, _)| newline + 1);
    let starts = line_starts.filter(|&start| OPENINGS.iter().any(|opening| text[start..].starts_with(opening)));
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A text of the same length without its broken statements, if it has any.
pub(crate) fn mend(text: &str) -> Option<String> {
    let sound_part = |statement: &str| if is_sound(statement) { statement.into() } else { skeleton(statement) };
    (!is_sound(text)).then(|| statements(text).into_iter().map(|range| sound_part(&text[range])).collect())
}

/// As much of a broken definition as names it.
fn skeleton(statement: &str) -> String {
    let is_head = |line: &str| line.starts_with("define ") && line.ends_with('{');
    let is_naming = |line: &str| NAMING.iter().any(|word| line.starts_with(word)) && line.contains(" as ");
    let mut kept = keep_lines(statement, |line| is_head(line) || is_naming(line));
    let end = kept.trim_end().len();
    kept.replace_range(end..kept.ceil_char_boundary(end + 1), "}");
    if kept.len() == statement.len() && is_sound(&kept) { kept } else { blank(statement) }
}

/// Readable versions of a file, from the most faithful to the least. Each keeps the word at the cursor.
pub(crate) fn repairs(text: &str, cursor: usize, is_typing: bool) -> impl Iterator<Item = Repair> {
    let end = cursor + text[cursor..].find(|c| !continues_name(c)).unwrap_or(text.len() - cursor);
    let own = statements(text).into_iter().rfind(|range| range.start <= cursor).unwrap_or_default();
    let line_start = text[..cursor].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[end..].find(['\r', '\n']).map_or(text.len(), |length| end + length);
    let placeholder = if is_typing { PLACEHOLDER } else { "" };

    let repair = move |head: &str, closers: &str, tail: &str| {
        let added = end..end + placeholder.len() + closers.len();
        let repair = Repair { text: [head, placeholder, closers, tail].concat(), cursor, added };
        is_sound(&repair.text).then_some(repair)
    };
    let guesses = std::iter::once_with(move || {
        let [before, after] = [&text[..own.start], &text[own.end..]].map(|part| mend(part).unwrap_or(part.into()));
        let head = before.clone() + &text[own.start..end];
        let is_finished = |line: &str| line.ends_with([';', '{', '}', '(', '[', ',']);
        let tidy_head = before + &keep_lines(&text[own.start..line_start], is_finished) + &text[line_start..end];
        let whole = repair(&head, "", &(text[end..own.end].to_owned() + &after));
        // Cuts the text from the word up to `cut`, and closes the brackets that were opened after `from`.
        let closed = |head: &str, from: usize, cut: usize| {
            let tail = blank(&text[end..cut]) + &text[cut..own.end] + &after;
            repair(head, &closers(&(head.to_owned() + placeholder), from)?, &tail)
        };
        let whole = whole.filter(|whole| whole.text[..end] != text[..end] || !whole.text.ends_with(&text[end..]));
        [whole, closed(&head, line_start, line_end), closed(&head, 0, own.end), closed(&tidy_head, 0, own.end)]
    });
    repair(&text[..end], "", &text[end..]).into_iter().chain(guesses.flatten().flatten())
}
