//! Problems in content: data here, text at the edge.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Lines longer than this are named but not quoted, which keeps rendering linear in the number of problems.
const LONGEST_QUOTED_LINE: usize = 1000;
/// Nobody reads more problems than this, and each takes its time to draw.
const MOST_RENDERED: usize = 1000;

/// One file of content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Names the file in messages, and is what imports are resolved against. Folders are separated by `/`.
    pub path: String,
    /// The file's text.
    pub text: Arc<str>,
}

impl Source {
    /// A file with this path and text. A byte order mark is dropped, and a line that ends in a lone carriage return
    /// gets a line feed in its place.
    pub fn new(path: impl Into<String>, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let lines = || text.split("\r\n").map(|line| line.replace('\r', "\n")).collect::<Vec<_>>();
        Self { path: path.into(), text: if text.contains('\r') { lines().join("\r\n").into() } else { text.into() } }
    }

    /// Where a byte offset lies.
    pub fn locate(&self, offset: u32) -> Location {
        let before = &self.text[..self.text.floor_char_boundary(offset as usize)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Location {
            path: self.path.clone(),
            line: 1 + before.bytes().filter(|&byte| byte == b'\n').count(),
            column: 1 + before[line_start..].chars().count(),
        }
    }
}

/// A range of bytes in one of a compilation's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file's position in the compilation.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

/// A place as people name it. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Location {
    /// The file.
    pub path: String,
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", printable(&self.path), self.line, self.column)
    }
}

/// Whether a problem stops content from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The content cannot run.
    Error,
    /// The content runs, but probably not as meant.
    Warning,
}

/// One problem in content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// Where it is.
    pub span: Span,
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// A likely fix.
    pub help: Option<String>,
}

impl Diagnostic {
    /// A problem that stops the content from running.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { span, severity: Severity::Error, message: message.into(), help: None }
    }

    /// A problem that the content can run with.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// Sets the likely fix.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the candidate closest to `wrong`, if one is close. An earlier fix stays otherwise.
    #[must_use]
    pub fn suggest<'a>(self, wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(wrong, candidates) {
            Some(right) => self.help(format!("did you mean `{right}`?")),
            None => self,
        }
    }
}

/// The candidate that `wrong` is most likely a misspelling of.
pub fn closest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = wrong.chars().count();
    let tolerance = (length / 3).clamp(1, 4);
    let wrong = wrong.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&wrong, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// `text` with control characters escaped, so that a name from a pack cannot drive the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Counts lines from one problem to the next, so that a file is read once however many it has.
#[derive(Default)]
struct Cursor {
    file: u32,
    offset: usize,
    line_start: usize,
    lines: usize,
    columns: usize,
}

impl Cursor {
    fn move_to(&mut self, file: u32, text: &str, offset: usize) {
        if file != self.file || offset < self.offset {
            *self = Self { file, ..Self::default() };
        }
        for (index, character) in text[self.offset..offset].char_indices() {
            self.columns += 1;
            if character == '\n' {
                (self.lines, self.columns, self.line_start) = (self.lines + 1, 0, self.offset + index + 1);
            }
        }
        self.offset = offset;
    }
}

/// The problems of one compilation, with the files that they point into.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The files, as [`Span::file`] counts them.
    pub sources: Vec<Source>,
    /// The problems, in order of file and position.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// How many problems have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// Where a span starts.
    pub fn locate(&self, span: Span) -> Location {
        self.sources[span.file as usize].locate(span.start)
    }

    /// The problems with their source lines, for a terminal. Of more than 1,000, warnings are the first to be left out.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut cursor = Cursor::default();
        let mut room_for_warnings = MOST_RENDERED.saturating_sub(self.count(Severity::Error));
        let has_room = |each: &&Diagnostic| {
            each.severity == Severity::Error
                || room_for_warnings.checked_sub(1).map(|left| room_for_warnings = left).is_some()
        };
        let shown = self.diagnostics.iter().filter(has_room).take(MOST_RENDERED);
        let mut text: String = shown.map(|each| renderer.render(&[self.group(each, &mut cursor)]) + "\n\n").collect();
        if self.diagnostics.len() > MOST_RENDERED {
            text += &format!("{} more problems are not shown\n\n", self.diagnostics.len() - MOST_RENDERED);
        }
        // The renderer makes the other control characters of a quoted line visible, but not these.
        text.replace(|c| ('\u{80}'..='\u{9f}').contains(&c), "\u{fffd}")
    }

    fn group<'a>(&'a self, diagnostic: &'a Diagnostic, cursor: &mut Cursor) -> Group<'a> {
        let Source { path, text } = &self.sources[diagnostic.span.file as usize];
        let start = text.floor_char_boundary(diagnostic.span.start as usize);
        cursor.move_to(diagnostic.span.file, text, start);
        let (line, column, from) = (cursor.lines + 1, cursor.columns + 1, cursor.line_start);
        let ahead = &text[start..text.ceil_char_boundary(start + LONGEST_QUOTED_LINE + 1)];
        let to = start + ahead.find(['\r', '\n']).unwrap_or(ahead.len());
        let end = text.floor_char_boundary(diagnostic.span.end as usize).clamp(start, to);

        let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(printable(&diagnostic.message));
        let group = if text.is_empty() {
            title.element(Origin::path(printable(path)))
        } else if to - from > LONGEST_QUOTED_LINE {
            title.element(Origin::path(printable(path)).line(line).char_column(column))
        } else {
            let quote = Snippet::source(&text[from..to]).path(printable(path)).line_start(line);
            title.element(quote.annotation(AnnotationKind::Primary.span(start - from..end - from)))
        };
        group.elements(diagnostic.help.as_deref().map(|help| Level::HELP.message(printable(help))))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

impl std::error::Error for Report {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_ignore_a_byte_order_mark() {
        let source = Source::new("a.gts", "\u{feff}x\r\n冻结 y");
        assert_eq!(source.locate(10).to_string(), "a.gts:2:4");
    }

    #[test]
    fn only_near_misses_are_suggested() {
        let words = ["duration", "usage", "shield"];
        assert_eq!(closest("Duartion", words), Some("duration"));
        assert_eq!(closest("banana", words), None);
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("a\u{1b}[2J冻"), "a\\u{1b}[2J冻");
        let sources = vec![Source::new("a.gts", "x \u{1b}[2J \u{9b}2J")];
        let report = Report { sources, diagnostics: vec![Diagnostic::error(Span::default(), "bad")] };
        assert!(!report.render(false).contains(['\u{1b}', '\u{9b}']));
    }
}
