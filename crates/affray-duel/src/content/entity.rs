//! The attributes of entities, and the handlers that they stand for.

use affray_core::{Flow, Span, Symbol, Usage, fail};
use affray_gts::entity::{
    EntityDraft, EntityModel, ListenTo, Options, TriggerDraft, entity_attributes, limit_attributes, options,
    tag_attributes, trigger_attributes,
};
use affray_gts::{Value, attributes};
use smallvec::SmallVec;

use super::events::{self, EventWord};
use super::{Draft, Reader, Table};
use crate::dice::Die;
use crate::element::DamageType;
use crate::rules::{About, Effect, Hook, Sort, Source, Test, Trigger};
use crate::state::Zone;
use crate::words::{Native, class};
use crate::{symbol, topic};

/// The attributes of every entity, after some of its own.
pub(super) fn tables(own: &[Table<Draft>]) -> Vec<Table<Draft>> {
    [own, &[tag_attributes(), entity_attributes(), ENTITY]].concat()
}

/// A handler that is being read.
#[derive(Default)]
pub(super) struct Handler {
    pub trigger: TriggerDraft,
    pub zones: u8,
    kind: Option<Symbol>,
    outlives: bool,
}

impl AsMut<TriggerDraft> for Handler {
    fn as_mut(&mut self) -> &mut TriggerDraft {
        &mut self.trigger
    }
}

const HANDLER: Table<Handler> = attributes! {
    /// The handler's damage counts as that of a skill of this type.
    "asSkillType(type: SkillType)" => |_, handler, kind: Symbol| handler.kind = Some(kind);
    /// The handler also runs on a defeated character.
    "bypassDefeatedFilter()" => |_, handler| handler.outlives = true;
};

/// Reads the event that a handler names, and makes `:e` one of those. A misspelt one gives `None`.
pub(super) fn read_event(reader: &mut Reader) -> Option<EventWord> {
    let word = reader.value::<Value>().ok().and_then(|event| match event.as_text().map(|name| reader.text(name)) {
        Some("staged") => Some(("staged", class::TARGETS, affray_core::Topics::NONE, About::Anything, Test::Always)),
        Some(name) => events::find(name),
        None => Some(("", class::CUSTOM, topic::CUSTOM, About::Subject, Test::IsCustom(event))),
    });
    reader.event(word.map(|word| word.1));
    word
}

/// A handler that an attribute stands for.
pub(super) fn implied(event: &str, effect: Effect, span: Span) -> Trigger {
    let word = events::find(event).expect("attributes stand for handlers of known events");
    let mut trigger = trigger(word, Zone::ON_STAGE, span);
    trigger.hook.effects = [effect].into();
    trigger
}

pub(super) fn trigger((name, _, topics, about, test): EventWord, mut zones: u8, span: Span) -> Trigger {
    if about == About::Listener && name != "selfEnter" {
        zones |= Zone::Removed.bit();
    }
    let hook = Hook { source: Source { span, ..Source::default() }, about, test, zones, ..Hook::default() };
    Trigger { topics, usages: SmallVec::new(), hook }
}

impl Handler {
    pub fn new(trigger: TriggerDraft, zones: u8) -> Self {
        Self { trigger, zones, ..Self::default() }
    }

    pub fn read(&mut self, reader: &mut Reader, more: Table<Self>) {
        reader.block(&[trigger_attributes(), limit_attributes(), HANDLER, more], self);
    }

    pub fn finish(self, word: EventWord, usages: SmallVec<[Usage; 2]>, span: Span) -> Trigger {
        let Trigger { topics, mut hook, .. } = trigger(word, self.zones, span);
        hook.source.kind = self.kind;
        hook.source.per_round =
            usages.first().filter(|_| self.trigger.is_limited_per_round()).map(|usage| usage.variable);
        (hook.listen_to, hook.outlives) = (self.trigger.listen_to, self.outlives);
        hook.conditions = self.trigger.conditions.into();
        hook.effects = self.trigger.body.map(Effect::Code).into_iter().collect();
        Trigger { topics, usages, hook }
    }
}

const STAGED: Table<Draft> = attributes! {
    /// What happens when the card has been played.
    "~action(body: Code)" => |reader, draft, code: Value| draft.staged.push(Effect::Code(reader.function(code)?));
};

impl EntityModel<Native> for Draft {
    fn entity(&mut self) -> &mut EntityDraft {
        &mut self.entity
    }

    fn on(&mut self, reader: &mut Reader, trigger: TriggerDraft) -> Flow {
        let (word, sort) = (read_event(reader), self.details.sort);
        if let Some(("staged", ..)) = word {
            reader.block(&[STAGED], self);
            return if sort.is_card() {
                Ok(())
            } else {
                fail("only equipment and supports are `staged`: use `selfEnter`")
            };
        }
        let off_stage = if sort == Sort::Attachment { Zone::OFF_STAGE } else { 0 };
        let mut handler = Handler::new(trigger, Zone::ON_STAGE | off_stage);
        handler.read(reader, &[]);
        let usages = self.entity.limits(reader, &handler.trigger);
        match word {
            Some(("selfEnter", ..)) if !matches!(sort, Sort::Status | Sort::CombatStatus | Sort::Summon) => {
                return fail("only statuses and summons have `selfEnter`: equipment and supports use `staged`");
            }
            Some(("battleBegin", ..)) if sort != Sort::Character => {
                return fail("only passive skills hear `battleBegin`");
            }
            Some(word) => {
                handler.outlives |= sort == Sort::Character && word.0 == "defeated";
                self.triggers.push(handler.finish(word, usages, reader.span()));
            }
            None => {}
        }
        Ok(())
    }

    fn shield(&mut self, span: Span) {
        self.imply("decreaseDamaged", Effect::Shield, span).test = Test::Shields;
    }

    fn conflict(&mut self, others: Vec<u32>, anywhere: bool, span: Span) {
        self.imply("selfEnter", Effect::Conflict { ids: others.into(), anywhere }, span);
    }
}

impl Draft {
    /// Adds a handler that an attribute stands for.
    pub(super) fn imply(&mut self, event: &str, effect: Effect, span: Span) -> &mut Hook {
        &mut self.triggers.push_mut(implied(event, effect, span)).hook
    }

    /// Adds the handler that changes the hint's icon, once.
    fn follow_hint(&mut self, reader: &mut Reader, preset: Symbol) {
        let (event, test, effect, limit) = match reader.text(preset) {
            "swirled" => ("dealDamage", Test::IsSwirl, Effect::HintSwirled, "swirledUsage"),
            _ => ("damaged", Test::IsSwirlable, Effect::HintDamaged, "chpeDamagedUsage"),
        };
        let (mut once, mut named) = (TriggerDraft::default(), Options::default());
        named.name = Some(reader.symbol(limit));
        once.limit(1.0, named, reader.span());
        let mut trigger = implied(event, effect, reader.span());
        (trigger.hook.test, trigger.usages) = (test, self.entity.limits(reader, &once));
        self.triggers.push(trigger);
    }
}

#[derive(Default)]
struct Preparation {
    count: Option<f64>,
    uses: Option<f64>,
    next: Option<u32>,
    options: Value,
}

const PREPARATION: Table<Preparation> = attributes! {
    /// The number of turns to show.
    "hintCount(count: number)" => |_, preparation, count: f64| preparation.count = Some(count);
    /// How many turns in a row are spent on the skill.
    "usage(count: number)" => |_, preparation, count: f64| preparation.uses = Some(count);
    /// A status that the character gets as the skill is used.
    "nextStatus(status: StatusId)" => |_, preparation, id: u32| preparation.next = Some(id);
    /// How that status is created.
    "nextStatusCreateOpt(options: CreateOptions)" => |_, preparation, options: Value| preparation.options = options;
};

const HINT: Table<Option<Symbol>> = attributes! {
    /// The icon changes once: to the element that its side swirls, or to the one that its side is damaged by.
    "dynamicPreset(preset: 'swirled' | 'chpeDamaged')" => |_, preset, name: Symbol| *preset = Some(name);
};

const ENTITY: Table<Draft> = attributes! {
    /// The icon and the figure that show what the entity does. The icon is also the variable `hintIcon`.
    "hint(icon: number | 'swirled' | 'chpeDamaged', figure?: number | string | Description)" =>
    |reader, draft, icon: Value, figure: Value| {
        draft.details.hint = Some(figure);
        let mut preset = icon.as_text();
        reader.block(&[HINT], &mut preset);
        preset.into_iter().for_each(|preset| draft.follow_hint(reader, preset));
        let icon = icon.as_number().unwrap_or((DamageType::Anemo as u8).into());
        draft.entity.variable(reader, symbol::HINT_ICON, icon, Options::default())?;
    };
    /// Fills a gap in the entity's text. It does not affect play.
    "replaceDescription(key: string, text: Description)" => |_, _, _key: Symbol, _text: Value| {};
    /// The character's next turn is spent on this skill, unless it is switched out first.
    "prepare(skill: SkillId | 'normal')" => |reader, draft, skill: Value| {
        let mut preparation = Preparation::default();
        reader.block(&[PREPARATION], &mut preparation);
        if let Some(count) = preparation.count {
            draft.entity.variable(reader, symbol::HINT_COUNT, count, Options::default())?;
        }
        draft.entity.tags.insert(symbol::PREPARING_SKILL);
        let skill = skill.as_number().map(|_| skill.get()).transpose()?;
        let next = preparation.next.map(|id| (id, preparation.options));
        let mut uses = TriggerDraft::default();
        preparation.uses.into_iter().for_each(|count| uses.limit(count, Options::default(), reader.span()));
        let effect = Effect::Prepared { skill, next, repeats: preparation.uses.is_some() };
        let usages = draft.entity.limits(reader, &uses);
        draft.triggers.push(Trigger { usages, ..implied("replaceActionBySkill", effect, reader.span()) });
        draft.imply("switchActive", Effect::Dispose, reader.span()).test = Test::MasterLeft;
    };
    /// The status holds up to this many points of `nightsoul`. With `autoDispose`, it goes when they are spent.
    "nightsoulsBlessing(most: number)" => |reader, draft, most: f64| {
        let mut stacking = Options::default();
        (stacking.append, stacking.range) = (Some((None, None)), Some((0.0, most)));
        let stacking = options(reader, stacking, true);
        draft.entity.tags.insert(symbol::NIGHTSOULS_BLESSING);
        draft.entity.variable(reader, symbol::NIGHTSOUL, 0.0, stacking)?;
        if stacking.auto_dispose == Some(true) {
            let hook = draft.imply("beforeAction", Effect::Dispose, reader.span());
            (hook.test, hook.listen_to) = (Test::NightsoulIsSpent, ListenTo::All);
        }
    };
    /// The support is a place for `:adventure()`, which counts in its variable `exp`.
    "adventureSpot()" => |reader, draft| {
        let mut stacking = Options::default();
        stacking.append = Some((None, None));
        draft.details.is_undiscoverable = true;
        draft.entity.tags.insert(symbol::ADVENTURE_SPOT);
        draft.entity.variable(reader, symbol::EXP, 1.0, stacking)?;
    };
    /// In a team of just these two elements, the support plays itself and turns two dice into each.
    "elementalBlessing(first: number, second: number)" => |reader, draft, first: Die, second: Die| {
        draft.details.is_undiscoverable = true;
        draft.entity.tags.insert(symbol::BLESSING);
        draft.details.restrictions.team = Some([first, second].into_iter().filter_map(super::deck_rule::element_tag).collect());
        let hook = draft.imply("actionPhase", Effect::Blessing([first, second]), reader.span());
        (hook.test, hook.zones) = (Test::IsBlessed([first, second]), Zone::OFF_STAGE);
    };
    /// The entity stays when its character is defeated.
    "noDefaultDispose()" => |_, draft| draft.outlives_master = true;
};
