//! Runs compiled GamingTS as a skill's code.

use std::sync::Arc;

use affray_core::effects::{absorb, dispose};
use affray_core::{DefId, Flow, Location, Skip, Step, Symbol, fail};
use affray_gts::{Args, FunctionId, Heap, Host, Program, Value};
use rustc_hash::FxHashMap;

use super::words::Native;
use crate::data::{Card, Damage, Effect, NIL, Player, Record, SkillUse, Store, Use, is_set};
use crate::{Callback, Code, Game, Sort, symbol};

/// The compiled GamingTS that [`Code::Script`](crate::Code::Script) names.
#[derive(Clone)]
pub(crate) struct Scripts {
    pub(super) program: Arc<Program<Native>>,
    pub(super) all: Arc<[Script]>,
    /// The statuses by the ids that authors write.
    pub(super) statuses: FxHashMap<u32, DefId>,
    /// The texts before this one have the same symbols on the heap and in the store.
    pub(super) first_unshared_text: Symbol,
}

/// One piece of a skill's code. If a test or a condition fails, the result is nothing.
#[derive(Clone, Default)]
pub(super) struct Script {
    pub form: Form,
    pub tests: Vec<Test>,
    pub conditions: Vec<FunctionId>,
    pub body: Body,
    pub result: Yield,
    /// The key of its definition, which its questions and judgements name.
    pub reason: Symbol,
    /// A script that runs first.
    pub earlier: Option<u32>,
}

impl Script {
    pub fn new(form: Form, function: FunctionId, result: Yield) -> Self {
        Self { form, body: Body::Code(function), result, ..Self::default() }
    }
}

/// What the arguments are.
#[derive(Clone, Copy, Default)]
pub(super) enum Form {
    /// Those of a timing.
    #[default]
    Timing,
    /// A use, an effect or a skill's use comes first.
    Record,
    /// Each is the [`Part`] at its position.
    Parts(&'static [Part]),
}

/// What code can ask its context for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Player,
    Target,
    /// A card, or its id.
    Card,
    Cards,
    Targets,
    Event,
    Raising,
    Unused,
}

/// A condition that needs no code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    /// The player has the skill, though dead.
    Owns,
    WithinLimits,
    /// The damage is a card's or a skill's own, and no status's or chain's.
    Attack,
    /// The damage is not piercing, and some is left.
    Changeable,
    /// Whether the card has had all of its effects.
    Finished(bool),
}

#[derive(Clone, Default)]
pub(super) enum Body {
    /// It gives true.
    #[default]
    Holds,
    Code(FunctionId),
    Shield,
    Conflict(Vec<u32>),
    /// Makes a card of this name from the picked cards.
    Make(Symbol),
    /// Judges every second target of a card. The card's own filter judges the others.
    Companion(FunctionId),
}

/// How the rules read what code gives.
#[derive(Clone, Copy, Default)]
pub(super) enum Yield {
    #[default]
    Truth,
    Number,
    Card,
    Options,
    /// Text refuses, where code gives something false.
    Refusal,
}

/// What the running script is about.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub skill: DefId,
    pub reason: Symbol,
    parts: [Value; Part::Unused as usize + 1],
}

impl Frame {
    #[inline]
    fn fill(&mut self, store: &Store, form: Form, arguments: &[Value]) {
        self.parts.fill(NIL);
        let mut give = |order: &[Part], values: &[Value]| {
            order.iter().zip(values).for_each(|(&part, &value)| self.parts[part as usize] = value);
        };
        let record = match form {
            Form::Timing => return give(&[Part::Raising, Part::Target, Part::Player, Part::Event], arguments),
            Form::Parts(order) => return give(order, arguments),
            Form::Record => arguments.first().copied().unwrap_or(NIL),
        };
        give(&[Part::Event], &[record]);
        if let Some(effect) = Effect::of(record) {
            let slots = [effect.from().raw(), effect.to().raw(), effect.targets().raw()];
            give(&[Part::Player, Part::Target, Part::Targets], &slots.map(|slot| store.get(slot)));
        } else if let Some(usage) = Use::of(record) {
            give(
                &[Part::Player, Part::Targets],
                &[usage.from().raw(), usage.targets().raw()].map(|slot| store.get(slot)),
            );
        } else if let Some(usage) = SkillUse::of(record) {
            let slots = [usage.from().raw(), usage.cards().raw(), usage.targets().raw()];
            give(&[Part::Player, Part::Cards, Part::Targets], &slots.map(|slot| store.get(slot)));
        }
    }
}

/// What GamingTS keeps for a thread while it plays one [`Table`](crate::Table).
#[derive(Default)]
pub(crate) struct ScriptScratch {
    heap: Heap,
    has_constants: bool,
    frame: Frame,
    depth: u32,
    /// What stopped the last script that a test or a condition stopped. Nothing if the event was not for it.
    failed: Option<Failed>,
}

#[derive(Clone, Copy)]
enum Failed {
    Limit,
    Condition(FunctionId),
}

impl<'r> Host<'r> for Game<'r> {
    type Native = Native;

    #[inline]
    fn program(&self) -> &'r Program<Native> {
        &self.scripts().program
    }

    #[inline]
    fn heap(&mut self) -> &mut Heap {
        &mut self.step.scratch.scripts.heap
    }

    #[inline]
    fn native(&mut self, native: Native, args: &Args) -> Flow<Value> {
        native(self, args)
    }
}

impl<'r> Game<'r> {
    #[inline]
    pub(super) fn scripts(&self) -> &'r Scripts {
        &self.rules.catalog().scripts
    }

    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        &self.step.scratch.scripts.frame
    }

    #[inline]
    pub(super) fn part(&self, part: Part) -> Value {
        self.frame().parts[part as usize]
    }

    #[inline]
    pub(super) fn script_heap(&self) -> &Heap {
        &self.step.scratch.scripts.heap
    }

    #[inline]
    pub(crate) fn begin_scripts(&mut self) {
        let (constants, scratch) = (self.scripts().program.constants(), &mut self.step.scratch.scripts);
        if !std::mem::replace(&mut scratch.has_constants, true) {
            scratch.heap = Heap::clone(constants);
        }
        scratch.depth = 0;
    }

    /// Why the condition that has just run gave false, and where.
    pub(crate) fn why_script_failed(&self) -> Option<(Skip, Option<Location>)> {
        let program = &self.scripts().program;
        Some(match self.step.scratch.scripts.failed? {
            Failed::Limit => (Skip::Spent, None),
            Failed::Condition(condition) => (Skip::Condition, Some(program.locate(program.span_of(condition)))),
        })
    }

    /// Where some code was written, if that is in GamingTS.
    pub(crate) fn location_of(&self, code: Code) -> Option<Location> {
        let (Code::Script(script), Scripts { program, all, .. }) = (code, self.scripts()) else { return None };
        let Body::Code(function) = all.get(script as usize)?.body else { return None };
        Some(program.locate(program.span_of(function)))
    }

    pub(crate) fn run_script(&mut self, script: u32, skill: DefId, arguments: &[Value]) -> Flow<Value> {
        let Some(script) = self.scripts().all.get(script as usize) else { return fail("there is no such script") };
        if let Some(earlier) = script.earlier {
            self.run_script(earlier, skill, arguments)?;
        }
        let Step { world, scratch, .. } = &mut *self.step;
        let scratch = &mut scratch.scripts;
        // Nothing on the heap outlives the outermost script, and a step may be long, so each starts afresh.
        let outer = if scratch.depth == 0 {
            scratch.heap.reset();
            None
        } else {
            Some(scratch.frame)
        };
        scratch.depth += 1;
        (scratch.frame.skill, scratch.frame.reason) = (skill, script.reason);
        scratch.frame.fill(&world.state().store, script.form, arguments);
        let result = self.run_framed(script, arguments);
        let scratch = &mut self.step.scratch.scripts;
        scratch.depth -= 1;
        if let Some(outer) = outer {
            scratch.frame = outer;
        }
        result
    }

    #[inline]
    fn run_framed(&mut self, script: &Script, arguments: &[Value]) -> Flow<Value> {
        if let Some(&test) = script.tests.iter().find(|&&test| !self.passes(test, arguments)) {
            self.step.scratch.scripts.failed = (test == Test::WithinLimits).then_some(Failed::Limit);
            return Ok(false.into());
        }
        for &condition in &script.conditions {
            if !affray_gts::run(self, condition)?.is_truthy() {
                self.step.scratch.scripts.failed = Some(Failed::Condition(condition));
                return Ok(false.into());
            }
        }
        let value = match &script.body {
            Body::Holds => return Ok(true.into()),
            Body::Code(function) => affray_gts::run(self, *function)?,
            Body::Shield => self.spend_shield()?.into(),
            Body::Conflict(others) => self.oust(others)?.into(),
            Body::Make(name) => self.make_of_picks(*name)?.into(),
            Body::Companion(function) => self.fits_pairs(*function, arguments)?,
        };
        match script.result {
            Yield::Truth => Ok(value.is_truthy().into()),
            Yield::Number => value.get::<Option<i32>>().map(Value::from),
            Yield::Card => value.get::<Option<Card>>().map(Value::from),
            Yield::Options => self.store_value(value),
            Yield::Refusal => Ok(if value.is_truthy() { NIL } else { script.reason.into() }),
        }
    }

    fn passes(&self, test: Test, arguments: &[Value]) -> bool {
        let (skill, player) = (self.frame().skill, Player::of(self.part(Part::Player)));
        let damage = || Damage::of(self.part(Part::Event));
        match test {
            Test::Owns => player.is_some_and(|player| self.owns(player, skill)),
            Test::WithinLimits => player.is_some_and(|player| self.is_within_skill_limits(player, skill)),
            Test::Attack => damage().is_some_and(|damage| self.is_attack(damage)),
            Test::Changeable => {
                damage().is_some_and(|it| self.get(it.amount()) > 0 && !is_set(self.lookup(it, symbol::PIERCING)))
            }
            Test::Finished(is_finished) => arguments.get(1).is_some_and(|&flag| is_set(flag) == is_finished),
        }
    }

    pub(super) fn is_attack(&self, damage: Damage) -> bool {
        let dealer = self.rules.catalog().find_skill(self.get(damage.skill_name()));
        !self.get(damage.chain()) && dealer.is_none_or(|dealer| self.rules.skill(dealer).sort != Sort::Status)
    }

    fn spend_shield(&mut self) -> Flow {
        let Some((entity, damage)) = self.own_entity().zip(Damage::of(self.part(Part::Event))) else { return Ok(()) };
        let incoming = self.get(damage.amount());
        let absorbed = absorb(self, entity, incoming.into())?;
        self.add(damage.amount(), -(absorbed as i32));
        Ok(())
    }

    fn oust(&mut self, others: &[u32]) -> Flow {
        let (player, own, statuses) = (self.own_player()?, self.frame().skill, &self.scripts().statuses);
        for &other in others.iter().filter_map(|id| statuses.get(id)).filter(|&&other| other != own) {
            self.entity(player, other).map(|entity| dispose(self, entity)).transpose()?;
        }
        Ok(())
    }

    fn make_of_picks(&mut self, name: Symbol) -> Flow<Option<Card>> {
        let ids = self.ids_in(self.part(Part::Cards));
        let fewest = self.bound(self.frame().skill, Callback::MinCards, self.own_player()?, None)?.unwrap_or(0);
        if (ids.len() as i32) < fewest { Ok(None) } else { self.make_card(name, &ids).map(Some) }
    }

    fn fits_pairs(&mut self, companion: FunctionId, arguments: &[Value]) -> Flow<Value> {
        if self.items(self.part(Part::Targets)).len() % 2 == 1 {
            return affray_gts::run(self, companion);
        }
        let (target, card): (Player, _) = (self.part(Part::Target).get()?, self.part(Part::Card).get()?);
        let attempt = &mut self.attempt(self.own_player()?, card, arguments.get(5).copied().unwrap_or(NIL));
        Ok((self.accepted_seats(attempt, target.bit(), &[], true)? != 0).into())
    }
}
