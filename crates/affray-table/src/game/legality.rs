//! Prohibitions, limits of use, and reach.

use affray_core::{DefId, Flow, Symbol};

use super::{Counted, Game, Ids};
use crate::data::{Card, NIL, Player, RuleMark, Stored, skill_value};
use crate::{Callback, CardKind, CardType, Scope, Subtype, Topic, symbol};

/// A bonus to reach that no distance exceeds.
const UNLIMITED: i32 = i32::MAX;

/// What has been worked out of one card's reach, and is the same for every target.
#[derive(Default)]
pub(super) struct KnownReach {
    bonus: Option<i32>,
    /// The attack range without the card.
    range: Option<i32>,
}

impl Game<'_> {
    /// Whether one of the three prohibitions on a player's card holds.
    #[inline]
    pub fn prohibits(&mut self, prohibition: Topic, player: Player, card: Card) -> Flow<bool> {
        self.any_modifier(prohibition, &[player.into(), card.into()], &[])
    }

    /// The cards in a player's hand, and equipment too if wanted, that the player may discard.
    pub fn discardable(&mut self, player: Player, with_equipment: bool) -> Flow<Ids> {
        let mut ids = self.ids_in(self.get(player.hand()));
        if with_equipment {
            ids.extend(self.ids_in(self.get(player.equips())));
        }
        self.drop_prohibited(Topic::ProhibitDiscard, player, ids)
    }

    pub(crate) fn drop_prohibited(&mut self, prohibition: Topic, player: Player, ids: Ids) -> Flow<Ids> {
        if !self.is_heard(prohibition) {
            return Ok(ids);
        }
        let mut kept = Ids::new();
        for id in ids {
            if !self.prohibits(prohibition, player, self.card(id)?)? {
                kept.push(id);
            }
        }
        Ok(kept)
    }

    /// Whether a delayed trick of this name waits before a player.
    pub fn has_delayed_trick(&self, player: Player, name: Symbol) -> bool {
        let cards = self.items_in(player.judges()).iter().filter_map(|&id| self.worn_card(i32::read(id)));
        cards.into_iter().any(|card| self.kind(card).key == name)
    }

    /// Whether a player cannot be a card's target.
    #[inline]
    pub fn is_prohibited(&mut self, from: Option<Player>, to: Player, card: Card) -> Flow<bool> {
        self.is_prohibited_as(self.kind(card), from, to, card)
    }

    #[inline(always)]
    pub(super) fn is_prohibited_as(
        &mut self,
        kind: &CardKind,
        from: Option<Player>,
        to: Player,
        card: Card,
    ) -> Flow<bool> {
        let has_no_room = match kind.subtype {
            Subtype::DELAYED_TRICK => self.is_judge_area_sealed(to) || self.has_delayed_trick(to, kind.key),
            subtype => kind.card_type == CardType::EQUIP && self.open_slots(to, subtype) == 0,
        };
        Ok(has_no_room || self.any_modifier(Topic::ProhibitTarget, &[from.into(), to.into(), card.into()], &[])?)
    }

    /// How often a card's skill may be used in a scope, if there is a limit.
    pub fn use_limit(
        &mut self,
        player: Player,
        skill: DefId,
        scope: Scope,
        card: Option<Card>,
        to: Option<Player>,
    ) -> Flow<Option<i32>> {
        let limit = self.rules.skill(skill).limits[scope.index()];
        let Some((limit, card)) = limit.zip(card) else { return Ok(limit) };
        let is_slash = self.kind(card).true_name == symbol::SLASH;
        let marked = if is_slash { self.sum_rule_marks(player.mark(), RuleMark::SlashResidue) } else { 0 };
        let arguments = [player.into(), skill_value(skill), scope.into(), card.into(), to.into()];
        if let Some(fixed) = self.fold_modifiers(Topic::FixedUses, &arguments, &[], |first, _| first)? {
            return Ok(Some(fixed));
        }
        Ok(Some(limit.saturating_add(marked).saturating_add(self.sum_modifiers(Topic::ExtraUses, &arguments, &[])?)))
    }

    /// Whether a player has a use of a card left in a scope, against `to` if that is given.
    pub fn is_within_times(
        &mut self,
        player: Player,
        skill: DefId,
        scope: Scope,
        card: Card,
        to: Option<Player>,
    ) -> Flow<bool> {
        let Some(limit) = self.use_limit(player, skill, scope, Some(card), to)? else { return Ok(true) };
        let arguments = [player.into(), skill_value(skill), scope.into(), card.into(), to.into()];
        Ok(self.count(player, Counted::Card(self.kind(card).true_name), scope) < limit
            || self.bypasses(player, card, to, [RuleMark::BypassTimes, RuleMark::BypassTimesTo])
            || self.may_concern(Topic::UnlimitedUses, Some(player), None)
                && self.any_modifier(Topic::UnlimitedUses, &arguments, &self.ids_of(card))?)
    }

    #[inline]
    fn bypasses(&self, player: Player, card: Card, to: Option<Player>, [own, targets]: [RuleMark; 2]) -> bool {
        self.may_be_set(own)
            && (self.has_rule_mark(player.mark(), own) || self.has_rule_mark(self.card_marks(card), own))
            || to.is_some_and(|to| self.has_rule_mark(to.mark(), targets))
    }

    /// Whether a target is near enough for a card: in attack range, or else within its skill's limit of distance.
    pub fn is_within_reach(
        &mut self,
        player: Player,
        skill: DefId,
        is_attack: bool,
        card: Card,
        to: Player,
    ) -> Flow<bool> {
        self.is_within_known_reach(player, skill, is_attack, card, to, &mut KnownReach::default())
    }

    pub(super) fn is_within_known_reach(
        &mut self,
        player: Player,
        skill: DefId,
        is_attack: bool,
        card: Card,
        to: Player,
        known: &mut KnownReach,
    ) -> Flow<bool> {
        if player == to || self.living_seats() & to.bit() == 0 {
            return Ok(false);
        }
        if self.bypasses(player, card, Some(to), [RuleMark::BypassDistances, RuleMark::BypassDistancesTo]) {
            return Ok(true);
        }
        let spent = self.ids_of(card);
        let bonus = match known.bonus {
            Some(bonus) => bonus,
            None => {
                let arguments = [player.into(), skill_value(skill), card.into(), to.into()];
                let is_unlimited = self.any_modifier(Topic::UnlimitedReach, &arguments, &spent)?;
                let bonus =
                    if is_unlimited { UNLIMITED } else { self.sum_modifiers(Topic::ExtraReach, &arguments, &spent)? };
                let may_vary = self.may_vary_by_target([Topic::UnlimitedReach, Topic::ExtraReach], player);
                known.bonus = (!may_vary).then_some(bonus);
                bonus
            }
        };
        if bonus == UNLIMITED {
            return Ok(true);
        }
        if is_attack {
            return self.is_in_known_range(player, to, bonus, &spent, &mut known.range);
        }
        Ok((1..=self.rules.skill(skill).distance_limit.saturating_add(bonus))
            .contains(&self.distance(player, to, &spent)?))
    }

    /// One of a skill's four bounds on its picks, if it has it.
    #[inline]
    pub fn bound(&mut self, skill: DefId, bound: Callback, player: Player, card: Option<Card>) -> Flow<Option<i32>> {
        let number = match self.call(self.rules.skill(skill).code(bound), skill, &[player.into(), card.into()])? {
            NIL => return Ok(None),
            number => i32::read(number),
        };
        if bound == Callback::MaxTargets && card.is_some() {
            let arguments = [player.into(), skill_value(skill), card.into()];
            return Ok(Some(number + self.sum_modifiers(Topic::ExtraTargets, &arguments, &[])?));
        }
        Ok(Some(number))
    }
}
