//! The structure of `define` statements. Expressions and statements inside them are left as spans.

use affray_core::{Diagnostic, Span};

use super::scan::{Kind, Token};

/// A statement in a block that starts with one of these words starts the action.
const ACTION_WORDS: &str = "as async await break case catch class const continue debugger default define delete do \
    else enum export extends false finally for from function get if implements import in instanceof interface let new \
    null of package private protected public return set static super switch this throw true try type typeof var void \
    while with yield";

/// An attribute as it is written.
#[derive(Debug)]
pub(crate) struct Node {
    /// The name, without quotes.
    pub name: Span,
    pub positionals: Vec<Positional>,
    pub block: Option<Block>,
    pub binding: Option<Binding>,
    /// The doc comment before it.
    pub comment: Option<Span>,
}

impl Node {
    pub fn lacks_its_name(&self) -> bool {
        let lacks = |block: &Block| block.is_broken && block.attributes.iter().all(|inner| inner.binding.is_none());
        self.block.as_ref().is_some_and(lacks)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    pub attributes: Vec<Node>,
    pub action: Option<Span>,
    /// An action that was refused for holding an attribute, as a half-typed name looks like one.
    pub refused_action: Option<Span>,
    /// Whether something in it could not be read, and has been reported.
    pub is_broken: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub name: Span,
    pub is_public: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Positional {
    pub kind: PositionalKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PositionalKind {
    /// A lone lower-case name, which is text.
    Word,
    Expression,
    /// `:( ... )`, with the brackets.
    CodeExpression,
    /// `:{ ... }`, without the brackets.
    CodeStatements,
}

type Parsed<T> = Result<T, Diagnostic>;

struct Parser<'a> {
    file: u32,
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// Each `define` statement's span, and its attribute if that could be read.
pub(super) fn definitions(
    file: u32,
    text: &str,
    tokens: &[Token],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(Span, Option<Node>)> {
    let mut parser = Parser { file, text, tokens, at: 0, diagnostics };
    let mut found = Vec::new();
    while parser.kind() != Kind::End {
        let first = parser.at;
        let is_definition = parser.word(first) == "define"
            && parser.starts_statement(first)
            && matches!(tokens[first + 1], Token { kind: Kind::Name | Kind::Text, starts_line: false, .. });
        parser.skip();
        if is_definition {
            let comment = tokens[first].comment.map(|(start, end)| Span { file, start, end });
            let node = parser.attribute_or_skip().map(|node| Node { comment, ..node });
            found.push((parser.span(first, parser.at - 1), node));
        }
    }
    found
}

fn is_action_word(word: &str) -> bool {
    thread_local! {
        static WORDS: rustc_hash::FxHashSet<&'static str> = ACTION_WORDS.split(' ').collect();
    }
    WORDS.with(|words| words.contains(word))
}

impl<'a> Parser<'a> {
    fn kind(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn word(&self, index: usize) -> &'a str {
        &self.text[self.tokens[index].start as usize..self.tokens[index].end as usize]
    }

    fn span(&self, first: usize, last: usize) -> Span {
        Span { file: self.file, start: self.tokens[first].start, end: self.tokens[last].end }
    }

    fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(self.span(self.at, self.at), message)
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.kind() == kind;
        self.at += usize::from(is_there);
        is_there
    }

    /// Moves past a token, or past a pair of brackets and all between them.
    fn skip(&mut self) {
        while let Kind::Open(_) = self.kind() {
            self.at = self.tokens[self.at].partner;
        }
        self.at += 1;
    }

    fn starts_statement(&self, index: usize) -> bool {
        let Some(last) = index.checked_sub(1) else { return true };
        matches!(self.word(last), ";" | "}") || self.tokens[index].starts_line && self.tokens[last].ends_operand
    }

    fn at_attribute_end(&self) -> bool {
        self.tokens[self.at].starts_line || matches!(self.kind(), Kind::Mark(b';') | Kind::Close | Kind::End)
    }

    fn attribute_or_skip(&mut self) -> Option<Node> {
        let first = self.at;
        let problem = match self.attribute() {
            Ok(node) => return Some(node),
            Err(problem) => problem,
        };
        self.diagnostics.push(problem);
        while self.at == first || !self.at_attribute_end() {
            self.skip();
        }
        self.eat(Kind::Mark(b';'));
        None
    }

    fn attribute(&mut self) -> Parsed<Node> {
        let mut name = self.span(self.at, self.at);
        let comment = self.tokens[self.at].comment.map(|(start, end)| Span { start, end, ..name });
        if self.eat(Kind::Text) {
            name = Span { start: name.start + 1, end: name.end - 1, ..name };
        } else if !self.eat(Kind::Name) {
            return Err(self.error("expected an attribute").help(ACTION_HELP));
        }
        if matches!(self.kind(), Kind::Mark(b'.' | b'=') | Kind::OptionalDot) {
            return Err(Diagnostic::error(name, "this statement is read as an attribute").help(ACTION_HELP));
        }

        let mut positionals = Vec::new();
        let mut more = !self.at_attribute_end() && self.word(self.at) != "as";
        while more && self.kind() != Kind::Open(b'{') {
            positionals.push(self.positional()?);
            more = self.eat(Kind::Mark(b','));
        }
        let block = (self.kind() == Kind::Open(b'{')).then(|| self.block());
        let binding = if self.word(self.at) == "as" { Some(self.binding()?) } else { None };
        if !self.at_attribute_end() && block.is_none() {
            let help = "separate values with commas, and put an expression with operators in parentheses";
            return Err(self.error("expected the end of the attribute").help(help));
        }
        self.eat(Kind::Mark(b';'));
        Ok(Node { name, positionals, block, binding, comment })
    }

    fn binding(&mut self) -> Parsed<Binding> {
        self.at += 1;
        let access = self.word(self.at);
        self.at += usize::from(matches!(access, "public" | "private" | "protected"));
        let name = self.span(self.at, self.at);
        if !self.eat(Kind::Name) {
            return Err(self.error("expected a name after `as`"));
        }
        Ok(Binding { name, is_public: access != "private" })
    }

    fn positional(&mut self) -> Parsed<Positional> {
        if self.eat(Kind::Mark(b':')) {
            return self.code();
        }
        let first = self.at;
        self.eat(Kind::Mark(b'-'));
        match self.kind() {
            Kind::Name | Kind::Number | Kind::Text | Kind::Template | Kind::Open(b'(' | b'[' | b'$') => self.skip(),
            _ => return Err(self.error("expected a value").help("code goes in `:( ... )` or `:{ ... }`")),
        }
        loop {
            let same_line = !self.tokens[self.at].starts_line;
            match self.kind() {
                Kind::Mark(b'.') | Kind::OptionalDot => {
                    self.at += 1;
                    self.eat(Kind::Name);
                }
                Kind::Open(b'(' | b'[') | Kind::Mark(b'!') if same_line => self.skip(),
                Kind::Mark(b'<') if same_line => self.skip_type_arguments()?,
                _ => break,
            }
        }
        let word = self.word(first);
        let is_word = self.at == first + 1
            && word.starts_with(|c: char| c.is_ascii_lowercase() || c == '_')
            && !matches!(word, "true" | "false" | "null");
        let kind = if is_word { PositionalKind::Word } else { PositionalKind::Expression };
        Ok(Positional { kind, span: self.span(first, self.at - 1) })
    }

    fn code(&mut self) -> Parsed<Positional> {
        if self.kind() == Kind::Mark(b'<') {
            self.skip_type_arguments()?;
        }
        let Kind::Open(bracket @ (b'(' | b'{')) = self.kind() else {
            return Err(self.error("expected `(` or `{` after `:`"));
        };
        let span = self.span(self.at, self.tokens[self.at].partner);
        self.skip();
        Ok(match bracket {
            b'(' => Positional { kind: PositionalKind::CodeExpression, span },
            _ => {
                let span = Span { start: span.start + 1, end: span.end - 1, ..span };
                Positional { kind: PositionalKind::CodeStatements, span }
            }
        })
    }

    fn skip_type_arguments(&mut self) -> Parsed<()> {
        let (first, mut depth) = (self.at, 0);
        loop {
            match self.kind() {
                Kind::Mark(b'<') => depth += 1,
                Kind::Mark(b'>') if self.word(self.at - 1) != "=" => depth -= 1,
                Kind::Mark(b';') | Kind::Close | Kind::End => {
                    self.at = first;
                    return Err(self.error("an expression with operators needs parentheses here"));
                }
                _ => {}
            }
            self.skip();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn block(&mut self) -> Block {
        let end = self.tokens[self.at].partner;
        let mut block = Block::default();
        self.at += 1;
        while self.at < end {
            if self.eat(Kind::Mark(b';')) {
                continue;
            }
            if self.kind() == Kind::Shortcut || is_action_word(self.word(self.at)) {
                let action = self.span(self.at, end - 1);
                let is_sound = self.check_no_late_attribute(end);
                (block.action, block.is_broken) = (is_sound.then_some(action), block.is_broken || !is_sound);
                block.refused_action = (!is_sound).then_some(action);
                break;
            }
            match self.attribute_or_skip() {
                Some(attribute) => block.attributes.push(attribute),
                None => block.is_broken = true,
            }
        }
        self.at = end + 1;
        block
    }

    /// Reports statements of the action that can only be attributes, which the parser would misread or garble.
    fn check_no_late_attribute(&mut self, end: usize) -> bool {
        let reported = self.diagnostics.len();
        while self.at < end {
            let (word, next) = (self.word(self.at), self.tokens[self.at + 1]);
            let stands_alone =
                next.starts_line && next.kind == Kind::Shortcut || matches!(next.kind, Kind::Mark(b';') | Kind::Close);
            let has_value = !next.starts_line
                && matches!(next.kind, Kind::Name | Kind::Number | Kind::Text | Kind::Open(b'{') | Kind::Mark(b':'))
                && !matches!(self.word(self.at + 1), "as" | "in" | "instanceof" | "satisfies");
            if self.kind() == Kind::Name
                && self.starts_statement(self.at)
                && !is_action_word(word)
                && (stands_alone || has_value)
            {
                let problem = self.error(&format!("`{word}` comes after the action, where it is not an attribute"));
                self.diagnostics.push(problem.help("move it above the first statement"));
            }
            self.skip();
        }
        self.diagnostics.len() == reported
    }
}

/// For a statement that was meant as the start of an action.
pub(crate) const ACTION_HELP: &str =
    "an action starts at a `:shortcut` or a keyword; to start with another statement, put `void` before it";
