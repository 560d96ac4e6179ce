//! Whether a card can be used, and on whom. `terms` are those of a [`Request`](crate::data::Request), or nothing.

use affray_core::{DefId, Flow, Symbol};
use affray_gts::Value;

use super::{Counted, Game, Ids, Players};
use crate::data::{Card, NIL, Player, RuleMark, Stored, is_set, skill_value};
use crate::{Callback, CardType, Phase, Reach, Scope, Subtype, Topic, symbol};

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
        let kind = self.kind(card);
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
            || self.is_heard(Topic::UnlimitedUses)
                && self.any_modifier(Topic::UnlimitedUses, &arguments, &self.ids_of(card))?)
    }

    #[inline]
    fn bypasses(&self, player: Player, card: Card, to: Option<Player>, [own, targets]: [RuleMark; 2]) -> bool {
        self.has_rule_mark(player.mark(), own)
            || self.has_rule_mark(self.card_marks(card), own)
            || to.is_some_and(|to| self.has_rule_mark(to.mark(), targets))
    }

    /// A card's limit for a phase only binds in its user's play phase.
    #[inline]
    fn is_within_limits(&mut self, player: Player, card: Card, to: Option<Player>, terms: Value) -> Flow<bool> {
        let skill = self.card_skill(card);
        let limits = &self.rules.skill(skill).limits;
        if *limits == [None; 4] || is_set(self.lookup(terms, symbol::BYPASS_TIMES)) {
            return Ok(true);
        }
        for &(scope, _) in Scope::ALL.iter().filter(|(scope, _)| limits[scope.index()].is_some()) {
            let binds = scope != Scope::PHASE || self.get(player.phase()) == Phase::PLAY;
            if binds && !self.is_within_times(player, skill, scope, card, to)? {
                return Ok(false);
            }
        }
        Ok(true)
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
        if player == to || self.get(to.dead()) {
            return Ok(false);
        }
        let (arguments, spent) = ([player.into(), skill_value(skill), card.into(), to.into()], self.ids_of(card));
        if self.bypasses(player, card, Some(to), [RuleMark::BypassDistances, RuleMark::BypassDistancesTo])
            || self.any_modifier(Topic::UnlimitedReach, &arguments, &spent)?
        {
            return Ok(true);
        }
        let bonus = self.sum_modifiers(Topic::ExtraReach, &arguments, &spent)?;
        if is_attack {
            return self.is_in_range(player, to, bonus, &spent);
        }
        Ok((1..=self.rules.skill(skill).distance_limit.saturating_add(bonus))
            .contains(&self.distance(player, to, &spent)?))
    }

    /// One of a skill's four bounds on its picks, if it has it.
    #[inline]
    pub fn bound(&mut self, skill: DefId, bound: Callback, player: Player, card: Option<Card>) -> Flow<Option<i32>> {
        let number = self.call_back(skill, bound, &[player.into(), card.into()])?.filter(|&number| number != NIL);
        let Some(number) = number.map(i32::read) else { return Ok(None) };
        if bound == Callback::MaxTargets && card.is_some() {
            let arguments = [player.into(), skill_value(skill), card.into()];
            return Ok(Some(number + self.sum_modifiers(Topic::ExtraTargets, &arguments, &[])?));
        }
        Ok(Some(number))
    }

    /// Whether a card suits a target, however many it has.
    #[inline]
    pub fn suits(&mut self, player: Player, to: Player, selected: &[Player], card: Card, terms: Value) -> Flow<bool> {
        self.suits_by(self.card_skill(card), player, to, selected, card, terms)
    }

    /// [`Self::suits`], as a skill that need not be the card's own has it.
    #[inline]
    pub fn suits_by(
        &mut self,
        id: DefId,
        player: Player,
        to: Player,
        selected: &[Player],
        card: Card,
        terms: Value,
    ) -> Flow<bool> {
        let skill = self.rules.skill(id);
        if skill.spares_user && to == player {
            return Ok(false);
        }
        if skill.reach != Reach::Any
            && !is_set(self.lookup(terms, symbol::BYPASS_DISTANCES))
            && !self.is_within_reach(player, id, skill.reach == Reach::AttackRange, card, to)?
        {
            return Ok(false);
        }
        if !skill.code(Callback::Suits).is_some() {
            return Ok(true);
        }
        let arguments = [player.into(), to.into(), self.list(selected.iter().copied()).into(), card.into(), terms];
        self.call(skill.code(Callback::Suits), id, &arguments).map(is_set)
    }

    /// Whether a card suits one more target, has room for it, is not prohibited, and keeps to the terms.
    pub fn passes_card_filter(
        &mut self,
        player: Player,
        to: Player,
        selected: &[Player],
        card: Card,
        terms: Value,
    ) -> Flow<bool> {
        if !selected.is_empty() {
            let most = self.bound(self.card_skill(card), Callback::MaxTargets, player, Some(card))?;
            if most.is_some_and(|most| most > 0 && selected.len() as i32 >= most) {
                return Ok(false);
            }
        }
        if terms != NIL {
            let [must, include, exclusive] = [symbol::MUST_TARGETS, symbol::INCLUDE_TARGETS, symbol::EXCLUSIVE_TARGETS]
                .map(|key| {
                    Some(self.lookup(terms, key)).filter(|&list| is_set(list)).map(|list| self.players_in(list))
                });
            if must.is_some_and(|must| must.len() > selected.len() && !must.contains(&to))
                || include.is_some_and(|include| !include.iter().any(|one| *one == to || selected.contains(one)))
                || exclusive.is_some_and(|exclusive| !exclusive.contains(&to))
            {
                return Ok(false);
            }
        }
        Ok(self.suits(player, to, selected, card, terms)? && !self.is_prohibited(Some(player), to, card)?)
    }

    /// Whether one more target can be picked for a card.
    #[inline]
    pub fn can_target(
        &mut self,
        player: Player,
        to: Player,
        selected: &[Player],
        card: Card,
        terms: Value,
    ) -> Flow<bool> {
        self.can_target_by(self.card_skill(card), player, to, selected, card, terms)
    }

    /// [`Self::can_target`], as a skill that need not be the card's own has it.
    #[inline]
    pub fn can_target_by(
        &mut self,
        skill: DefId,
        player: Player,
        to: Player,
        selected: &[Player],
        card: Card,
        terms: Value,
    ) -> Flow<bool> {
        let filter = self.rules.skill(skill).code(Callback::TargetFilter);
        if filter.is_some() {
            let ids = self.ids_of(card);
            let (selected, ids) = (self.list(selected.iter().copied()), self.list(ids));
            return self
                .call(filter, skill, &[player.into(), to.into(), selected.into(), ids.into(), card.into(), terms])
                .map(is_set);
        }
        Ok((!selected.is_empty() || self.is_within_limits(player, card, Some(to), terms)?)
            && self.passes_card_filter(player, to, selected, card, terms)?)
    }

    /// Whom a card goes to without anyone being picked, if it is such a card or the terms say so.
    #[inline]
    pub fn fixed_targets(&mut self, player: Player, card: Card, terms: Value) -> Flow<Option<Players>> {
        let (kind, fixed) = (self.kind(card), self.lookup(terms, symbol::FIX_TARGETS));
        if is_set(fixed) {
            return Ok(Some(self.players_in(fixed)));
        }
        if kind.is_passive
            || self.bound(self.card_skill(card), Callback::MinTargets, player, Some(card))?.unwrap_or(0) > 0
        {
            return Ok(None);
        }
        Ok(Some(if kind.is_for_all { self.living() } else { smallvec::smallvec![player] }))
    }

    /// Whether a card for which nobody picks targets names them itself as it is declared, as in the legacy API.
    #[inline]
    pub(super) fn names_own_targets(&self, card: Card, terms: Value) -> bool {
        let skill = self.rules.skill(self.card_skill(card));
        skill.is_legacy && skill.code(Callback::OnUse).is_some() && !is_set(self.lookup(terms, symbol::FIX_TARGETS))
    }

    /// Those of the [fixed targets](Self::fixed_targets) that the card can really go to.
    pub fn open_fixed_targets(&mut self, player: Player, card: Card, terms: Value) -> Flow<Option<Players>> {
        let Some(fixed) = self.fixed_targets(player, card, terms)? else { return Ok(None) };
        let mut open = Players::new();
        for to in fixed {
            if self.passes_card_filter(player, to, &[], card, terms)? {
                open.push(to);
            }
        }
        Ok(Some(open))
    }

    /// Whether a player can use a card, supposing that it has a target to be picked.
    pub fn can_use(&mut self, player: Player, card: Card, terms: Value) -> Flow<bool> {
        if self.prohibits(Topic::ProhibitUse, player, card)? {
            return Ok(false);
        }
        match self.call_back(self.card_skill(card), Callback::CanUse, &[player.into(), card.into(), terms])? {
            Some(answer) => Ok(is_set(answer)),
            None => self.can_use_by_default(player, card, terms),
        }
    }

    /// What [`Self::can_use`] asks of a card whose skill has no [`Callback::CanUse`].
    pub fn can_use_by_default(&mut self, player: Player, card: Card, terms: Value) -> Flow<bool> {
        if self.kind(card).is_passive {
            return Ok(false);
        }
        let fixed = self.fixed_targets(player, card, terms)?;
        if fixed.is_none() && self.is_within_limits(player, card, None, terms)? {
            return Ok(true);
        }
        for to in fixed.clone().unwrap_or_else(|| self.living()) {
            if self.is_within_limits(player, card, Some(to), terms)?
                && (fixed.is_none() || self.passes_card_filter(player, to, &[], card, terms)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
