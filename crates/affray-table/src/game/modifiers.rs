//! What passive skills make of distance, range and the hand limit.

use std::ops::ControlFlow;

use affray_core::Flow;
use affray_gts::Value;

use super::{Game, Ids};
use crate::data::{Player, Record, RuleMark, Stored, is_set};
use crate::{Code, Subtype, Topic};

/// No modifier counts for more than this either way, so that sums cannot overflow.
const BOUND: i32 = 1_000_000;

impl Game<'_> {
    /// Visits the answers of a modifier's listeners. Equipment among the cards being `spent` does not answer.
    #[inline]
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
            if !self.is_occasion_for_modifier(&listener.occasion, arguments) {
                continue;
            }
            let definition = self.rules.definition(listener.skill);
            let code = definition.triggers[usize::from(listener.trigger)].hook.effect;
            if let Some(owned) = listener.guard.owner_of {
                let player = arguments.get(usize::from(listener.guard.is_of_second)).and_then(|&it| Player::of(it));
                let Some(player) = player.filter(|player| self.owners(owned) & player.bit() != 0) else { continue };
                if !matches!(code, Code::Hosted(_)) && !self.has_skill(player, owned)? {
                    continue;
                }
            }
            let is_spent = definition.details.equipment.is_some_and(|name| {
                let is_worn = |&id: &i32| self.place(id).area == crate::Area::EQUIP;
                spent
                    .iter()
                    .filter(|id| is_worn(id))
                    .filter_map(|&id| self.worn_card(id))
                    .any(|card| self.kind(card).key == name)
            });
            if !is_spent && visit(self.call(code, listener.skill, arguments)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Whether any listener of a modifier says yes.
    #[inline]
    pub fn any_modifier(&mut self, topic: Topic, arguments: &[Value], spent: &[i32]) -> Flow<bool> {
        let mut any = false;
        if self.is_heard(topic) {
            self.visit_modifiers(topic, arguments, spent, |answer| {
                any = is_set(answer);
                if any { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        Ok(any)
    }

    #[inline]
    pub(super) fn fold_modifiers(
        &mut self,
        topic: Topic,
        arguments: &[Value],
        spent: &[i32],
        join: fn(i32, i32) -> i32,
    ) -> Flow<Option<i32>> {
        let mut result = None;
        if self.is_heard(topic) {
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
    #[inline]
    pub fn sum_modifiers(&mut self, topic: Topic, arguments: &[Value], spent: &[i32]) -> Flow<i32> {
        self.fold_modifiers(topic, arguments, spent, i32::saturating_add).map(Option::unwrap_or_default)
    }

    /// Whether a mark has taken a player out of the circle.
    #[inline]
    pub fn is_removed(&self, player: Player) -> bool {
        self.has_rule_mark(player.mark(), RuleMark::Removed)
    }

    /// The distance, or -1 if `to` is out of the circle.
    pub fn distance(&mut self, from: Player, to: Player, spent: &[i32]) -> Flow<i32> {
        if from == to {
            return Ok(0);
        }
        if self.get(to.dead()) || self.is_removed(from) || self.is_removed(to) {
            return Ok(-1);
        }
        let (mut onward, mut circle) = (0, 0);
        for player in self.seats_from(from) {
            if player == to {
                onward = circle;
            }
            circle += i32::from(!self.get(player.dead()) && !self.is_removed(player));
        }
        self.adjust_distance(from, to, onward.min(circle - onward), spent)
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
        let mut weapons = None;
        for id in self.equipment(player, Subtype::WEAPON).into_iter().filter(|id| !spent.contains(id)) {
            let Some(card) = self.worn_card(id) else { continue };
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
        let (pair, distance) = ([from.into(), to.into()], self.distance(from, to, spent)?);
        Ok(distance > 0
            && !self.any_modifier(Topic::OutOfRange, &pair, spent)?
            && (self.any_modifier(Topic::WithinRange, &pair, spent)?
                || distance <= self.attack_range(from, spent)?.saturating_add(bonus)))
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
