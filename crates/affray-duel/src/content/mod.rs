//! The duel's GamingTS provider: what `define` can define, and how definitions become rules.

mod card;
mod character;
mod deck_rule;
mod editions;
mod entity;
mod event_docs;
mod events;
mod extension;
mod index;
mod link;
mod skill;

use affray_core::{Diagnostic, Report, Severity, Source, Span, Symbol};
use affray_gts::entity::{EntityDraft, tag_attributes};
use affray_gts::{Caption, Compiled, Pack, Provider, Vocabulary, attributes};

use crate::rules::{Details, Effect, Sort, Space, Trigger};
use crate::words::{self, Native};
use crate::{Duel, GameVersion};
pub(crate) use event_docs::EVENT_DOCS;
pub(crate) use events::{EXTENSION_EVENTS, HANDLER_EVENTS};

type Reader<'c, 'a> = affray_gts::Reader<'c, 'a, Native>;
type Table<M> = &'static [affray_gts::Attribute<M, Native>];

/// An extension's id is this much above its `idHint`.
const EXTENSION_IDS: u32 = 50_000_000;

/// A definition that is being read.
#[derive(Default)]
struct Draft {
    id: Option<u32>,
    name: String,
    text: Option<String>,
    /// Its own, and those of the skills that it holds.
    captions: Vec<Caption>,
    span: Span,
    pack: usize,
    dates: editions::Dates,
    is_reserved: bool,
    /// Whether a problem in it has been reported.
    is_broken: bool,
    extension: Option<u32>,
    entity: EntityDraft,
    details: Details,
    triggers: Vec<Trigger>,
    /// The triggers of a card while it is in a hand, which come before the others.
    hand_triggers: Vec<Trigger>,
    /// What the definition does as a skill or a card.
    skill: skill::SkillDraft,
    card: card::CardDraft,
    /// What equipment or a support does when it is played.
    staged: Vec<Effect>,
    /// Whether it stays on a character who is defeated.
    outlives_master: bool,
    /// The ids of a character's skills.
    skill_ids: Vec<u32>,
    is_passive: bool,
}

/// Gathers the definitions of all packs.
#[derive(Default)]
struct Content {
    editions: editions::Editions,
    deck_rules: Vec<deck_rule::DeckRule>,
    /// The position of the pack of defaults, which comes last.
    defaults: usize,
    count: usize,
}

fn defaults() -> Pack {
    Pack { sources: vec![Source::new("<built in>/defaults.gts", include_str!("defaults.gts"))] }
}

impl Duel {
    /// The words of duel content, for editors and manuals.
    pub fn dialect() -> affray_gts::Dialect {
        affray_gts::Dialect::of::<Content>().with_built_in(defaults)
    }

    /// Compiles packs. A later one may redefine an id of an earlier one.
    pub fn compile(packs: &[Pack]) -> Result<Self, Report> {
        Self::compile_as_of(packs, None)
    }

    /// Compiles the definitions and the rules that were in force in a version of the game, or else the current ones.
    pub fn compile_as_of(packs: &[Pack], version: Option<GameVersion>) -> Result<Self, Report> {
        let defaults = defaults();
        let mut content =
            Content { editions: editions::Editions::new(version), defaults: packs.len(), ..Content::default() };
        let Compiled { program, mut report } = affray_gts::compile(&mut content, packs.iter().chain([&defaults]));
        let mut drafts = content.editions.into_drafts(content.defaults);
        let glossary = drafts.iter_mut().flat_map(|(_, draft)| std::mem::take(&mut draft.captions)).collect();
        let mut definitions = link::link(drafts, &program, &mut report.diagnostics);
        deck_rule::apply(&content.deck_rules, &mut definitions);
        report.diagnostics.sort();
        if report.count(Severity::Error) > 0 {
            return Err(report);
        }
        Ok(Self { glossary, ..index::index(program, definitions, report, content.count, version) })
    }
}

impl Provider for Content {
    type Native = Native;

    const MODULES: &[&str] = &["@gi-tcg/core/data", "@gi-tcg/core/builder", "@gi-tcg/core"];

    const FIRST_ALLOTTED_ID: Option<u32> = Some(10_000_000);

    const KINDS: Table<Self> = attributes! {
        /// A member of a team.
        "character()" => |reader, content| {
            content.read(reader, Space::Character, Sort::Character, &[character::CHARACTER, tag_attributes()])
        };
        /// A skill that characters can have.
        "skill()" => |reader, content| content.read(reader, Space::Skill, Sort::Character, &skill::character_skill());
        /// An entity on a character.
        "status()" => |reader, content| content.read(reader, Space::Entity, Sort::Status, &entity::tables(&[]));
        /// An entity of a side, which acts for whoever is active.
        "combatStatus()" => |reader, content| {
            content.read(reader, Space::Entity, Sort::CombatStatus, &entity::tables(&[]))
        };
        /// An entity in one of a side's four places for summons.
        "summon()" => |reader, content| content.read(reader, Space::Entity, Sort::Summon, &entity::tables(&[]));
        /// An event card, a piece of equipment or a support.
        "card()" => |reader, content| content.read(reader, Space::Entity, Sort::EventCard, &card::tables());
        /// An entity on a card in a hand or a pile.
        "attachment()" => |reader, content| {
            content.read(reader, Space::Attachment, Sort::Attachment, &entity::tables(&[card::ATTACHMENT]));
        };
        /// State that lasts the whole battle and belongs to no entity.
        "extension()" => |reader, content| {
            content.read(reader, Space::Extension, Sort::Extension, &[extension::EXTENSION])
        };
        /// A restriction on building decks.
        "deckRule()" => |reader, content| {
            content.deck_rules.push(deck_rule::read(reader));
            content.count += 1;
        };
    };

    fn vocabulary() -> Vocabulary<Native> {
        words::vocabulary()
    }

    fn bound_value(attribute: &str, number: f64) -> Option<f64> {
        match attribute {
            "id" => Some(number),
            "idHint" => Some(number + f64::from(EXTENSION_IDS)),
            _ => None,
        }
    }
}

/// The attributes of every definition but an extension.
const IDENTITY: Table<Draft> = attributes! {
    /// The number that names the definition. `id 7 as Name` also declares that constant.
    "id(number: number)" => |reader, draft, id: u32| draft.identify(reader, id)?;
    /// The name that players see. Without an `id`, the definition gets one, which `name "..." as Name` declares.
    "name(text: string)" => |reader, draft, text: Symbol| draft.call(reader, text)?;
    /// The text of the definition, for a client. It does not affect play.
    "description(text: string)" => |reader, draft, text: Symbol| draft.text = Some(reader.text(text).into());
    /// The address of its picture, for a client. It does not affect play.
    "image(address: string)" => |_, _, _address: Symbol| {};
    /// The definition only holds its id and its name.
    "reserved()" => |_, draft| draft.is_reserved = true;
};

/// The attributes that may also stand in a block inside a definition.
const SHARED: Table<Draft> = attributes! {
    /// The version of the game that brought the definition.
    "since(version: string)" => |reader, draft, version: Symbol| {
        draft.dates.since = Some((version, reader.span()))
    };
    /// The last version of the game that had this definition. Only that version and earlier ones play it.
    "until(version: string)" => |reader, draft, version: Symbol| {
        draft.dates.until = Some((version, reader.span()))
    };
    /// The extension that `:getExtensionState` and `:setExtensionState` reach.
    "associateExtension(extension: ExtensionId)" => |_, draft, id: u32| draft.extension = Some(id);
};

impl Draft {
    fn identify(&mut self, reader: &mut Reader, id: u32) -> affray_core::Flow {
        if self.id.replace(id).is_some() {
            return affray_core::fail("the definition has an id already");
        }
        self.bind(reader);
        self.span = reader.span();
        Ok(())
    }

    fn call(&mut self, reader: &mut Reader, name: Symbol) -> affray_core::Flow {
        if !self.name.is_empty() {
            return affray_core::fail("the definition has a name already");
        }
        self.name = reader.text(name).trim().into();
        self.bind(reader);
        reader.allotted_id().map_or(Ok(()), |id| self.identify(reader, id))
    }

    fn bind(&mut self, reader: &Reader) {
        if let Some(binding) = reader.binding() {
            self.details.binding = binding.into();
        }
    }

    /// The nouns under which code may mention the id.
    fn nouns(&self, space: Space) -> &'static [&'static str] {
        match (space, self.details.sort) {
            (Space::Skill, _) => &["skill"],
            (_, Sort::Character) => &["character"],
            (_, Sort::Status) => &["entity", "status"],
            (_, Sort::CombatStatus) => &["entity", "combat status"],
            (_, Sort::Summon) => &["entity", "summon"],
            (_, Sort::Attachment) => &["attachment"],
            (_, Sort::Extension) => &["extension"],
            (_, Sort::Support | Sort::Equipment | Sort::EventCard) => &["entity", "card"],
        }
    }
}

impl Content {
    fn read(&mut self, reader: &mut Reader, space: Space, sort: Sort, tables: &[Table<Draft>]) {
        let mut draft = Draft { span: reader.span(), pack: reader.pack(), ..Draft::default() };
        draft.details.sort = sort;
        draft.details.most = (10, 3);
        draft.entity.is_permanent = matches!(sort, Sort::Character | Sort::Attachment);
        if sort == Sort::Character {
            reader.share_variables();
        }
        let problems = reader.problems();
        let identity = if sort == Sort::Extension { &[][..] } else { &[IDENTITY, SHARED] };
        reader.event(Some(words::class::TARGETS));
        reader.block(&[tables, identity].concat(), &mut draft);
        draft.is_broken = reader.problems() > problems;
        self.count += usize::from(draft.pack < self.defaults);

        let Some(id) = draft.id else {
            if !draft.is_broken && !draft.is_reserved {
                let problem = Diagnostic::error(draft.span, "this definition has no id");
                reader.report(problem.help(if sort == Sort::Extension {
                    "add `idHint 123 as Name;`"
                } else {
                    "add `id 123 as Name;`"
                }));
            }
            return;
        };
        draft.nouns(space).iter().chain(&["definition"]).for_each(|noun| reader.declare(noun, id));
        let binding = Some(draft.details.binding.clone()).filter(|binding| !binding.is_empty());
        if draft.name.is_empty() {
            draft.name = reader.documented("@name").or(binding).unwrap_or_else(|| id.to_string());
        }
        let (key, name) = (draft.details.binding.clone(), draft.name.clone());
        let text = draft.text.take().unwrap_or_else(|| reader.description());
        draft.captions.push(Caption { kind: reader.name(), id: Some(id), key, name, text });
        if space == Space::Skill
            && !(draft.is_passive || draft.is_reserved || draft.is_broken)
            && draft.skill.skill.source.kind.is_none()
        {
            reader.report(Diagnostic::error(draft.span, "this skill has no type").help("add `skillType normal;`"));
        }
        draft.details.is_undiscoverable |= draft.pack == self.defaults;
        if !draft.is_reserved {
            self.editions.add(reader, (space, id), draft);
        }
    }
}
