//! Handlers: `on` in a skill, a status or a card.

use affray_core::{Diagnostic, Flow, Span, Symbol, fail};
use affray_gts::entity::{EntityDraft, EntityModel, ListenTo, TriggerDraft, limit_attributes, trigger_attributes};
use affray_gts::{ClassId, FunctionId, Value, attributes};

use super::events::{DISPOSE, ENTER, EVENTS, Event};
use super::script::{Body, Form, Part, Script, Test, Yield};
use super::words::{Native, class};
use super::{Attributes, Draft, Reader, Subject, term};
use crate::data::{Aim, Damage, Effect, HpChange, Judge, List, Record, Stage, Use};
use crate::{Area, Callback, Code, Guard, Hook, Occasion, Phase, Role, Topic, Trigger};

/// Stands for the definition's own skill in a guard, until linking gives that an id.
pub(super) const OWN: Option<affray_core::DefId> = Some(affray_core::DefId::ZONE);
const CLASSES_WITH_A_CARD: [ClassId; 6] =
    [Use::CLASS, Aim::CLASS, Effect::CLASS, Damage::CLASS, HpChange::CLASS, Judge::CLASS];
/// The timings whose player is dead already.
const AFTER_DEATH: [Topic; 3] = [Topic::Death, Topic::BuryVictim, Topic::Deathed];
const OF_OWNER: Form = Form::Parts(&[Part::Player]);

#[derive(Default)]
pub(super) struct Handler {
    trigger: TriggerDraft,
    pub occasion: Occasion,
    pub is_global: bool,
    role: Role,
    priority: Option<f64>,
    cost: Option<Value>,
    times: Option<FunctionId>,
}

impl AsMut<TriggerDraft> for Handler {
    fn as_mut(&mut self) -> &mut TriggerDraft {
        &mut self.trigger
    }
}

pub(super) const OF_CARD: Attributes<Handler> = attributes! {
    /// Only for cards that count as one of these.
    "ofCard(...names: CardName[])" => |reader, handler, names: Value| {
        let (names, mut all) = (reader.items::<Symbol>(names)?, [Symbol::default(); 4]);
        if !(1..=all.len()).contains(&names.len()) {
            return fail("name one to four cards here, or test `:card` in code");
        }
        if let Some(&variant) = names.iter().find(|&&name| reader.text(name).contains("__")) {
            return fail(format!("`{}` counts as another card: name that, and test `:card.key`", reader.text(variant)));
        }
        all[..names.len()].copy_from_slice(&names);
        handler.occasion = Occasion::Card(all);
    };
};

const OF_PHASE: Attributes<Handler> = attributes! {
    /// Only for this phase.
    "phase(phase: PhaseWord)" => |reader, handler, word: Symbol| {
        handler.occasion = Occasion::Phase(term(reader, word, Phase::ALL));
    };
};

const OF_MOVES: Attributes<Handler> = attributes! {
    /// Only if the player loses a card from this area.
    "losing(area: 'hand' | 'equip' | 'judge')" => |reader, handler, word: Symbol| {
        handler.occasion = Occasion::Loss(term(reader, word, Area::ALL));
    };
};

pub(super) const GLOBAL: Attributes<Handler> = attributes! {
    /// It applies to every player from the start, whoever has the skill.
    "global()" => |_, handler| handler.is_global = true;
};

const REFRESH: Attributes<Handler> = attributes! {
    /// It is bookkeeping, with no question, count or announcement. It runs before any use, or `late`, after all.
    "refresh(when?: 'late')" => |_, handler, late: Option<Symbol>| {
        handler.role = if late.is_some() { Role::LateRefresh } else { Role::Refresh };
    };
};

const OFFER: Attributes<Handler> = attributes! {
    /// The question or the price, which says whether the skill is used. `cost true` asks nothing.
    "cost(cost: Code | boolean)" => |_, handler, cost: Value| handler.cost = Some(cost);
    /// Higher ones go first. It is 1 unless given, and the game's own rule has 0.
    "priority(priority: number)" => |_, handler, priority: f64| {
        if !priority.is_finite() {
            return fail("a priority must be finite");
        }
        handler.priority = Some(priority);
    };
    /// How often it is offered for one event. A refusal ends the series.
    "times(count: Code)" => |reader, handler, count: Value| handler.times = Some(reader.function(count)?);
};

impl Draft {
    /// Gives a constant as it is, and code as a script.
    pub(super) fn code(&mut self, reader: &Reader, value: Value, form: Form, result: Yield) -> Flow<Code> {
        if !value.is(ClassId::CLOSURE) {
            return Ok(Code::Const(value));
        }
        Ok(self.add_script(Script::new(form, reader.function(value)?, result)))
    }

    fn on_own_event(&mut self, reader: &mut Reader, callback: Callback, trigger: TriggerDraft) -> Flow {
        reader.event(Some(class::NOTHING));
        let mut handler = Handler { trigger, ..Handler::default() };
        reader.block(&[trigger_attributes()], &mut handler);
        if !self.entity.limits(reader, &handler.trigger).is_empty() || self.subject == Subject::Card {
            return fail("only a skill or a status hears this event, and with `on`");
        }
        let TriggerDraft { conditions, body, .. } = handler.trigger;
        let body = body.map_or(Body::Holds, Body::Code);
        self.append_script(callback, Script { form: OF_OWNER, conditions, body, ..Script::default() });
        Ok(())
    }

    fn read_handler(&self, reader: &mut Reader, event: Option<&Event>, trigger: TriggerDraft) -> Handler {
        let class = event.map(|event| event.class);
        reader.event(class);
        let is_skill = self.subject == Subject::Skill;
        let role = if is_skill { Role::Use } else { Role::Refresh };
        let mut handler = Handler { trigger, role, is_global: self.subject == Subject::Card, ..Handler::default() };
        let tables = [
            (true, trigger_attributes()),
            (true, REFRESH),
            (self.subject != Subject::Card, limit_attributes()),
            (is_skill, OFFER),
            (is_skill, GLOBAL),
            (class.is_none_or(|class| CLASSES_WITH_A_CARD.contains(&class)), OF_CARD),
            (class.is_none_or(|class| class == Stage::CLASS), OF_PHASE),
            (class.is_none_or(|class| class == List::CLASS), OF_MOVES),
        ];
        let tables: Vec<_> = tables.into_iter().filter_map(|(applies, table)| applies.then_some(table)).collect();
        reader.block(&tables, &mut handler);
        handler
    }

    fn hook(&mut self, reader: &Reader, event: &Event, handler: Handler) -> Flow<Hook> {
        let Handler { trigger, occasion, is_global, role, priority, cost, times } = handler;
        if role != Role::Use && (priority.is_some() || cost.is_some() || times.is_some()) {
            return fail("a refresh has no `cost`, `priority` or `times`");
        }
        let is_target = event.is_personal && trigger.listen_to != ListenTo::All;
        // A guard asks for a living owner.
        let is_posthumous = is_target && !is_global && AFTER_DEATH.contains(&event.topic);
        let guard = Guard { owner_of: OWN.filter(|_| !is_global && !is_posthumous), is_target, is_of_second: false };
        self.skill.is_global |= is_global;
        let mut tests = event.tests.to_vec();
        tests.extend(is_posthumous.then_some(Test::Owns));
        let condition = match (tests.is_empty(), trigger.conditions) {
            (true, conditions) if conditions.is_empty() => Code::None,
            (_, conditions) => self.add_script(Script { tests, conditions, ..Script::default() }),
        };
        let cost = cost.map_or(Ok(Code::None), |cost| self.code(reader, cost, Form::Timing, Yield::Truth))?;
        let [times, effect] = [(times, Yield::Number), (trigger.body, Yield::Truth)].map(|(function, result)| {
            function.map_or(Code::None, |function| self.add_script(Script::new(Form::Timing, function, result)))
        });
        let (topic, priority) = (event.topic, priority.unwrap_or(1.0));
        Ok(Hook { topic, role, priority, guard, occasion, condition, times, cost, effect, ..Hook::default() })
    }
}

impl EntityModel<Native> for Draft {
    fn entity(&mut self) -> &mut EntityDraft {
        &mut self.entity
    }

    fn on(&mut self, reader: &mut Reader, trigger: TriggerDraft) -> Flow {
        let event = match reader.value::<Symbol>().map_or("", |name| reader.text(name)) {
            ENTER => return self.on_own_event(reader, Callback::OnAcquire, trigger),
            DISPOSE => return self.on_own_event(reader, Callback::OnLose, trigger),
            name => EVENTS.iter().find(|event| event.name == name),
        };
        let handler = self.read_handler(reader, event, trigger);
        let usages = self.entity.limits(reader, &handler.trigger);
        if handler.is_global && !usages.is_empty() {
            let problem = Diagnostic::error(reader.span(), "a global handler has no owner to count its `usage`");
            reader.report(problem.help("give the skill a `limit`"));
        }
        let Some(event) = event else { return Ok(()) };
        let hook = self.hook(reader, event, handler)?;
        self.triggers.push(Trigger { usages, ..hook.into_trigger() });
        Ok(())
    }

    fn shield(&mut self, _: Span) {
        let effect = self.add_script(Script { tests: vec![Test::Changeable], body: Body::Shield, ..Script::default() });
        let (topic, guard) =
            (Topic::DetermineDamageInflicted, Guard { owner_of: OWN, is_target: true, ..Guard::default() });
        self.triggers.push(Hook { topic, role: Role::Refresh, guard, effect, ..Hook::default() }.into_trigger());
    }

    /// A player is a side of its own, so there is nowhere else to look.
    fn conflict(&mut self, others: Vec<u32>, _: bool, _: Span) {
        self.append_script(
            Callback::OnAcquire,
            Script { form: OF_OWNER, body: Body::Conflict(others), ..Script::default() },
        );
    }
}
