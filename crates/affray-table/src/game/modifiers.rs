//! What passive skills make of distance, range and the hand limit.

use std::ops::ControlFlow;

use affray_core::Flow;
use affray_gts::Value;

use super::{Game, Ids};
use crate::data::{Card, Player, Record, RuleMark, Stored, is_set};
use crate::rules::Listener;
use crate::{Area, Code, Subtype, Topic};

/// No modifier counts for more than this either way, so that sums cannot overflow.
const BOUND: i32 = 1_000_000;

impl Game<'_> {
    /// Whether a modifier has a listener that could answer for these arguments.
    #[inline]
    fn may_answer(&self, topic: Topic, arguments: &[Value]) -> bool {
        let player = |position: usize| Player::of(*arguments.get(position)?);
        self.may_concern(topic, player(0), player(1))
    }

    /// Whether what some modifiers say of a player's card could differ from one target to another.
    #[inline]
    pub(super) fn may_vary_by_target<const N: usize>(&self, topics: [Topic; N], player: Player) -> bool {
        topics.into_iter().filter(|&topic| self.may_concern(topic, Some(player), None)).any(|topic| {
            self.listeners_of(topic)
                .any(|(_, it)| !it.guard.ignores_target && self.guarded_seats(it) & player.bit() != 0)
        })
    }

    /// Visits the answers of a modifier's listeners. Equipment among the cards being `spent` does not answer.
    #[inline(never)]
    pub fn visit_modifiers(
        &mut self,
        topic: Topic,
        arguments: &[Value],
        spent: &[i32],
        mut visit: impl FnMut(Value) -> ControlFlow<()>,
    ) -> Flow {
        let mut position = 0;
        while let Some((_, listener)) = self.listener_at(topic, position) {
            position += 1;
            if self.answer_of(listener, arguments, spent)?.is_some_and(|answer| visit(answer).is_break()) {
                break;
            }
        }
        Ok(())
    }

    /// The answers of those of a modifier's listeners that are not a host's.
    pub fn unhosted_answers(&mut self, topic: Topic, arguments: &[Value]) -> Flow<Vec<Value>> {
        let listeners = self.listeners_of(topic).map(|(_, listener)| listener);
        let own: Vec<_> = listeners.filter(|it| !matches!(self.trigger_of(it).hook.effect, Code::Hosted(_))).collect();
        own.into_iter().filter_map(|listener| self.answer_of(listener, arguments, &[]).transpose()).collect()
    }

    #[inline(always)]
    fn answer_of(&mut self, listener: &Listener, arguments: &[Value], spent: &[i32]) -> Flow<Option<Value>> {
        let owner = arguments.get(usize::from(listener.guard.is_of_second)).and_then(|&it| Player::of(it));
        if listener.guard.owner_of.is_some_and(|owned| self.owners(owned) & owner.map_or(0, Player::bit) == 0)
            || !self.is_occasion_for_modifier(&listener.occasion, arguments)
        {
            return Ok(None);
        }
        let code = self.trigger_of(listener).hook.effect;
        if let Some((owner, owned)) = owner.zip(listener.guard.owner_of)
            && !matches!(code, Code::Hosted(_))
            && !self.has_skill(owner, owned)?
        {
            return Ok(None);
        }
        let is_spent = self.rules.skill(listener.skill).equipment.is_some_and(|name| {
            let worn = spent.iter().filter(|&&id| self.place(id).area == Area::EQUIP);
            worn.filter_map(|&id| self.worn_card(id)).any(|card| self.kind(card).key == name)
        });
        if is_spent { Ok(None) } else { self.call(code, listener.skill, arguments).map(Some) }
    }

    /// Whether any listener of a modifier says yes.
    #[inline(always)]
    pub fn any_modifier(&mut self, topic: Topic, arguments: &[Value], spent: &[i32]) -> Flow<bool> {
        let mut any = false;
        if self.may_answer(topic, arguments) {
            self.visit_modifiers(topic, arguments, spent, |answer| {
                any = is_set(answer);
                if any { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        Ok(any)
    }

    #[inline(always)]
    pub(super) fn fold_modifiers(
        &mut self,
        topic: Topic,
        arguments: &[Value],
        spent: &[i32],
        join: fn(i32, i32) -> i32,
    ) -> Flow<Option<i32>> {
        let mut result = None;
        if self.may_answer(topic, arguments) {
            self.visit_modifiers(topic, arguments, spent, |answer| {
                if answer.as_number().is_some() {
                    let number = i32::read(answer);
                    result = Some(result.map_or(number, |so_far| join(so_far, number)).clamp(-BOUND, BOUND));
                }
                ControlFlow::Continue(())
            })?;
        }
        Ok(result)
    }

    /// The sum of a modifier's answers.
    #[inline(always)]
    pub fn sum_modifiers(&mut self, topic: Topic, arguments: &[Value], spent: &[i32]) -> Flow<i32> {
        self.fold_modifiers(topic, arguments, spent, i32::saturating_add).map(Option::unwrap_or_default)
    }

    /// Whether a mark has taken a player out of the circle.
    #[inline]
    pub fn is_removed(&self, player: Player) -> bool {
        self.has_rule_mark(player.mark(), RuleMark::Removed)
    }

    /// The distance, or -1 if `to` is out of the circle.
    #[inline]
    pub fn distance(&mut self, from: Player, to: Player, spent: &[i32]) -> Flow<i32> {
        if from == to {
            return Ok(0);
        }
        if self.living_seats() & to.bit() == 0 || self.is_removed(from) || self.is_removed(to) {
            return Ok(-1);
        }
        let mut circle = self.living_seats();
        if self.may_be_set(RuleMark::Removed) {
            circle -= self.living_from(from).filter(|&player| self.is_removed(player)).map(Player::bit).sum::<u8>();
        }
        let between = (circle & ((from.bit() - 1) ^ (to.bit() - 1))).count_ones();
        self.adjust_distance(from, to, between.min(circle.count_ones() - between) as i32, spent)
    }

    /// What skills make of a distance of so many seats.
    #[inline]
    pub fn adjust_distance(&mut self, from: Player, to: Player, seats: i32, spent: &[i32]) -> Flow<i32> {
        let pair = [from.into(), to.into()];
        let distance = match self.fold_modifiers(Topic::FixedDistance, &pair, spent, |first, _| first)? {
            Some(fixed) => fixed,
            None => seats + self.sum_modifiers(Topic::Distance, &pair, spent)?,
        };
        Ok(distance.max(1))
    }

    /// The attack range.
    pub fn attack_range(&mut self, player: Player, spent: &[i32]) -> Flow<i32> {
        if let Some(range) = self.fold_modifiers(Topic::FinalAttackRange, &[player.into()], spent, |first, _| first)? {
            return Ok(range.max(0));
        }
        let (mut weapons, mut position) = (None, 0);
        while let Some(id) = self.id_at(self.get(player.equips()), position) {
            position += 1;
            let is_weapon = |&card: &Card| self.kind(card).subtype == Subtype::WEAPON && !spent.contains(&id);
            let Some(card) = self.worn_card(id).filter(is_weapon) else { continue };
            if self.any_modifier(Topic::VoidsWeaponRange, &[player.into(), card.into()], &[])? {
                continue;
            }
            let kind = self.kind(card);
            weapons = weapons.max(Some(i32::read(self.call(kind.range, kind.skill, &[card.into(), player.into()])?)));
        }
        let least = self.fold_modifiers(Topic::FixedAttackRange, &[player.into()], spent, i32::max)?.unwrap_or(0);
        Ok((weapons.unwrap_or(1).max(least) + self.sum_modifiers(Topic::AttackRange, &[player.into()], spent)?).max(0))
    }

    /// Whether `to` is in the attack range of `from`, made longer by `bonus`.
    pub fn is_in_range(&mut self, from: Player, to: Player, bonus: i32, spent: &[i32]) -> Flow<bool> {
        self.is_in_known_range(from, to, bonus, spent, &mut None)
    }

    #[inline]
    pub(super) fn is_in_known_range(
        &mut self,
        from: Player,
        to: Player,
        bonus: i32,
        spent: &[i32],
        range: &mut Option<i32>,
    ) -> Flow<bool> {
        let (pair, distance) = ([from.into(), to.into()], self.distance(from, to, spent)?);
        if distance <= 0 || self.any_modifier(Topic::OutOfRange, &pair, spent)? {
            return Ok(false);
        }
        if range.is_none() {
            *range = Some(self.attack_range(from, spent)?);
        }
        Ok(Some(distance.saturating_sub(bonus)) <= *range || self.any_modifier(Topic::WithinRange, &pair, spent)?)
    }

    /// How many cards a player may keep.
    pub fn hand_limit(&mut self, player: Player) -> Flow<i32> {
        let base = self.fold_modifiers(Topic::FixedHandLimit, &[player.into()], &[], i32::max)?;
        let [more, fewer] =
            [RuleMark::AddMaxCards, RuleMark::MinusMaxCards].map(|mark| self.sum_rule_marks(player.mark(), mark));
        let base = base.unwrap_or(self.get(player.hp())).max(0).saturating_add(more.saturating_sub(fewer));
        Ok(base.saturating_add(self.sum_modifiers(Topic::HandLimit, &[player.into()], &[])?).max(0))
    }

    /// The cards that a player may use as if they were in hand, besides those that are.
    pub fn as_if_in_hand(&mut self, player: Player) -> Flow<Ids> {
        let mut lists = smallvec::SmallVec::<[Value; 2]>::new();
        self.visit_modifiers(Topic::AsIfInHand, &[player.into()], &[], |list| {
            lists.push(list);
            ControlFlow::Continue(())
        })?;
        Ok(lists.into_iter().flat_map(|list| self.ids_in(list)).collect())
    }
}
