//! Decks as people type them.

use std::path::Path;

use affray_core::{Diagnostic, Report, Ruleset, Source, Span, World, printable};
use affray_duel::{Deck, Duel, Listing, Setup};
use toml::de::{DeTable, DeValue};

use crate::file::{read_source, shown};
use crate::lookup::{Entry, Index, name_or_id};
use crate::toml_reader::{self, TomlReader, Value, natural, span};
use crate::{LoadError, MAX_FILE_BYTES, team};

const KEYS: [&str; 5] = ["name", "characters", "unofficial", "open", "cards"];

/// No pile holds more, and the limit keeps a slip of the finger from filling memory.
const MAX_COPIES: u32 = 200;

/// Each line is looked for among all cards.
const MAX_LINES: usize = 1000;

/// A deck file, whose names mean nothing until it is [resolved](Self::resolve) against compiled rules.
///
/// ```toml
/// name = "Frost Watch"    # optional
/// characters = ["Display Name", "BindingName", 900103]
/// unofficial = true       # optional: lifts the deck-building rules
/// open = true             # optional: the other seat knows the list
///
/// [cards]
/// "Field Rations" = 2
/// ```
///
/// In the arena a side brings a [team](Self::resolve_team), whose file has a `name` and a list of `fighters`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeckFile {
    source: Source,
}

impl DeckFile {
    /// The deck that this text describes.
    pub fn new(source: Source) -> Self {
        Self { source }
    }

    /// Reads a deck file.
    ///
    /// # Errors
    /// If it is unreadable, larger than [`MAX_FILE_BYTES`] or not UTF-8.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        read_source(path.as_ref(), shown(path.as_ref()), MAX_FILE_BYTES).map(Self::new)
    }

    /// A file called `path` that lists a deck by id, with the names that `rules` give in comments.
    pub fn listing(path: &str, deck: &Deck, rules: &Duel) -> Self {
        let comment = |id: u32, is_character| {
            let listing = rules.catalog().find(|listing| (listing.id, listing.is_character) == (id, is_character));
            listing.map(|listing| format!(" # {}", printable(listing.name).replace('\n', " "))).unwrap_or_default()
        };
        let flags = [("unofficial", deck.unofficial), ("open", deck.open)].into_iter().filter(|&(_, is_set)| is_set);
        let mut lines: Vec<_> = flags.map(|(key, _)| format!("{key} = true")).collect();
        lines.push("characters = [".into());
        lines.extend(deck.characters.iter().map(|&id| format!("  {id},{}", comment(id, true))));
        lines.push("]\n\n[cards]".into());
        for (index, &id) in deck.cards.iter().enumerate() {
            if !deck.cards[..index].contains(&id) {
                let copies = deck.cards.iter().filter(|&&other| other == id).count();
                lines.push(format!("{id} = {copies}{}", comment(id, false)));
            }
        }
        Self::new(Source::new(path, &(lines.join("\n") + "\n")))
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The file's path.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> &str {
        Path::new(self.path()).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// The deck's `name`, or else the [stem](Self::stem).
    pub fn name(&self) -> String {
        let (table, _) = DeTable::parse_recoverable(&self.source.text);
        let name = table.get_ref().get("name").and_then(|name| name.get_ref().as_str());
        name.filter(|name| !name.trim().is_empty()).unwrap_or(self.stem()).to_owned()
    }

    /// Looks up every name, and checks the deck-building rules unless the deck is `unofficial`.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn resolve(&self, rules: &Duel) -> Result<Deck, Report> {
        let table = toml_reader::parse(&self.source)?;
        let mut resolver = Resolver {
            indexes: Sort::ALL.map(|sort| sort.index(rules)),
            reader: TomlReader::default(),
            mentions: Vec::new(),
        };
        resolver.reader.refuse_unknown_keys(&table, &KEYS);
        if let Some(name) = table.get("name") {
            resolver.reader.expect(name, "the deck's name in quotes", DeValue::as_str);
        }
        let [is_unofficial, open] = ["unofficial", "open"].map(|key| {
            table
                .get(key)
                .is_some_and(|flag| resolver.reader.expect(flag, "`true` or `false`", DeValue::as_bool) != Some(false))
        });
        let (characters, knows_characters) = resolver.noting(|resolver| resolver.characters(table.get("characters")));
        let (cards, knows_cards) = resolver.noting(|resolver| resolver.cards(table.get("cards")));
        let deck = Deck { characters, cards, unofficial: is_unofficial, open };

        let Resolver { mut reader, mentions, .. } = resolver;
        let heading = if deck.characters.len() == 3 { "cards" } else { "characters" };
        let whole = table.get_key_value(heading).map_or_else(Span::default, |(key, _)| span(key.span()));
        // A name that was not understood would also show up as a card too few or a talent without its character.
        if knows_characters && !is_unofficial {
            for problem in rules.check_deck(&deck).into_iter().filter(|problem| knows_cards || problem.id.is_some()) {
                let place = mentions.iter().rfind(|(id, _)| Some(*id) == problem.id).map_or(whole, |&(_, span)| span);
                let broken = Diagnostic::error(place, problem.message);
                reader.problems.push(broken.help("`unofficial = true` at the top lifts the deck-building rules"));
            }
        }
        if reader.problems.is_empty() {
            let mirror = Setup::Stacked([deck.clone(), deck.clone()]);
            if let Err(error) = rules.set_up(&mirror, 1, &mut World::default()) {
                reader.problems.push(Diagnostic::error(whole, format!("this deck cannot be played: {error}")));
            }
        }
        reader.finish(&self.source, deck)
    }

    /// Reads the file as a team for the arena, and gives the ids of its fighters' kinds.
    ///
    /// # Errors
    /// With every problem in the file.
    pub fn resolve_team(&self, rules: &affray_arena::Rules) -> Result<Vec<u32>, Report> {
        team::resolve(&self.source, rules)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Character,
    Card,
}

impl Sort {
    const ALL: [Self; 2] = [Self::Character, Self::Card];

    fn index(self, rules: &Duel) -> Index<'_> {
        let listings = rules.catalog().filter(|listing| listing.is_character == (self == Self::Character));
        let entries = listings.map(|Listing { id, name, binding, .. }| Entry { id, name, binding });
        Index { noun: self.noun(), entries: entries.collect() }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Character => "character",
            Self::Card => "card",
        }
    }

    fn home(self) -> &'static str {
        match self {
            Self::Character => "in `characters`",
            Self::Card => "under `[cards]`",
        }
    }
}

struct Resolver<'a> {
    /// One for each sort.
    indexes: [Index<'a>; 2],
    reader: TomlReader,
    /// Where each id was named.
    mentions: Vec<(u32, Span)>,
}

impl Resolver<'_> {
    /// What `read` returns, and whether it found no problem.
    fn noting<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.reader.problems.len();
        (read(self), self.reader.problems.len() == before)
    }

    fn characters(&mut self, list: Option<&Value<'_>>) -> Vec<u32> {
        let Some(list) = list else {
            let missing = Diagnostic::error(Span::default(), "the deck names no `characters`");
            self.reader.problems.push(missing.help(r#"write `characters = ["A", "B", "C"]` above `[cards]`"#));
            return Vec::new();
        };
        let mut characters = Vec::new();
        let items = self.reader.list(list, r#"a list of characters, such as ["A", "B", "C"]"#);
        for item in self.within_limit(items, |item| span(item.span())) {
            if let Some(name) = self.reader.expect(item, "a character's id, or its name in quotes", name_or_id) {
                characters.extend(self.look_up(Sort::Character, &name, span(item.span())));
            }
        }
        characters
    }

    fn cards(&mut self, table: Option<&Value<'_>>) -> Vec<u32> {
        let wanted = r#"a `[cards]` table, with lines such as `"Card Name" = 2`"#;
        let table = table.and_then(|table| self.reader.expect(table, wanted, DeValue::as_table));
        let mut lines: Vec<_> = table.into_iter().flatten().collect();
        lines.sort_by_key(|(key, _)| key.span().start);
        let wanted = format!("a number of copies, from 0 to {MAX_COPIES}");
        let mut cards = Vec::new();
        for (key, value) in self.within_limit(&lines, |(key, _)| span(key.span())) {
            let (name, place) = (key.get_ref().as_ref(), span(key.span()));
            if KEYS.contains(&name) && !value.get_ref().is_integer() {
                let misplaced = Diagnostic::error(place, format!("`{name}` is read as a card here"));
                self.reader.problems.push(misplaced.help("move this line above `[cards]`"));
                continue;
            }
            let id = self.look_up(Sort::Card, name, place);
            let copies = self.reader.expect(value, &wanted, |value| natural(value).filter(|&n| n <= MAX_COPIES));
            if let Some((id, copies)) = id.zip(copies) {
                cards.extend(std::iter::repeat_n(id, copies as usize));
            }
        }
        cards
    }

    /// The entries of a list, or none if there are too many.
    fn within_limit<'e, T>(&mut self, entries: &'e [T], place: impl Fn(&T) -> Span) -> &'e [T] {
        let Some(surplus) = entries.get(MAX_LINES) else { return entries };
        self.reader
            .problems
            .push(Diagnostic::error(place(surplus), format!("a deck can list at most {MAX_LINES} names")));
        &[]
    }

    fn look_up(&mut self, sort: Sort, name: &str, place: Span) -> Option<u32> {
        let id = self.find(sort, name.trim(), place).map_err(|problem| self.reader.problems.push(problem)).ok()?;
        if sort == Sort::Card && self.mentions.iter().any(|&(earlier, _)| earlier == id) {
            let repeated = Diagnostic::error(place, format!("`{name}` is card {id}, which is listed above"));
            self.reader.problems.push(repeated.help("give each card one line, with its number of copies"));
            return None;
        }
        self.mentions.push((id, place));
        Some(id)
    }

    fn find(&self, sort: Sort, name: &str, place: Span) -> Result<u32, Diagnostic> {
        let has_name = |sort: &Sort| !self.indexes[*sort as usize].matches(name).is_empty();
        self.indexes[sort as usize].find(name, place).map_err(|problem| {
            let Some(other) = Sort::ALL.into_iter().find(has_name).filter(|_| !has_name(&sort)) else { return problem };
            Diagnostic::error(place, format!("`{name}` is a {}, not a {}", other.noun(), sort.noun()))
                .help(format!("list it {}", other.home()))
        })
    }
}
