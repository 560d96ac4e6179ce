//! Splits a file into tokens, pairs its brackets, and tells a `:shortcut` from every other colon.
//!
//! A colon before a name is a shortcut where an operand may start: after an operator, an opening bracket or the head
//! of an `if`, and after a line break or a block unless a `?` is still waiting for its `:`.

use affray_core::{Diagnostic, Span};

/// A token can cost over 100 bytes to compile, so the size of a file alone does not bound its memory.
const MAX_TOKENS: usize = 2_000_000;
/// A bound on how deep the parser can recurse: the tokens of all unfinished statements and list items around a point.
const OPEN_TOKENS: usize = 4000;
/// Brackets cost the parser more stack than operators do.
const BRACKET_WEIGHT: usize = 20;
/// How often the parser may read one token again. It tries what follows each `<` as types first, and then backs up.
const REREADINGS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// A name with the colon before it.
    Shortcut,
    Number,
    Text,
    /// A template or its last part, or a regular expression.
    Template,
    /// An opening bracket, by its character. `$` is a part of a template that ends in `${`.
    Open(u8),
    Close,
    /// `?.`
    OptionalDot,
    /// Any other punctuation, by its first character.
    Mark(u8),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    pub starts_line: bool,
    pub ends_operand: bool,
    /// For an opening bracket, the index of the token that closes it.
    pub partner: usize,
    /// The `/** */` comment before it.
    pub comment: Option<(u32, u32)>,
}

#[derive(Default)]
struct Frame {
    opener: usize,
    /// Whether this is the head of an `if` or a loop, after which a statement starts.
    is_head: bool,
    /// Whether this is the pattern of a `const` or a `let`, after which a colon starts a type.
    is_pattern: bool,
    open_conditionals: u32,
    /// The weight of everything around this frame.
    outer: usize,
    /// The weight of the statement's `<`s and `else`s, whose nesting no comma ends.
    lasting: usize,
    /// The statement's `<`s that no `>` has matched, and how often those around this frame may have it read again.
    open_angles: usize,
    rereadings: usize,
    tokens: usize,
}

struct Scanner<'a> {
    file: u32,
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    frame: Frame,
    enclosing: Vec<Frame>,
    /// Whether the last bracket to close may have been a block's.
    closed_block: bool,
}

/// The last token is always [`Kind::End`].
pub(super) fn scan(file: u32, text: &str) -> Result<Vec<Token>, Diagnostic> {
    let scanner = Scanner::run(file, text)?;
    if !scanner.enclosing.is_empty() {
        return Err(scanner.error(scanner.tokens[scanner.frame.opener].start as usize, "this bracket is never closed"));
    }
    Ok(scanner.tokens)
}

/// What would close an unfinished text: its last quote, and the brackets that were opened at `from` or later.
pub(super) fn closers(text: &str, from: usize) -> Option<String> {
    ["", "\"", "'", "`"].into_iter().find_map(|quote| {
        let quoted = text.to_owned() + quote;
        let Scanner { tokens, frame, enclosing, .. } = Scanner::run(0, &quoted).ok()?;
        let mut closers = quote.to_owned();
        for (depth, frame) in enclosing.iter().chain([&frame]).enumerate().collect::<Vec<_>>().into_iter().rev() {
            closers += &" : 0".repeat(frame.open_conditionals as usize);
            let Token { kind, start, .. } = tokens[frame.opener];
            if depth == 0 || (start as usize) < from {
                break;
            }
            closers += match kind {
                Kind::Open(b'(') if frame.is_head || text[..start as usize].trim_end().ends_with("switch") => ") {}",
                Kind::Open(b'(') => ")",
                Kind::Open(b'[') => "]",
                Kind::Open(b'$') => "}`",
                _ => "}",
            };
        }
        Some(closers)
    })
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == '$'
}

pub(super) fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_numeric()
}

fn ends_line(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Whether a word is an operator or a keyword that something must follow.
fn takes_operand(word: &str) -> bool {
    matches!(word, "return" | "of" | "in" | "case" | "else" | "do" | "typeof" | "void" | "throw")
        || matches!(word, "new" | "delete" | "await" | "yield" | "instanceof" | "extends" | "keyof" | "readonly")
}

/// Whether a word would keep its own meaning if a colon before it were blanked.
fn is_keyword(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "void" | "typeof" | "new" | "function" | "const" | "let")
        || matches!(word, "if" | "for" | "while" | "do" | "switch" | "return" | "break" | "continue")
}

impl<'a> Scanner<'a> {
    fn run(file: u32, text: &'a str) -> Result<Self, Diagnostic> {
        let tokens = Vec::with_capacity(text.len() / 4);
        let (frame, enclosing) = Default::default();
        let mut scanner = Scanner { file, text, at: 0, tokens, frame, enclosing, closed_block: false };
        while scanner.token()? != Kind::End {
            if scanner.tokens.len() > MAX_TOKENS {
                return Err(scanner.error(scanner.at, format!("a file can have at most {MAX_TOKENS} tokens")));
            }
        }
        Ok(scanner)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, at: usize, message: impl Into<String>) -> Diagnostic {
        let end = self.text.ceil_char_boundary(at + 1);
        Diagnostic::error(Span { file: self.file, start: at as u32, end: end as u32 }, message)
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.at += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    fn word(&self, back: usize) -> &'a str {
        let token = self.tokens.len().checked_sub(back).map(|index| self.tokens[index]);
        token.map_or("", |token| &self.text[token.start as usize..token.end as usize])
    }

    /// Skips blanks and comments, and gives the last doc comment among them.
    fn skip_trivia(&mut self) -> Result<Option<(u32, u32)>, Diagnostic> {
        let mut comment = None;
        loop {
            self.skip_while(|c| c.is_whitespace() || c == '\u{feff}');
            let start = self.at;
            if self.rest().starts_with("//") {
                self.skip_while(|c| !ends_line(c));
            } else if let Some(body) = self.rest().strip_prefix("/*") {
                self.at += 4 + body.find("*/").ok_or_else(|| self.error(start, "this comment is never closed"))?;
                comment = body.starts_with('*').then_some((start as u32, self.at as u32)).or(comment);
            } else {
                return Ok(comment);
            }
        }
    }

    fn token(&mut self) -> Result<Kind, Diagnostic> {
        let before = self.at;
        let comment = self.skip_trivia()?;
        let start = self.at;
        let starts_line = before == 0 || self.text[before..start].contains(ends_line);
        let after_operand = self.tokens.last().is_some_and(|last| last.ends_operand);
        let first = self.rest().chars().next();
        self.at += first.map_or(0, char::len_utf8);

        let (kind, ends_operand) = match first {
            None => (Kind::End, false),
            Some(c) if starts_name(c) => {
                self.skip_while(continues_name);
                let word = &self.text[start..self.at];
                // In `x.in` and `{ in: x }` the word is a property.
                (Kind::Name, !takes_operand(word) || self.follows_dot() || self.rest().starts_with(':'))
            }
            Some('0'..='9') => {
                self.skip_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
                (Kind::Number, true)
            }
            Some(quote @ ('"' | '\'')) => self.quoted(start, quote)?,
            Some('`') => self.template(start)?,
            Some(opener @ ('(' | '[' | '{')) => (Kind::Open(opener as u8), false),
            Some(closer @ (')' | ']' | '}')) => self.close(start, closer)?,
            Some(':') if self.is_shortcut(before == start, after_operand, starts_line) => {
                self.skip_while(continues_name);
                (Kind::Shortcut, true)
            }
            Some('/') if !after_operand || self.follows_block() => self.regular_expression(start)?,
            Some(mark) if mark.is_ascii() => self.mark(mark, after_operand && !starts_line),
            Some(other) => return Err(self.error(start, format!("`{other}` is not part of the language"))),
        };

        self.weigh(kind, start, starts_line && after_operand)?;
        let (start, end) = (start as u32, self.at as u32);
        self.tokens.push(Token { kind, start, end, starts_line, ends_operand, partner: 0, comment });
        Ok(kind)
    }

    /// Whether the last token is a `.` or a `?.`, other than the end of a `...`.
    fn follows_dot(&self) -> bool {
        self.word(1) == "?." || self.word(1) == "." && self.word(2) != "."
    }

    fn follows_block(&self) -> bool {
        self.word(1) == "}" && self.closed_block
    }

    fn is_shortcut(&self, touches_last: bool, after_operand: bool, starts_line: bool) -> bool {
        let name = self.rest().split(|c| !continues_name(c)).next().unwrap_or_default();
        if !name.starts_with(starts_name) || is_keyword(name) || self.follows_dot() {
            return false;
        }
        if after_operand {
            return self.frame.open_conditionals == 0 && (starts_line || self.follows_block());
        }
        // `name?:type`
        !matches!(self.tokens[..], [.., name, mark] if touches_last && self.word(1) == "?" && name.end == mark.start)
    }

    fn mark(&mut self, mark: char, after_operand: bool) -> (Kind, bool) {
        let next = self.rest().as_bytes();
        let is_doubled = matches!(mark, '?' | '+' | '-') && next.first() == Some(&(mark as u8));
        if mark == '?' && next.first() == Some(&b'.') && !next.get(1).is_some_and(u8::is_ascii_digit) {
            self.at += 1;
            return (Kind::OptionalDot, false);
        }
        self.at += usize::from(is_doubled);
        match mark {
            '?' if !is_doubled => self.frame.open_conditionals += 1,
            ':' => self.frame.open_conditionals = self.frame.open_conditionals.saturating_sub(1),
            ';' => self.frame.open_conditionals = 0,
            _ => {}
        }
        (Kind::Mark(mark as u8), after_operand && (mark == '!' || is_doubled && mark != '?'))
    }

    fn quoted(&mut self, start: usize, quote: char) -> Result<(Kind, bool), Diagnostic> {
        match self.until_unescaped(|rest| rest.starts_with([quote, '\n'])) {
            Some(end) if end == quote => Ok((Kind::Text, true)),
            _ => Err(self.error(start, "this text is never closed")),
        }
    }

    /// Content cannot use one, but the quotes and brackets in it must not be taken for code.
    fn regular_expression(&mut self, start: usize) -> Result<(Kind, bool), Diagnostic> {
        let mut in_class = false;
        loop {
            match self.until_unescaped(|rest| rest.starts_with(['/', '[', ']']) || rest.starts_with(ends_line)) {
                Some('/') if !in_class => return Ok((Kind::Template, true)),
                Some('/') => {}
                Some(bracket @ ('[' | ']')) => in_class = bracket == '[',
                _ => return Err(self.error(start, "this `/` has nothing to divide")),
            }
        }
    }

    fn template(&mut self, start: usize) -> Result<(Kind, bool), Diagnostic> {
        match self.until_unescaped(|rest| rest.starts_with('`') || rest.starts_with("${")) {
            Some('`') => Ok((Kind::Template, true)),
            Some(_) => {
                self.at += 1;
                Ok((Kind::Open(b'$'), false))
            }
            None => Err(self.error(start, "this template is never closed")),
        }
    }

    /// Moves past the first character at which `ends` holds.
    fn until_unescaped(&mut self, ends: impl Fn(&str) -> bool) -> Option<char> {
        let mut is_escaped = false;
        loop {
            let (c, is_end) = (self.rest().chars().next()?, !is_escaped && ends(self.rest()));
            self.at += c.len_utf8();
            if is_end {
                return Some(c);
            }
            is_escaped = if is_escaped { c == '\r' } else { c == '\\' };
        }
    }

    fn close(&mut self, start: usize, closer: char) -> Result<(Kind, bool), Diagnostic> {
        let outer = self.enclosing.pop().ok_or_else(|| self.error(start, format!("this `{closer}` closes nothing")))?;
        let Frame { opener, is_head, is_pattern, .. } = std::mem::replace(&mut self.frame, outer);
        let holds_statements = self.enclosing.is_empty() || self.tokens[self.frame.opener].kind == Kind::Open(b'{');
        self.closed_block = holds_statements && !is_pattern;
        self.tokens[opener].partner = self.tokens.len();
        match (self.tokens[opener].kind, closer) {
            (Kind::Open(b'$'), '}') => self.template(start),
            (Kind::Open(b'('), ')') | (Kind::Open(b'['), ']') | (Kind::Open(b'{'), '}') => Ok((Kind::Close, !is_head)),
            _ => {
                let message = format!("this bracket is closed by a `{closer}`");
                Err(self.error(self.tokens[opener].start as usize, message))
            }
        }
    }

    /// Opens a frame for a bracket, and refuses code that nests too deep to parse safely.
    fn weigh(&mut self, kind: Kind, start: usize, may_start_statement: bool) -> Result<(), Diagnostic> {
        let continues = matches!(&self.text[start..self.at], "else" | "as" | "in" | "instanceof" | "satisfies");
        let may_start_statement = may_start_statement || self.follows_block();
        let starts_statement =
            self.word(1) == ";" || may_start_statement && matches!(kind, Kind::Name | Kind::Shortcut);
        if starts_statement && !continues {
            (self.frame.tokens, self.frame.lasting, self.frame.open_angles) = (0, 0, 0);
        }
        match kind {
            Kind::Mark(b',') => self.frame.tokens = 0,
            Kind::Mark(b'<') => {
                self.frame.lasting += BRACKET_WEIGHT;
                self.frame.open_angles += 1;
            }
            Kind::Mark(b'>') if self.frame.open_angles > 0 && self.word(1) != "=" => self.frame.open_angles -= 1,
            Kind::Name if &self.text[start..self.at] == "else" => self.frame.lasting += 1,
            _ => self.frame.tokens += 1,
        }
        let weight = self.frame.outer + self.frame.lasting + self.frame.tokens;
        let rereadings = (self.frame.rereadings + 1) * (self.frame.open_angles + 1) - 1;
        if weight > OPEN_TOKENS || rereadings > REREADINGS {
            return Err(self.error(start, "this code nests too deeply").help("split it into named parts"));
        }
        if let Kind::Open(opener) = kind {
            let is_head = opener == b'(' && matches!(self.word(1), "if" | "for" | "while") && self.word(2) != ".";
            let is_pattern = matches!(self.word(1), "const" | "let");
            let outer = weight + BRACKET_WEIGHT;
            let inner = Frame { opener: self.tokens.len(), is_head, is_pattern, outer, rereadings, ..Frame::default() };
            self.enclosing.push(std::mem::replace(&mut self.frame, inner));
        }
        Ok(())
    }
}
