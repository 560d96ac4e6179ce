//! The word at a cursor, and what its neighbours say about it.

use super::scan::{Kind, Token, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Name,
    Shortcut,
    /// A name after a dot.
    Member,
    /// A name after `:callSnippet.`
    Snippet,
    Number,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub kind: WordKind,
    /// Its bytes, without a shortcut's colon or a text's quotes.
    pub start: u32,
    pub end: u32,
    /// Where the expression before its dot ends.
    pub receiver_end: Option<u32>,
    /// Whether it starts a line outside all brackets.
    pub opens_statement: bool,
}

/// There is none in a comment, or between two marks.
pub(crate) fn word_at(text: &str, offset: u32) -> Option<Word> {
    let tokens = scan(0, text).ok()?;
    let is_word = |token: &Token| matches!(token.kind, Kind::Name | Kind::Shortcut | Kind::Number | Kind::Text);
    let index = tokens.iter().rposition(|token| is_word(token) && (token.start..=token.end).contains(&offset))?;
    let Token { kind, start, end, starts_line, .. } = tokens[index];
    let receiver = match tokens[..index] {
        [.., receiver, dot] if matches!(dot.kind, Kind::Mark(b'.') | Kind::OptionalDot) => Some(receiver),
        _ => None,
    };
    let receiver = receiver.filter(|receiver| receiver.kind != Kind::Mark(b'.'));
    let (kind, start, end) = match (kind, receiver) {
        (Kind::Shortcut, _) => (WordKind::Shortcut, start + 1, end),
        (Kind::Text, _) => (WordKind::Text, start + 1, end - 1),
        (Kind::Number, _) => (WordKind::Number, start, end),
        (_, Some(receiver)) if &text[receiver.start as usize..receiver.end as usize] == ":callSnippet" => {
            (WordKind::Snippet, start, end)
        }
        (_, Some(_)) => (WordKind::Member, start, end),
        (_, None) => (WordKind::Name, start, end),
    };
    let opens_statement = starts_line && tokens[..index].iter().all(|token| token.partner < index);
    let word = Word { kind, start, end, receiver_end: receiver.map(|token| token.end), opens_statement };
    (kind != WordKind::Text || (start..=end).contains(&offset)).then_some(word)
}
