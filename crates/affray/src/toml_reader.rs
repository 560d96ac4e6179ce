//! Reads TOML value by value, so that one run finds every mistake in a file and where it is.

use std::ops::Range;

use affray_core::{Diagnostic, Report, Source, Span};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

/// A range of bytes in the only file of a report.
pub(crate) fn span(bytes: Range<usize>) -> Span {
    Span { file: 0, start: bytes.start as u32, end: bytes.end as u32 }
}

/// The report on one file.
pub(crate) fn report(source: &Source, mut diagnostics: Vec<Diagnostic>) -> Report {
    diagnostics.sort();
    diagnostics.dedup();
    Report { sources: vec![source.clone()], diagnostics }
}

/// The top-level table, or the syntax errors.
pub(crate) fn parse(source: &Source) -> Result<DeTable<'_>, Report> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if errors.is_empty() {
        return Ok(table.into_inner());
    }
    let mut diagnostics: Vec<_> =
        errors.iter().map(|error| Diagnostic::error(span(error.span().unwrap_or_default()), error.message())).collect();
    // The parser stumbles on for the rest of a line, and only its first complaint there is the cause.
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    diagnostics.dedup_by(|later, first| {
        !source.text.as_bytes()[first.span.start as usize..later.span.start as usize].contains(&b'\n')
    });
    for diagnostic in &mut diagnostics {
        diagnostic.help = key_in_need_of_quotes(&source.text, diagnostic.span.start as usize)
            .map(|key| format!("put the name in quotes: \"{key}\""));
    }
    Err(report(source, diagnostics))
}

/// The key of the line that holds `offset`, if it is bare and TOML allows it only in quotes, as with most card names.
fn key_in_need_of_quotes(text: &str, offset: usize) -> Option<&str> {
    let line_start = text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |newline| newline + 1);
    let key = text[line_start..].lines().next()?.split_once('=')?.0.trim();
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (key.starts_with(char::is_alphanumeric) && !key.contains('"') && !key.chars().all(is_bare)).then_some(key)
}

/// The mistakes found in a file so far.
#[derive(Default)]
pub(crate) struct TomlReader {
    pub problems: Vec<Diagnostic>,
}

impl TomlReader {
    pub fn refuse_unknown_keys(&mut self, table: &DeTable<'_>, known: &[&str]) {
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let unknown = Diagnostic::error(span(key.span()), format!("unknown key `{}`", key.get_ref()));
            let listed = unknown.help(format!("the keys are `{}`", known.join("`, `")));
            self.problems.push(listed.suggest(key.get_ref(), known.iter().copied()));
        }
    }

    /// What `convert` makes of a value. If that is nothing, the file is told what was `wanted`.
    pub fn expect<'v, 'a, T>(
        &mut self,
        value: &'v Value<'a>,
        wanted: &str,
        convert: impl FnOnce(&'v DeValue<'a>) -> Option<T>,
    ) -> Option<T> {
        let converted = convert(value.get_ref());
        if converted.is_none() {
            self.problems.push(Diagnostic::error(span(value.span()), format!("expected {wanted}")));
        }
        converted
    }

    /// The items of a list, or none if the value is something else.
    pub fn list<'v, 'a>(&mut self, value: &'v Value<'a>, wanted: &str) -> &'v [Value<'a>] {
        self.expect(value, wanted, DeValue::as_array).map_or(&[], |items| items)
    }

    pub fn finish<T>(self, source: &Source, value: T) -> Result<T, Report> {
        if self.problems.is_empty() { Ok(value) } else { Err(report(source, self.problems)) }
    }
}

/// An integer that is not negative.
pub(crate) fn natural(value: &DeValue<'_>) -> Option<u32> {
    value.as_integer().and_then(|integer| u32::from_str_radix(integer.as_str(), integer.radix()).ok())
}
