//! A game's GamingTS provider: how its definitions are read.

use std::collections::HashMap;

use affray_core::{Diagnostic, Flow, Span, Topics, fail};
use affray_gts::entity::{
    EntityDraft, EntityModel, ListenTo, TriggerDraft, entity_attributes, limit_attributes, tag_attributes,
    trigger_attributes,
};
use affray_gts::{Attribute, Caption, FunctionId, Provider, Reader, Value, Vocabulary, attributes};

use super::event::{self, About};
use super::{Attributes, Game, Native};

/// Positions are 16 bits wide.
const MAX_DEFINITIONS: usize = 65_000;

pub(super) type Definition<G> = affray_core::Definition<Details<G>, Hook>;
pub(super) type Trigger = affray_core::Trigger<Hook>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sort {
    #[default]
    Status,
    Skill,
    Character,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        ["status", "skill", "character"][self as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Details<G: Game> {
    pub sort: Sort,
    pub caption: Caption,
    pub health: u16,
    /// The ids of the skills and statuses that a character starts with.
    pub holdings: Vec<u32>,
    pub own: G::Details,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Hook {
    pub span: Span,
    pub about: About,
    pub listen_to: ListenTo,
    pub conditions: Vec<FunctionId>,
    pub effect: Effect,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Effect {
    #[default]
    Nothing,
    Code(FunctionId),
    Shield,
    /// Disposes of the statuses with these ids.
    Conflict(Vec<u32>),
}

/// A definition that is being read.
#[derive(Debug, Default)]
pub struct Draft<G: Game> {
    /// What the game's own attributes fill in.
    pub details: G::Details,
    id: Option<u32>,
    definition: Definition<G>,
    entity: EntityDraft,
    /// A skill's effect.
    action: TriggerDraft,
}

/// Gathers the definitions of all packs, for the compiler.
#[derive(Debug, Default)]
pub struct Definitions<G: Game> {
    pub(super) all: Vec<Definition<G>>,
    /// The pack and the position of each id.
    places: HashMap<u32, (usize, usize)>,
}

impl<G: Game> Provider for Definitions<G> {
    type Native = Native<G>;

    /// The others are the duel's, so that a file of common words runs here unchanged.
    const MODULES: &[&str] = &[G::NAME, "@gi-tcg/core/data", "@gi-tcg/core/builder", "@gi-tcg/core"];
    const KINDS: &[Attribute<Self, Native<G>>] = G::KINDS;

    fn vocabulary() -> Vocabulary<Native<G>> {
        super::words::vocabulary()
    }

    fn bound_value(attribute: &str, number: f64) -> Option<f64> {
        (attribute == "id").then_some(number)
    }
}

impl<G: Game> Definitions<G> {
    /// Reads somebody who takes a seat, with `health`, `skills`, `statuses` and the game's `own` attributes.
    pub fn character(&mut self, reader: &mut Reader<'_, '_, Native<G>>, own: Attributes<G, Draft<G>>) {
        self.read(reader, Sort::Character, &[own, Draft::CHARACTER]);
    }

    /// Reads something that sits on a character and reacts, with the common attributes and the game's `own`.
    pub fn status(&mut self, reader: &mut Reader<'_, '_, Native<G>>, own: Attributes<G, Draft<G>>) {
        self.read(reader, Sort::Status, &[own, tag_attributes(), entity_attributes()]);
    }

    /// Reads something that a character [uses](super::Play::use_skill), with `when`, `usage`, statements and the
    /// game's `own` attributes.
    pub fn skill(&mut self, reader: &mut Reader<'_, '_, Native<G>>, own: Attributes<G, Draft<G>>) {
        self.read(reader, Sort::Skill, &[own, limit_attributes(), Draft::SKILL]);
    }

    fn read(&mut self, reader: &mut Reader<'_, '_, Native<G>>, sort: Sort, tables: &[Attributes<G, Draft<G>>]) {
        let (mut draft, problems) = (Draft::<G>::default(), reader.problems());
        (draft.definition.span, draft.definition.details.sort) = (reader.span(), sort);
        reader.block(&[tables, &[Draft::IDENTITY]].concat(), &mut draft);
        let (span, is_whole) = (draft.definition.span, reader.problems() == problems);
        if is_whole && sort == Sort::Character && draft.definition.details.health == 0 {
            reader.report(Diagnostic::error(span, "a character needs some health").help("add `health 10;`"));
        }
        match draft.id {
            Some(id) => {
                reader.declare(sort.noun(), id);
                let definition = draft.finish(reader, id);
                let filed = self.file(reader.pack(), definition);
                filed.unwrap_or_else(|message| reader.report(Diagnostic::error(span, message)));
            }
            None if is_whole => {
                reader.report(Diagnostic::error(span, "this definition has no id").help("add `id 123 as Name;`"));
            }
            None => {}
        }
    }

    fn file(&mut self, pack: usize, new: Definition<G>) -> Result<(), String> {
        let Some((earlier_pack, position)) = self.places.get_mut(&new.id) else {
            if self.all.len() == MAX_DEFINITIONS {
                return Err(format!("there are more than {MAX_DEFINITIONS} definitions"));
            }
            self.places.insert(new.id, (pack, self.all.len()));
            self.all.push(new);
            return Ok(());
        };
        let earlier = &mut self.all[*position];
        if std::mem::replace(earlier_pack, pack) == pack || earlier.details.sort != new.details.sort {
            let (name, id, noun) = (&earlier.name, new.id, earlier.details.sort.noun());
            return Err(format!("{name} has the id {id} already, which only a later pack's {noun} may take"));
        }
        *earlier = new;
        Ok(())
    }
}

impl<G: Game> Draft<G> {
    const IDENTITY: Attributes<G, Self> = attributes! {
        /// The number that names the definition. `id 7 as Name` also declares that constant.
        "id(id: number)" => |reader, draft, id: u32| {
            if draft.id.replace(id).is_some() {
                return fail("the definition has an id already");
            }
            draft.definition.details.caption.key = reader.binding().unwrap_or_default().into();
            draft.definition.span = reader.span();
        };
        /// The version of the game that brought the definition.
        "since(version: string)" => |_, _, _version: Value| {};
    };

    const CHARACTER: Attributes<G, Self> = attributes! {
        /// Its most health, which it starts with.
        "health(most: number)" => |_, draft, most: u16| draft.definition.details.health = most;
        /// What it can use.
        "skills(...ids: SkillId[])" => |reader, draft, ids: Value| {
            draft.definition.details.holdings.extend(reader.items::<u32>(ids)?)
        };
        /// What sits on it from the start.
        "statuses(...ids: StatusId[])" => |reader, draft, ids: Value| {
            draft.definition.details.holdings.extend(reader.items::<u32>(ids)?)
        };
    };

    const SKILL: Attributes<G, Self> = attributes! {
        /// The skill can be used only if this holds.
        "when(condition: Code)" => |reader, draft, code: Value| draft.action.conditions.push(reader.function(code)?);
        /// What the skill does.
        "~action(body: Code)" => |reader, draft, code: Value| draft.action.body = Some(reader.function(code)?);
    };

    fn add_handler(
        &mut self,
        reader: &mut Reader<'_, '_, Native<G>>,
        topics: Topics,
        about: About,
        read: TriggerDraft,
    ) {
        let usages = self.entity.limits(reader, &read);
        let effect = read.body.map_or(Effect::Nothing, Effect::Code);
        let hook = Hook { span: reader.span(), about, listen_to: read.listen_to, conditions: read.conditions, effect };
        self.definition.triggers.push(Trigger { topics, usages, hook });
    }

    /// Adds a handler that an attribute stands for.
    fn imply(&mut self, topics: Topics, effect: Effect, span: Span) {
        let hook = Hook { span, effect, ..Hook::default() };
        self.definition.triggers.push(Trigger { topics, usages: Default::default(), hook });
    }

    fn finish(mut self, reader: &mut Reader<'_, '_, Native<G>>, id: u32) -> Definition<G> {
        if self.definition.details.sort == Sort::Skill {
            let action = std::mem::take(&mut self.action);
            self.add_handler(reader, event::USE, About::Target, action);
        }
        let Self { details: own, definition, entity: EntityDraft { tags, variables, expires, .. }, .. } = self;
        let key = definition.details.caption.key.clone();
        let name =
            reader.documented("@name").unwrap_or_else(|| if key.is_empty() { id.to_string() } else { key.clone() });
        let caption =
            Caption { kind: reader.name(), id: Some(id), key, name: name.clone(), text: reader.description() };
        let details = Details { caption, own, ..definition.details };
        Definition { id, name, tags, variables, expires, details, ..definition }
    }
}

impl<G: Game> AsMut<TriggerDraft> for Draft<G> {
    fn as_mut(&mut self) -> &mut TriggerDraft {
        &mut self.action
    }
}

impl<G: Game> EntityModel<Native<G>> for Draft<G> {
    fn entity(&mut self) -> &mut EntityDraft {
        &mut self.entity
    }

    fn on(&mut self, reader: &mut Reader<'_, '_, Native<G>>, mut trigger: TriggerDraft) -> Flow {
        let name = reader.value().ok();
        let word = name.and_then(|name| event::words::<G>().find(|word| word.event.name == reader.text(name)));
        reader.event(word.map(|word| word.class));
        reader.block(&[trigger_attributes(), limit_attributes()], &mut trigger);
        let (topics, about) = word.map(|word| (word.topics, word.about)).unwrap_or_default();
        self.add_handler(reader, topics, about, trigger);
        Ok(())
    }

    fn shield(&mut self, span: Span) {
        self.imply(event::DECREASE, Effect::Shield, span);
    }

    /// A seat has one character, so there is nowhere else on its side.
    fn conflict(&mut self, others: Vec<u32>, _anywhere: bool, span: Span) {
        self.imply(event::ENTER, Effect::Conflict(others), span);
    }
}
