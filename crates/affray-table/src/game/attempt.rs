//! Whether a card can be used, and on whom.

use affray_core::{DefId, Flow};
use affray_gts::Value;

use super::legality::KnownReach;
use super::players::{among, seats_of};
use super::{Game, Players};
use crate::data::{Card, NIL, Player, RuleMark, is_set};
use crate::{Callback, CardKind, Phase, Reach, Scope, Skill, Topic, symbol};

/// A card that a player might use. It holds for as long as nothing happens in the game.
pub struct Attempt<'r> {
    player: Player,
    card: Card,
    kind: &'r CardKind,
    id: DefId,
    skill: &'r Skill,
    /// Those of a [`Request`](crate::data::Request), or nothing.
    terms: Value,
    /// What has been worked out, and is the same for every target.
    is_within_limits: Option<bool>,
    fixed_seats: Option<Option<u8>>,
    reach: KnownReach,
}

impl<'r> Game<'r> {
    /// An attempt with the card's own skill.
    #[inline]
    pub fn attempt(&self, player: Player, card: Card, terms: Value) -> Attempt<'r> {
        self.attempt_by(self.card_skill(card), player, card, terms)
    }

    /// An attempt that a skill judges which need not be the card's own.
    #[inline]
    pub fn attempt_by(&self, id: DefId, player: Player, card: Card, terms: Value) -> Attempt<'r> {
        let (kind, skill) = (self.kind(card), self.rules.skill(id));
        Attempt {
            player,
            card,
            kind,
            id,
            skill,
            terms,
            is_within_limits: None,
            fixed_seats: None,
            reach: KnownReach::default(),
        }
    }

    #[inline]
    fn has_term(&self, attempt: &Attempt<'_>, term: affray_core::Symbol) -> bool {
        attempt.terms != NIL && is_set(self.lookup(attempt.terms, term))
    }

    /// Whether a player can use a card, supposing that it has a target to be picked.
    #[inline]
    pub fn can_use(&mut self, attempt: &mut Attempt<'r>) -> Flow<bool> {
        Ok(!self.prohibits(Topic::ProhibitUse, attempt.player, attempt.card)? && self.skill_allows(attempt)?)
    }

    /// What [`Self::can_use`] asks of the card's skill.
    pub fn skill_allows(&mut self, attempt: &mut Attempt<'r>) -> Flow<bool> {
        let &mut Attempt { player, card, kind, id, skill, terms, .. } = attempt;
        if skill.code(Callback::CanUse).is_some() {
            return self.call(skill.code(Callback::CanUse), id, &[player.into(), card.into(), terms]).map(is_set);
        }
        if kind.is_passive {
            return Ok(false);
        }
        let fixed = self.fixed_seats(attempt)?;
        let mut seats = fixed.unwrap_or(self.living_seats());
        let is_limited = self.narrow_by_limits(attempt, &mut seats)?;
        let accepted = self.find_seats(player, seats, true, |game, to| {
            Ok((!is_limited || game.is_within_limits(attempt, to)?)
                && (fixed.is_none() || game.accepted_seats(attempt, to.bit(), &[], true)? != 0))
        });
        Ok(accepted? != 0)
    }

    /// Those of some seats that pass a test, or with `is_one_enough` the first that does.
    #[inline(always)]
    pub(super) fn find_seats(
        &mut self,
        first: Player,
        seats: u8,
        is_one_enough: bool,
        mut test: impl FnMut(&mut Self, Player) -> Flow<bool>,
    ) -> Flow<u8> {
        let mut found = 0;
        for to in among(seats, first) {
            if test(self, to)? {
                found |= to.bit();
                if is_one_enough {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Applies the card's limits of use if they are the same for all seats. Otherwise says that each must be tested.
    #[inline]
    fn narrow_by_limits(&mut self, attempt: &mut Attempt<'r>, seats: &mut u8) -> Flow<bool> {
        if attempt.is_within_limits.is_none() {
            if attempt.skill.limits.iter().all(Option::is_none) || self.has_term(attempt, symbol::BYPASS_TIMES) {
                attempt.is_within_limits = Some(true);
                return Ok(false);
            }
            let modifiers = [Topic::FixedUses, Topic::ExtraUses, Topic::UnlimitedUses];
            if self.may_vary_by_target(modifiers, attempt.player) || self.anyone_has(RuleMark::BypassTimesTo) {
                return Ok(true);
            }
            attempt.is_within_limits = Some(self.is_within_limits(attempt, attempt.player)?);
        }
        if attempt.is_within_limits == Some(false) {
            *seats = 0;
        }
        Ok(false)
    }

    /// A card's limit for a phase only binds in its user's play phase.
    fn is_within_limits(&mut self, attempt: &Attempt<'r>, to: Player) -> Flow<bool> {
        let &Attempt { player, card, id, skill, .. } = attempt;
        for (_, scope) in skill.limits.iter().zip((1..).map(Scope)).filter(|(limit, _)| limit.is_some()) {
            let binds = scope != Scope::PHASE || self.get(player.phase()) == Phase::PLAY;
            if binds && !self.is_within_times(player, id, scope, card, Some(to))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a card suits a target, however many it has.
    #[inline]
    pub fn suits(&mut self, attempt: &mut Attempt<'r>, to: Player, selected: &[Player]) -> Flow<bool> {
        let &mut Attempt { player, card, id, skill, terms, .. } = attempt;
        if skill.spares_user && to == player {
            return Ok(false);
        }
        if skill.reach != Reach::Any && !self.has_term(attempt, symbol::BYPASS_DISTANCES) {
            let is_attack = skill.reach == Reach::AttackRange;
            if !self.is_within_known_reach(player, id, is_attack, card, to, &mut attempt.reach)? {
                return Ok(false);
            }
        }
        if !skill.code(Callback::Suits).is_some() {
            return Ok(true);
        }
        let arguments = [player.into(), to.into(), self.list(selected.iter().copied()).into(), card.into(), terms];
        self.call(skill.code(Callback::Suits), id, &arguments).map(is_set)
    }

    /// Those of some seats that a card suits as one more target, if it has room for one, and that neither a
    /// prohibition nor the terms rule out.
    pub fn accepted_seats(
        &mut self,
        attempt: &mut Attempt<'r>,
        mut seats: u8,
        selected: &[Player],
        is_one_enough: bool,
    ) -> Flow<u8> {
        let &mut Attempt { player, card, kind, id, terms, .. } = attempt;
        if !selected.is_empty() {
            let most = self.bound(id, Callback::MaxTargets, player, Some(card))?;
            if most.is_some_and(|most| most > 0 && selected.len() as i32 >= most) {
                return Ok(0);
            }
        }
        if terms != NIL {
            seats &= self.seats_by_terms(terms, selected);
        }
        self.find_seats(player, seats, is_one_enough, |game, to| {
            Ok(game.suits(attempt, to, selected)? && !game.is_prohibited_as(kind, Some(player), to, card)?)
        })
    }

    fn seats_by_terms(&self, terms: Value, selected: &[Player]) -> u8 {
        let named = |key| Some(self.lookup(terms, key)).filter(|&list| is_set(list)).map(|list| self.players_in(list));
        let must = named(symbol::MUST_TARGETS).filter(|must| must.len() > selected.len());
        let one_of = named(symbol::INCLUDE_TARGETS).filter(|all| !all.iter().any(|one| selected.contains(one)));
        let lists = [must, one_of, named(symbol::EXCLUSIVE_TARGETS)];
        lists.iter().flatten().fold(u8::MAX, |seats, players| seats & seats_of(players))
    }

    /// Those of some seats that can be picked as a card's next target.
    pub fn pickable_seats(
        &mut self,
        attempt: &mut Attempt<'r>,
        mut seats: u8,
        selected: &[Player],
        is_one_enough: bool,
    ) -> Flow<u8> {
        let &mut Attempt { player, card, id, skill, terms, .. } = attempt;
        let filter = skill.code(Callback::TargetFilter);
        if filter.is_some() {
            let ids = self.ids_of(card);
            let (selected, ids) = (self.list(selected.iter().copied()).into(), self.list(ids).into());
            return self.find_seats(player, seats, is_one_enough, |game, to| {
                game.call(filter, id, &[player.into(), to.into(), selected, ids, card.into(), terms]).map(is_set)
            });
        }
        if !(selected.is_empty() && self.narrow_by_limits(attempt, &mut seats)?) {
            return self.accepted_seats(attempt, seats, selected, is_one_enough);
        }
        self.find_seats(player, seats, is_one_enough, |game, to| {
            Ok(game.is_within_limits(attempt, to)? && game.accepted_seats(attempt, to.bit(), &[], true)? != 0)
        })
    }

    /// The seats that a card goes to without anyone being picked, if it is such a card or the terms say so.
    #[inline]
    fn fixed_seats(&mut self, attempt: &mut Attempt<'r>) -> Flow<Option<u8>> {
        if let Some(known) = attempt.fixed_seats {
            return Ok(known);
        }
        let &mut Attempt { player, card, kind, id, terms, .. } = attempt;
        let seats = if self.has_term(attempt, symbol::FIX_TARGETS) {
            Some(seats_of(&self.players_in(self.lookup(terms, symbol::FIX_TARGETS))))
        } else if kind.is_passive || self.bound(id, Callback::MinTargets, player, Some(card))?.unwrap_or(0) > 0 {
            None
        } else {
            Some(if kind.is_for_all { self.living_seats() } else { player.bit() })
        };
        Ok(*attempt.fixed_seats.insert(seats))
    }

    /// Whether a card for which nobody picks targets names them itself as it is declared, as in the legacy API.
    #[inline]
    pub(super) fn names_own_targets(&self, attempt: &Attempt<'r>) -> bool {
        let skill = attempt.skill;
        skill.is_legacy && skill.code(Callback::OnUse).is_some() && !self.has_term(attempt, symbol::FIX_TARGETS)
    }

    /// Those that a card really goes to without anyone being picked, if it is such a card or the terms say so.
    pub fn open_fixed_targets(&mut self, attempt: &mut Attempt<'r>) -> Flow<Option<Players>> {
        let Some(fixed) = self.fixed_seats(attempt)? else { return Ok(None) };
        let open = self.accepted_seats(attempt, fixed, &[], false)?;
        Ok(Some(among(open, self.current()).collect()))
    }

    /// Whether a card that is not passive can be used and has a target.
    #[inline]
    pub(super) fn has_target(&mut self, attempt: &mut Attempt<'r>) -> Flow<bool> {
        if !self.can_use(attempt)? {
            return Ok(false);
        }
        Ok(match self.fixed_seats(attempt)? {
            Some(_) if attempt.terms == NIL => true,
            Some(fixed) => self.accepted_seats(attempt, fixed, &[], true)? != 0,
            None => self.pickable_seats(attempt, self.living_seats(), &[], true)? != 0,
        })
    }
}
