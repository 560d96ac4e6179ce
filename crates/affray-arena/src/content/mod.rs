//! The arena's GamingTS provider: what `define` can define, and how definitions become rules.

mod ability;
mod entity;
mod event_docs;
mod fighter;
mod link;

use affray_core::{Diagnostic, Report, Severity, Span};
use affray_gts::entity::{EntityDraft, entity_attributes, tag_attributes};
use affray_gts::{Caption, Compiled, Dialect, Pack, Provider, Vocabulary, attributes};
use rustc_hash::FxHashMap;

use crate::Rules;
use crate::rules::{Details, Sort, Trigger};
use crate::words::{self, Native};
pub(crate) use entity::EVENTS;
pub(crate) use event_docs::EVENT_DOCS;

type Reader<'c, 'a> = affray_gts::Reader<'c, 'a, Native>;
type Table<M> = &'static [affray_gts::Attribute<M, Native>];

/// A definition that is being read.
#[derive(Default)]
struct Draft {
    id: Option<u32>,
    name: String,
    caption: Caption,
    span: Span,
    pack: usize,
    entity: EntityDraft,
    details: Details,
    triggers: Vec<Trigger>,
    outlives_master: bool,
    ability: ability::AbilityDraft,
    attribute: fighter::AttributeDraft,
}

/// Gathers the definitions of all packs.
#[derive(Default)]
struct Content {
    drafts: Vec<Draft>,
    positions: FxHashMap<u32, usize>,
    count: usize,
}

impl Rules {
    /// The words of arena content, for editors and manuals.
    pub fn dialect() -> Dialect {
        Dialect::of::<Content>()
    }

    /// Compiles packs. A later one may redefine an id of an earlier one.
    pub fn compile(packs: &[Pack]) -> Result<Self, Report> {
        let mut content = Content::default();
        let Compiled { program, report } = affray_gts::compile(&mut content, packs);
        let mut rules = link::link(content.drafts, program, report, content.count);
        rules.warnings.diagnostics.sort();
        if rules.warnings.count(Severity::Error) > 0 { Err(rules.warnings) } else { Ok(rules) }
    }
}

impl Provider for Content {
    type Native = Native;

    const MODULES: &[&str] = &["@gi-tcg/core/data", "@gi-tcg/core/builder", "@gi-tcg/core"];

    const KINDS: Table<Self> = attributes! {
        /// An entity on a fighter.
        "status()" => |reader, content| {
            content.read(reader, Sort::Status, &[tag_attributes(), entity_attributes(), entity::ENTITY]);
        };
        /// Something that a fighter does over time. While it runs, it is also an entity on that fighter.
        "ability()" => |reader, content| {
            let tables = [ability::ABILITY, tag_attributes(), entity_attributes(), entity::ENTITY];
            content.read(reader, Sort::Ability, &tables);
        };
        /// A kind of fighter.
        "fighter()" => |reader, content| content.read(reader, Sort::Fighter, &[fighter::FIGHTER]);
        /// A number that every fighter has, such as stamina.
        "attribute()" => |reader, content| content.read(reader, Sort::Attribute, &[fighter::ATTRIBUTE]);
    };

    fn vocabulary() -> Vocabulary<Native> {
        words::vocabulary()
    }

    fn bound_value(attribute: &str, number: f64) -> Option<f64> {
        (attribute == "id").then_some(number)
    }
}

const IDENTITY: Table<Draft> = attributes! {
    /// The number that names the definition. `id 7 as Name` also declares that constant.
    "id(id: number)" => |reader, draft, id: u32| {
        if draft.id.replace(id).is_some() {
            return affray_core::fail("the definition has an id already");
        }
        (draft.details.binding, draft.span) = (reader.binding().unwrap_or_default().into(), reader.span());
    };
    /// The version of the game that brought the definition.
    "since(version: string)" => |_, _, _version: affray_core::Symbol| {};
};

impl Content {
    fn read(&mut self, reader: &mut Reader, sort: Sort, tables: &[Table<Draft>]) {
        let mut draft = Draft { span: reader.span(), pack: reader.pack(), ..Draft::default() };
        (draft.details.sort, draft.details.range) = (sort, f64::INFINITY);
        let problems = reader.problems();
        reader.block(&[tables, &[IDENTITY]].concat(), &mut draft);
        self.count += 1;
        let Some(id) = draft.id else {
            if reader.problems() == problems {
                reader.report(Diagnostic::error(draft.span, "this definition has no id").help("add `id 123 as Name;`"));
            }
            return;
        };
        let noun = if sort == Sort::Attribute { "definition" } else { sort.noun() };
        [noun, "definition"].into_iter().for_each(|noun| reader.declare(noun, id));
        let binding = Some(draft.details.binding.clone()).filter(|binding| !binding.is_empty());
        draft.name = reader.documented("@name").or(binding).unwrap_or_else(|| id.to_string());
        let (key, name) = (draft.details.binding.clone(), draft.name.clone());
        draft.caption = Caption { kind: reader.name(), id: Some(id), key, name, text: reader.description() };
        if reader.problems() > problems {
            return;
        }
        let position = *self.positions.entry(id).or_insert(self.drafts.len());
        match self.drafts.get_mut(position) {
            None => self.drafts.push(draft),
            Some(earlier) if earlier.pack == draft.pack => {
                let problem = Diagnostic::error(draft.span, format!("{} has the id {id} already", earlier.name));
                reader.report(problem.help("only a later pack may redefine an id"));
            }
            // What names the id was checked against the earlier sort.
            Some(earlier) if earlier.details.sort != sort => {
                let (name, noun) = (&earlier.name, earlier.details.sort.noun());
                let problem =
                    Diagnostic::error(draft.span, format!("{id} is the id of {name}, an earlier pack's {noun}"));
                reader.report(problem.help("a redefinition must be the same sort of thing"));
            }
            Some(earlier) => *earlier = draft,
        }
    }
}
