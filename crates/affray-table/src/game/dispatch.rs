//! Raising a timing: every refresh, then uses by priority and seat, then late refreshes.

use affray_core::effects::{self, count_use, has_uses};
use affray_core::{DefId, Flow, Note, Skip, fail};
use affray_gts::Value;
use smallvec::SmallVec;

use super::{Asking, Game};
use crate::data::{Damage, Dying, Player, Raising, Record, SkillEffect, SkillUse, Stored, is_set, make, skill_value};
use crate::rules::Listener;
use crate::{Code, Role, Topic, Trigger};

/// How often listeners may fire for one seat in one raising.
const MAX_FIRINGS: usize = 1000;

/// How a raising ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// Everyone had their say.
    #[default]
    Whole,
    /// It was cut short.
    Broken,
    /// A skill of the legacy API cut it short, which also cancels what the timing leads up to.
    Cancelled,
}

impl Ending {
    /// Whether it was cut short.
    #[inline]
    pub fn is_broken(self) -> bool {
        self != Self::Whole
    }

    /// Whether it is [`Self::Cancelled`].
    #[inline]
    pub fn cancels(self) -> bool {
        self == Self::Cancelled
    }
}

/// A listener that a seat may fire, and how many more times.
#[derive(Clone, Copy)]
struct Candidate {
    listener: u32,
    left: i32,
}

impl<'r> Game<'r> {
    /// Raises a timing.
    #[inline]
    pub fn raise(&mut self, timing: Topic, target: impl Into<Option<Player>>, data: impl Into<Value>) -> Flow<Ending> {
        self.raise_as(timing, target.into(), data.into(), false)
    }

    /// Raises a timing, which with `is_refresh_only` no skill is used at.
    #[inline]
    pub fn raise_as(
        &mut self,
        timing: Topic,
        target: Option<Player>,
        data: Value,
        is_refresh_only: bool,
    ) -> Flow<Ending> {
        if self.may_concern(timing, target, None) {
            self.dispatch(timing, target, data, is_refresh_only)
        } else {
            Ok(Ending::Whole)
        }
    }

    fn dispatch(&mut self, timing: Topic, target: Option<Player>, data: Value, is_refresh_only: bool) -> Flow<Ending> {
        let mut seats = [0; 3];
        self.listeners_of(timing).for_each(|(_, each)| seats[each.role as usize] |= self.seats_for(each, target, data));
        if seats == [0; 3] {
            return Ok(Ending::Whole);
        }
        let raising = make!(self, Raising { topic: i32::from(timing.0), target: target, data: data });
        let rules = self.rules;
        self.trace().open(|| Note::Event { name: rules.catalog().topics[timing.index()].clone().into() });
        let result = self.run_stages(raising, seats[Role::Refresh as usize] != 0, is_refresh_only);
        self.trace().close_event();
        result
    }

    #[inline(never)]
    fn run_stages(&mut self, raising: Raising, has_refreshes: bool, is_refresh_only: bool) -> Flow<Ending> {
        let (timing, first) = (self.timing(raising), self.current());
        if has_refreshes {
            effects::dispatch(self, (raising, Role::Refresh), timing.bit())?;
        }
        let is_open = !is_refresh_only && !self.get(self.event.killed());
        let ending = if is_open { self.offer_by_priority(raising, first)? } else { Ending::Whole };
        if self.listeners_of(timing).any(|(_, listener)| listener.role == Role::LateRefresh) {
            effects::dispatch(self, (raising, Role::LateRefresh), timing.bit())?;
        }
        Ok(ending)
    }

    /// The timing that is being raised.
    #[inline]
    pub fn timing(&self, raising: Raising) -> Topic {
        Topic((self.get(raising.topic()) as usize).min(self.rules.catalog().topics.len() - 1) as u16)
    }

    /// The highest priority below `ceiling` at which anyone may be offered something, and the seats that may.
    #[inline]
    fn next_priority(&self, raising: Raising, ceiling: f64) -> Option<(f64, u8)> {
        let (mut best, target) = (None, self.get(raising.target()));
        for (_, listener) in self.listeners_of(self.timing(raising)) {
            let seats = self.seats_for(listener, target, self.get(raising.data()));
            if listener.role == Role::Use && listener.priority < ceiling && seats != 0 {
                best = match best {
                    Some((priority, _)) if priority > listener.priority => best,
                    Some((priority, others)) if priority == listener.priority => Some((priority, seats | others)),
                    _ => Some((listener.priority, seats)),
                };
            }
        }
        best
    }

    fn offer_by_priority(&mut self, raising: Raising, first: Player) -> Flow<Ending> {
        let mut ceiling = f64::INFINITY;
        while let Some((priority, mut seats)) = self.next_priority(raising, ceiling) {
            for player in self.seats_from(first) {
                if seats & player.bit() == 0 {
                    continue;
                }
                let Some(ending) = self.offer_to(player, raising, priority)? else { continue };
                if ending.is_broken() {
                    return Ok(ending);
                }
                // Skills may have changed hands.
                seats = self.next_priority(raising, priority.next_up()).map_or(0, |(_, seats)| seats);
            }
            ceiling = priority;
        }
        Ok(Ending::Whole)
    }

    /// Offers one seat its skills of one priority, collecting them again after each. Says nothing if there were none.
    fn offer_to(&mut self, player: Player, raising: Raising, priority: f64) -> Flow<Option<Ending>> {
        let (rules, event) = (self.rules, self.event);
        let mut fired = SmallVec::<[(u32, i32); 4]>::new();
        let mut has_own_skills = true;
        for _ in 0..MAX_FIRINGS {
            let mut candidates = self.collect(player, raising, priority, &fired)?;
            let is_own = |candidate: &Candidate| {
                let skill = rules.skill(rules.listeners[candidate.listener as usize].skill);
                skill.equipment.is_none() || skill.is_legacy
            };
            has_own_skills &= candidates.iter().any(is_own);
            candidates.retain(|candidate| is_own(candidate) == has_own_skills);
            if candidates.is_empty() {
                return Ok((!fired.is_empty()).then_some(Ending::Whole));
            }
            let index = self.order(player, priority, &candidates)?;
            let listener = &rules.listeners[index as usize];
            self.set(raising.refused(), false);
            let is_broken = self.fire_use(listener, raising, player)?;
            if is_broken && rules.skill(listener.skill).is_legacy {
                return Ok(Some(Ending::Cancelled));
            }
            if is_broken || self.has_run_its_course(raising) || self.get(event.killed()) {
                return Ok(Some(Ending::Broken));
            }
            let count = if self.get(raising.refused()) { i32::MAX } else { 1 };
            match fired.iter_mut().find(|(other, _)| *other == index) {
                Some((_, so_far)) => *so_far = so_far.saturating_add(count),
                None => fired.push((index, count)),
            }
        }
        fail(format!("skills fired {MAX_FIRINGS} times for one seat at one timing, so they may never end"))
    }

    #[inline]
    fn collect(
        &mut self,
        player: Player,
        raising: Raising,
        priority: f64,
        fired: &[(u32, i32)],
    ) -> Flow<SmallVec<[Candidate; 4]>> {
        let (timing, target) = (self.timing(raising), self.get(raising.target()));
        let (mut candidates, mut position) = (SmallVec::new(), 0);
        while let Some((index, listener)) = self.listener_at(timing, position) {
            position += 1;
            if listener.role != Role::Use
                || listener.priority != priority
                || self.seats_for(listener, target, self.get(raising.data())) & player.bit() == 0
            {
                continue;
            }
            let (skill, trigger) = (listener.skill, self.trigger_of(listener));
            let so_far = fired.iter().find(|(other, _)| *other == index).map_or(0, |&(_, count)| count);
            let times = match trigger.hook.times {
                code if code.is_some() && so_far != i32::MAX => {
                    let (counts, key) = (self.list_in(raising.fired()), self.rules.skill(skill).key);
                    self.assign(counts, key, so_far)?;
                    i32::read(self.call(code, skill, &self.arguments(raising, player))?)
                }
                _ => 1,
            };
            let is_spent = |game: &Self| {
                let field = &game.step.world.state().field;
                !trigger.usages.is_empty() && !has_uses(field, game.entity_or_seat(player, skill), &trigger.usages)
            };
            if so_far >= times {
                continue;
            }
            let obstacle =
                if is_spent(self) { Some(Skip::Spent) } else { self.obstacle(skill, trigger, raising, player)? };
            match obstacle {
                None => candidates.push(Candidate { listener: index, left: times - so_far }),
                // Skills are collected again after each that fires, and once is enough to say why.
                Some(reason) if fired.is_empty() => self.explain(reason, trigger, player),
                Some(_) => {}
            }
        }
        Ok(candidates)
    }

    #[inline]
    pub(super) fn trigger_of(&self, listener: &Listener) -> &'r Trigger {
        &self.rules.definition(listener.skill).triggers[usize::from(listener.trigger)]
    }

    #[inline]
    pub(super) fn arguments(&self, raising: Raising, player: Player) -> [Value; 4] {
        [raising.into(), self.get(raising.target().raw()), player.into(), self.get(raising.data())]
    }

    /// Why a trigger's condition does not hold, if it does not.
    #[inline]
    pub(super) fn obstacle(
        &mut self,
        skill: DefId,
        trigger: &Trigger,
        raising: Raising,
        player: Player,
    ) -> Flow<Option<Skip>> {
        let hook = &trigger.hook;
        if let Some(owned) = hook.guard.owner_of.filter(|_| !matches!(hook.condition, Code::Hosted(_)))
            && !self.has_skill(player, owned)?
        {
            return Ok(Some(Skip::Void));
        }
        let holds =
            !hook.condition.is_some() || is_set(self.call(hook.condition, skill, &self.arguments(raising, player))?);
        Ok((!holds).then_some(Skip::Condition))
    }

    /// Says in the trace why a trigger does not fire, just after it has been tested.
    #[inline]
    pub(super) fn explain(&mut self, reason: Skip, trigger: &Trigger, player: Player) {
        if !self.trace().is_on() || self.get(player.dead()) {
            return;
        }
        let told = match trigger.hook.condition {
            Code::Script(_) if reason == Skip::Condition => self.why_script_failed(),
            Code::Const(_) if reason == Skip::Condition => None,
            _ => Some((reason, None)),
        };
        told.into_iter().for_each(|(reason, place)| self.note_skip(player, trigger.hook.skill, reason, place));
    }

    fn order(&mut self, player: Player, priority: f64, candidates: &[Candidate]) -> Flow<u32> {
        let skill = |candidate: &Candidate| self.rules.listeners[candidate.listener as usize].skill;
        let position = if candidates.len() == 1 {
            0
        } else if priority > 0.0 {
            let skills: SmallVec<[_; 4]> = candidates.iter().map(|each| (skill(each), each.left)).collect();
            self.choose_order(player, &skills)?
        } else if candidates.iter().all(|candidate| self.rules.skill(skill(candidate)).is_legacy) {
            // QUIRK: the legacy API leaves the order at these priorities to chance.
            self.rng().below(candidates.len())
        } else {
            0
        };
        Ok(candidates[position].listener)
    }

    fn fire_use(&mut self, listener: &Listener, raising: Raising, player: Player) -> Flow<bool> {
        let (trigger, arguments) = (self.trigger_of(listener), self.arguments(raising, player));
        if trigger.hook.offer.is_some() {
            return self.call(trigger.hook.offer, listener.skill, &arguments).map(is_set);
        }
        self.pay_and_use(listener.skill, trigger, raising, player, &arguments)
    }

    fn has_run_its_course(&self, raising: Raising) -> bool {
        let (timing, data) = (self.timing(raising), self.get(raising.data()));
        if timing == Topic::AskForPeaches {
            return Dying::of(data).and_then(|dying| self.get(dying.who())).is_some_and(|who| self.get(who.hp()) > 0);
        }
        let is_over = |damage: Damage| self.get(damage.amount()) < 1 || self.get(damage.prevented());
        timing.precedes_damage() && Damage::of(data).is_some_and(is_over)
    }

    /// Asks for a trigger skill's cost and, if that is paid, uses the skill. Says whether that ends the timing.
    pub fn do_cost(
        &mut self,
        skill: DefId,
        raising: Raising,
        target: Value,
        player: Player,
        data: Value,
    ) -> Flow<bool> {
        let (timing, triggers) = (self.timing(raising), &self.rules.definition(skill).triggers);
        let uses = || triggers.iter().filter(|trigger| trigger.hook.role == Role::Use);
        let Some(trigger) = uses().find(|trigger| trigger.hook.topic == timing).or_else(|| uses().next()) else {
            return fail(format!("`{}` is no trigger skill", self.rules.definition(skill).name));
        };
        self.pay_and_use(skill, trigger, raising, player, &[raising.into(), target, player.into(), data])
    }

    fn pay_and_use(
        &mut self,
        skill: DefId,
        trigger: &Trigger,
        raising: Raising,
        player: Player,
        arguments: &[Value],
    ) -> Flow<bool> {
        let is_paid = match trigger.hook.cost {
            Code::None => self.confirm(player, Asking::by(self.rules.skill(skill).key))?,
            code => is_set(self.call(code, skill, arguments)?),
        };
        if self.is_heard(Topic::BeforeTriggerSkillUse) {
            let notice = make!(self, SkillEffect { skill: skill_value(skill), will_use: is_paid });
            self.raise(Topic::BeforeTriggerSkillUse, player, notice)?;
        }
        if !is_paid {
            self.set(raising.refused(), true);
            self.explain(Skip::Refused, trigger, player);
            return Ok(false);
        }
        let usage = make!(self, SkillUse { from: player, cost_data: self.cost_data(raising, skill) });
        if !trigger.usages.is_empty() {
            let entity = self.entity_or_seat(player, skill);
            count_use(self, entity, &trigger.usages)?;
        }
        self.use_skill(player, skill, usage, |game| game.call(trigger.hook.effect, skill, arguments).map(is_set))
    }

    /// What a skill's cost left for its effect, in this raising.
    pub fn cost_data(&self, raising: Raising, skill: DefId) -> Value {
        self.lookup(self.get(raising.cost_data()), skill_value(skill))
    }

    /// Sets [`Self::cost_data`].
    pub fn set_cost_data(&mut self, raising: Raising, skill: DefId, value: Value) -> Flow {
        let all = self.list_in(raising.cost_data());
        self.assign(all, skill_value(skill), value)
    }
}
