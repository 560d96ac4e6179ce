//! The table's GamingTS provider: what `define` can define, and how definitions become a catalog.

mod card;
mod event_docs;
mod events;
mod general;
mod link;
mod modifier;
mod picks;
mod script;
mod skill;
mod trigger;
mod words;

use affray_core::{Diagnostic, Flow, Report, Severity, Source, Span, Symbol, fail};
use affray_gts::entity::{EntityDraft, entity_attributes, tag_attributes};
use affray_gts::{Compiled, Dialect, Pack, Provider, Vocabulary, attributes};
use rustc_hash::FxHashMap;
use script::Script;
pub(crate) use script::{ScriptScratch, Scripts};
use words::Native;

use crate::{Callback, Catalog, Code, Scope, Skill, Sort, Trigger};

type Reader<'c, 'a> = affray_gts::Reader<'c, 'a, Native>;
type Attributes<M> = &'static [affray_gts::Attribute<M, Native>];

macro_rules! embed {
    ($($path:literal),*) => {
        [$((concat!("<table>/", $path), include_str!(concat!("../../cards/", $path)))),*]
    };
}

/// The cards that every table has.
const CARDS: &[(&str, &str)] = &embed!["basics.gts", "equipment.gts", "tricks.gts", "war.gts"];

/// What a definition is of. Statuses and skills share their names, and a card's skill is among those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Subject {
    #[default]
    Skill,
    Status,
    Card,
    General,
}

impl Subject {
    fn noun(self) -> &'static str {
        ["skill", "status", "card", "general"][self as usize]
    }
}

/// A definition that is being read.
#[derive(Default)]
struct Draft {
    subject: Subject,
    key: Symbol,
    /// A status's number.
    id: Option<u32>,
    name: String,
    text: String,
    span: Span,
    pack: usize,
    entity: EntityDraft,
    skill: Skill,
    triggers: Vec<Trigger>,
    /// The scripts of all definitions so far.
    scripts: Vec<Script>,
    card: card::CardDraft,
    general: general::GeneralDraft,
}

impl Draft {
    fn add_script(&mut self, script: Script) -> Code {
        self.scripts.push(Script { reason: self.key, ..script });
        Code::Script(self.scripts.len() as u32 - 1)
    }

    fn set_callback(&mut self, callback: Callback, code: Code) -> Flow {
        match std::mem::replace(&mut self.skill.callbacks[callback as usize], code) {
            Code::None => Ok(()),
            _ => fail("this is given twice"),
        }
    }

    fn set_script(&mut self, callback: Callback, script: Script) -> Flow {
        let code = self.add_script(script);
        self.set_callback(callback, code)
    }

    /// Adds a script that runs after those that the callback has.
    fn append_script(&mut self, callback: Callback, script: Script) {
        let earlier = if let Code::Script(earlier) = self.skill.code(callback) { Some(earlier) } else { None };
        self.skill.callbacks[callback as usize] = self.add_script(Script { earlier, ..script });
    }
}

/// Gathers the definitions of all packs.
#[derive(Default)]
struct Content {
    drafts: Vec<Draft>,
    positions: FxHashMap<(Subject, Symbol), usize>,
    scripts: Vec<Script>,
}

fn standard_cards() -> Pack {
    Pack { sources: CARDS.iter().map(|&(path, text)| Source::new(path, text)).collect() }
}

impl Catalog {
    /// The words of table content, for editors and manuals.
    pub fn dialect() -> Dialect {
        Dialect::of::<Content>().with_built_in(standard_cards)
    }

    /// Compiles packs on top of the standard cards. A later one may redefine what an earlier one has.
    pub fn compile(packs: &[Pack]) -> Result<Self, Report> {
        let cards = standard_cards();
        let mut content = Content::default();
        let Compiled { program, report } = affray_gts::compile(&mut content, [&cards].into_iter().chain(packs));
        let mut catalog = link::link(content, program, report);
        catalog.warnings.diagnostics.sort();
        if catalog.warnings.count(Severity::Error) > 0 { Err(catalog.warnings) } else { Ok(catalog) }
    }
}

impl Provider for Content {
    type Native = Native;

    const MODULES: &[&str] = &["@gi-tcg/core/data", "@gi-tcg/core/builder", "@gi-tcg/core"];

    const KINDS: Attributes<Self> = attributes! {
        /// Somebody to play.
        "general(key: string)" => |reader, content, key: Symbol| {
            content.read(reader, Subject::General, key, &[general::GENERAL]);
        };
        /// What a general or a piece of equipment can do.
        "skill(key: string)" => |reader, content, key: Symbol| {
            let tables = [skill::SKILL, skill::LIMIT, skill::CLOCK, modifier::MODIFIER];
            content.read(reader, Subject::Skill, key, &[&tables[..], &[tag_attributes(), entity_attributes()]].concat());
        };
        /// A kind of card, and its copies in the deck.
        "card(key: string)" => |reader, content, key: Symbol| {
            content.read(reader, Subject::Card, key, &[card::CARD, picks::TARGETS, skill::LIMIT]);
        };
        /// An entity on a player.
        "status()" => |reader, content| {
            let tables = [skill::STATUS, skill::CLOCK, modifier::MODIFIER, tag_attributes(), entity_attributes()];
            content.read(reader, Subject::Status, Symbol::default(), &tables);
        };
    };

    fn vocabulary() -> Vocabulary<Native> {
        words::vocabulary()
    }

    fn bound_value(attribute: &str, number: f64) -> Option<f64> {
        (attribute == "id").then_some(number)
    }
}

impl Content {
    fn read(&mut self, reader: &mut Reader, subject: Subject, key: Symbol, tables: &[Attributes<Draft>]) {
        let sort = match subject {
            Subject::Status => Sort::Status,
            Subject::Card => Sort::Card,
            Subject::Skill | Subject::General => Sort::Passive,
        };
        let (name, scripts) = (reader.text(key).to_owned(), std::mem::take(&mut self.scripts));
        let (span, pack, skill) =
            (reader.span(), reader.pack(), Skill { sort, clock: Scope::ROUND, ..Skill::default() });
        let mut draft = Draft { subject, key, name, span, pack, skill, scripts, ..Draft::default() };
        let problems = reader.problems();
        reader.block(tables, &mut draft);
        self.scripts = std::mem::take(&mut draft.scripts);
        reader.declare(subject.noun(), draft.id.map_or(key.into(), affray_gts::Value::from));
        draft.name = reader.documented("@name").unwrap_or(draft.name);
        draft.text = reader.description();
        if reader.problems() > problems {
            return;
        }
        if draft.key == Symbol::default() {
            let (problem, help) = match subject {
                Subject::Status => ("this status has no id", "add `id 123 as Name;`"),
                _ => ("a key cannot be empty", "name it, as in `define skill ambush { ... }`"),
            };
            return reader.report(Diagnostic::error(span, problem).help(help));
        }
        let position = *self.positions.entry((subject, draft.key)).or_insert(self.drafts.len());
        match self.drafts.get_mut(position) {
            None => self.drafts.push(draft),
            Some(earlier) if earlier.pack == draft.pack => {
                let problem =
                    Diagnostic::error(span, format!("the {} {} is defined twice", subject.noun(), earlier.name));
                reader.report(problem.help("only a later pack may redefine it"));
            }
            Some(earlier) => *earlier = draft,
        }
    }
}

/// The member of a family of terms that a word names. The vocabulary has checked that there is one.
fn term<T: Copy + Default>(reader: &Reader, word: Symbol, all: &[(T, &str)]) -> T {
    all.iter().find(|(_, other)| *other == reader.text(word)).map_or(T::default(), |&(term, _)| term)
}
