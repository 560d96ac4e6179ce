//! Reads TOML value by value, so that one run finds every mistake in a file and where it is.

use std::ops::Range;

use affray_core::{Diagnostic, Report, Source, Span};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) type Value<'a> = Spanned<DeValue<'a>>;

/// The largest manifest, deck or team. The parser needs 100 times the size of a file that is all mistakes.
const MAX_BYTES: usize = 1 << 20;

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
    if source.text.len() > MAX_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(report(source, vec![Diagnostic::error(span(0..0), message)]));
    }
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
        let offset = source.text.floor_char_boundary(diagnostic.span.start as usize);
        let quotes =
            || key_in_need_of_quotes(&source.text, offset).map(|key| format!("put the name in quotes: \"{key}\""));
        diagnostic.help = look_alike(&source.text, offset).or_else(quotes);
    }
    Err(report(source, diagnostics))
}

/// Word processors, web pages and Chinese keyboards give spaces and punctuation that only look like TOML's.
fn look_alike(text: &str, offset: usize) -> Option<String> {
    let mut around = text[offset..].chars().take(1).chain(text[..offset].chars().next_back());
    around.find_map(|found| {
        let meant = match found {
            '“' | '”' | '‘' | '’' => '"',
            '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(found) - 0xfee0).filter(char::is_ascii_punctuation)?,
            _ if found.is_whitespace() && !found.is_ascii() => ' ',
            _ => return None,
        };
        Some(format!("`{found}` here is U+{:04X}; type a plain `{meant}`", u32::from(found)))
    })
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
