//! A card's effect on one target, and the window in which it can be cancelled.

use affray_core::Flow;

use super::{Game, Players};
use crate::data::{Aim, Card, Effect, List, NIL, Player, Slot, Stored, Use, is_set};
use crate::{Callback, CardType, EventKind, Topic, symbol};

impl Game<'_> {
    pub(super) fn take_effect_on(&mut self, usage: Use, aim: Option<Aim>) -> Flow {
        let effect: Effect = self.create();
        self.set(effect.usage(), usage);
        self.copy(usage.from(), effect.from());
        self.copy(usage.card(), effect.card());
        self.copy(usage.targets(), effect.targets());
        self.copy(usage.against(), effect.against());
        self.copy(usage.answers(), effect.answers());
        self.copy(usage.barred_names(), effect.barred_names());
        self.copy(usage.extra(), effect.extra());
        self.copy(usage.extra_damage(), effect.extra_damage());
        self.copy(usage.extra_recovery(), effect.extra_recovery());
        if let Some(aim) = aim {
            self.copy(aim.to(), effect.to());
            self.copy(aim.sub_targets(), effect.sub_targets());
            self.copy(aim.unanswerable(), effect.unanswerable());
            self.copy(aim.uncancellable(), effect.uncancellable());
            self.copy(aim.nullified(), effect.nullified());
            self.copy(aim.answers_needed(), effect.answers_needed());
            for (own, total) in
                [(aim.extra_damage(), effect.extra_damage()), (aim.extra_recovery(), effect.extra_recovery())]
            {
                if self.get(own) != 0 {
                    self.add(total, self.get(own));
                }
            }
        }
        self.take_effect(effect)?;
        if let Some(target) = self.get(effect.to()).filter(|_| self.get(usage.repeats()) <= 0) {
            self.restore_armor(usage, Some(target))?;
        }
        self.items_in(effect.responses())
            .to_vec()
            .into_iter()
            .try_for_each(|card| self.push_in(usage.responses(), card))
    }

    /// Has a card take effect, unless it is cancelled.
    pub fn take_effect(&mut self, effect: Effect) -> Flow {
        let card = self.need(effect.card(), "the card that takes effect")?;
        if self.call_back(self.card_skill(card), Callback::AboutToEffect, &[effect.into()])?.is_some_and(is_set) {
            return Ok(());
        }
        let main = |game: &mut Self, _| {
            for timing in [Topic::PreCardEffect, Topic::BeforeCardEffect, Topic::CardEffecting] {
                let target = if timing == Topic::PreCardEffect { effect.from() } else { effect.to() };
                if game.has_fizzled(effect)? {
                    return Ok(false);
                }
                if game.is_heard(timing)
                    && (game.raise(timing, game.get(target), effect)?.cancels() || game.has_fizzled(effect)?)
                {
                    return Ok(false);
                }
                if timing == Topic::PreCardEffect {
                    game.open_window(effect, card)?;
                }
            }
            let skill = game.card_skill(game.get(effect.card()).unwrap_or(card));
            let run = |game: &mut Self| game.call_back(skill, Callback::OnEffect, &[effect.into()]).map(|_| true);
            game.use_skill(game.get(effect.from()), skill, None, run)
        };
        let clear = |game: &mut Self, _| game.raise(Topic::CardEffectFinished, game.get(effect.to()), effect).map(drop);
        self.perform(EventKind::CARD_EFFECT, effect, main, clear).map(drop)
    }

    #[inline]
    fn has_fizzled(&mut self, effect: Effect) -> Flow<bool> {
        if self.get(effect.is_cancelled()) {
            // QUIRK: here a legacy skill's true result brings the effect back.
            if self.raise(Topic::CardEffectCancelledOut, self.get(effect.from()), effect)?.cancels() {
                self.set(effect.is_cancelled(), false);
            }
            if self.get(effect.is_cancelled()) {
                return Ok(true);
            }
        }
        let to = self.get(effect.to());
        let has_no_object = self.get(effect.against()).is_none() && to.is_none_or(|to| self.get(to.dead()));
        Ok(has_no_object
            || self.get(effect.nullified())
            || to.is_some_and(|to| self.is_listed(effect, Use::nullified, to)))
    }

    #[inline]
    fn is_listed(&self, effect: Effect, list: fn(Use) -> Slot<Option<List>>, player: Player) -> bool {
        self.get(effect.usage()).is_some_and(|usage| self.items_in(list(usage)).contains(&player.into()))
    }

    /// Whether a player may neither use nor play a card against an effect.
    #[inline]
    pub fn is_unanswerable(&self, effect: Effect, player: Player) -> bool {
        self.get(effect.unanswerable()) || self.is_listed(effect, Use::unanswerable, player)
    }

    /// Whether a player cannot cancel an effect.
    #[inline]
    pub fn is_uncancellable(&self, effect: Effect, player: Player) -> bool {
        self.get(effect.uncancellable()) || self.is_listed(effect, Use::uncancellable, player)
    }

    /// How many cards it takes a player to answer an effect.
    #[inline]
    pub fn answers_needed(&self, effect: Effect, player: Player) -> i32 {
        match self.lookup(self.get(effect.answers_needed()), player) {
            NIL => 1,
            count => i32::read(count),
        }
    }

    /// A Slash can be cancelled by its target's Jink, and a trick by anyone's Nullification.
    fn open_window(&mut self, effect: Effect, card: Card) -> Flow {
        let kind = self.kind(card);
        if kind.card_type == CardType::TRICK {
            let mut players: Players = self.living();
            players
                .retain(|&mut player| !self.is_unanswerable(effect, player) && !self.is_uncancellable(effect, player));
            let Some(usage) = self.ask_for_nullification(&players, effect)? else { return Ok(()) };
            return self.use_card(usage);
        }
        let Some(target) =
            self.get(effect.to()).filter(|&to| kind.true_name == symbol::SLASH && !self.is_uncancellable(effect, to))
        else {
            return Ok(());
        };
        for _ in 0..self.answers_needed(effect, target) {
            self.set(effect.is_cancelled(), false);
            let request = self.new_request(target, symbol::JINK, symbol::JINK, NIL, Some(effect));
            self.ask_to_use(request, true)?.map_or(Ok(()), |usage| self.use_card(usage))?;
            if !self.get(effect.is_cancelled()) {
                break;
            }
        }
        Ok(())
    }
}
