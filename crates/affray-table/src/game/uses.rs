//! Using a card, and playing one in response.

use affray_core::Flow;
use affray_gts::Value;
use smallvec::SmallVec;

use super::{Asking, Counted, Game, Transfer};
use crate::data::{Aim, Card, List, Player, Record, Slot, Use, as_skill, is_object};
use crate::{Area, Callback, CardType, EventKind, Reason, Subtype, Topic};

impl Game<'_> {
    /// A use that has yet to be made. With no targets, a card gets its fixed ones.
    #[inline]
    pub fn new_use(&mut self, from: Player, card: Card, targets: &[Player]) -> Use {
        let (usage, targets) = (self.create::<Use>(), self.list(targets.iter().copied()));
        self.set(usage.from(), from);
        self.set(usage.card(), card);
        self.set(usage.targets(), targets);
        usage
    }

    /// The map in a field of extra data, which gets an empty one if it has none.
    pub fn extra_of(&mut self, slot: Slot<Value>) -> Value {
        if !is_object(self.get(slot)) {
            let extra: List = self.create();
            self.set(slot, extra);
        }
        self.get(slot)
    }

    /// Uses a card.
    pub fn use_card(&mut self, usage: Use) -> Flow {
        let clear = |game: &mut Self, _| {
            game.restore_armor(usage, None)?;
            game.raise(Topic::CardUseFinished, game.get(usage.from()), usage)?;
            game.drop_used(usage, Reason::USE)
        };
        self.perform(EventKind::USE_CARD, usage, |game, _| game.declare(usage), clear)?;
        self.finish_view_as(usage, false)
    }

    fn declare(&mut self, usage: Use) -> Flow<bool> {
        let (from, card) = self.user_and_card(usage)?;
        let targets = self.list_in(usage.targets());
        if self.items(targets).is_empty() && !self.names_own_targets(card, self.get(usage.extra())) {
            for target in self.open_fixed_targets(from, card, self.get(usage.extra()))?.unwrap_or_default() {
                self.push(targets, target)?;
            }
        }
        self.call_back(self.card_skill(card), Callback::OnUse, &[usage.into()])?;
        if self.raise(Topic::PreCardUse, from, usage)?.is_broken() {
            return Ok(false);
        }
        let (from, card) = self.user_and_card(usage)?;
        self.tell(|game| {
            let targets: Vec<_> =
                game.players_in(game.get(usage.targets())).iter().map(|to| format!(" on {}", to.seat())).collect();
            format!("{} uses {}{}", from.seat(), game.label(card), targets.join(","))
        });
        self.put_forward(usage, from, card, Reason::USE)?;
        if !self.get(usage.is_extra()) {
            self.add_count(from, Counted::Card(self.kind(card).true_name), 1)?;
        }
        if let Some(answered) = self.get(usage.answers()) {
            self.push_in(answered.responses(), card)?;
        }
        for timing in [Topic::AfterCardUseDeclared, Topic::AfterCardTargetDeclared, Topic::CardUsing] {
            if self.is_aimless(usage) {
                return Ok(true);
            }
            self.raise(timing, self.get(usage.from()), usage)?;
        }
        if !self.is_aimless(usage) {
            self.resolve_use(usage)?;
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn user_and_card(&self, usage: Use) -> Flow<(Player, Card)> {
        Ok((self.need(usage.from(), "the card's user")?, self.need(usage.card(), "the card to use")?))
    }

    #[inline]
    fn is_aimless(&self, usage: Use) -> bool {
        self.get(usage.against()).is_none() && self.items_in(usage.targets()).is_empty()
    }

    fn put_forward(&mut self, usage: Use, from: Player, card: Card, reason: Reason) -> Flow {
        let ids = self.ids_of(card);
        let is_held = |&id: &i32| (self.place(id).area, self.place(id).owner) == (Area::HAND, Some(from));
        self.set(usage.is_from_hand(), !ids.is_empty() && ids.iter().all(is_held));
        self.move_cards(&ids, Transfer::to_area(Area::PROCESSING, reason))
    }

    fn drop_used(&mut self, usage: Use, reason: Reason) -> Flow {
        let Some(card) = self.get(usage.card()) else { return Ok(()) };
        self.move_cards(&self.ids_in_processing(card), Transfer::to_area(Area::DISCARD_PILE, reason))
    }

    fn finish_view_as(&mut self, usage: Use, is_response: bool) -> Flow {
        let Some(skill) = as_skill(self.get(usage.skill())) else { return Ok(()) };
        let arguments = [self.get(usage.skill_user().raw()), usage.into(), is_response.into()];
        self.call_back(skill, Callback::AfterUse, &arguments).map(drop)
    }

    /// Names a declared card's targets, and has it take effect.
    pub fn resolve_use(&mut self, usage: Use) -> Flow {
        let Some(aims) = self.take_aim(usage)? else { return Ok(()) };
        self.raise(Topic::BeforeCardUseEffect, self.get(usage.from()), usage)?;
        let (_, card) = self.user_and_card(usage)?;
        if self.kind(card).subtype.0 > Subtype::NONE.0 {
            return self.settle(usage, card, &aims);
        }
        if self.get(usage.against()).is_some() {
            return self.take_effect_on(usage, None);
        }
        loop {
            self.call_back(self.card_skill(card), Callback::OnAction, &[usage.into(), false.into()])?;
            let mut waiting = aims.clone();
            for target in self.players_in(self.get(usage.targets())) {
                let position = waiting.iter().position(|aim| self.get(aim.to()) == Some(target));
                if let Some(aim) =
                    position.map(|position| waiting.remove(position)).filter(|_| !self.get(target.dead()))
                {
                    self.take_effect_on(usage, Some(aim))?;
                }
            }
            self.call_back(self.card_skill(card), Callback::OnAction, &[usage.into(), true.into()])?;
            if self.get(usage.repeats()) <= 0 || self.living().is_empty() {
                return Ok(());
            }
            self.add(usage.repeats(), -1);
            self.check_repeats(usage)?;
        }
    }

    fn check_repeats(&self, usage: Use) -> Flow {
        const MAX_REPEATS: i32 = 1000;
        match self.get(usage.repeats()) < MAX_REPEATS {
            true => Ok(()),
            false => affray_core::fail(format!("a card may take effect at most {MAX_REPEATS} times")),
        }
    }

    /// Puts equipment or a delayed trick where it stays.
    fn settle(&mut self, usage: Use, card: Card, aims: &[Aim]) -> Flow {
        let (ids, kind) = (self.ids_in_processing(card), self.kind(card));
        let target = self.items_in(usage.targets()).first().and_then(|&first| Player::of(first));
        let aim = aims.iter().find(|aim| self.get(aim.to()) == target).filter(|aim| !self.get(aim.nullified()));
        let Some(target) = aim.and(target).filter(|target| !ids.is_empty() && !self.get(target.dead())) else {
            return Ok(());
        };
        if self.items_in(usage.nullified()).contains(&target.into()) {
            return Ok(());
        }
        let area = if kind.card_type == CardType::EQUIP { Area::EQUIP } else { Area::JUDGE };
        let (mut moves, transfer) = (SmallVec::new(), Transfer::to_player(target, area, Reason::USE));
        if area == Area::JUDGE && (self.is_judge_area_sealed(target) || self.has_delayed_trick(target, kind.key)) {
            return Ok(());
        }
        let worn = self.equipment(target, kind.subtype);
        if !worn.is_empty() && worn.len() >= self.open_slots(target, kind.subtype) {
            let old =
                if worn.len() == 1 { worn } else { self.choose_cards(target, Asking::by(kind.key), &worn, 1, 1)? };
            self.plan(&old, Transfer::to_area(Area::DISCARD_PILE, Reason::PUT_INTO_DISCARD_PILE), &mut moves)?;
        }
        self.plan(&ids, Transfer { worn: Some(card).filter(|card| self.get(card.id()) == 0), ..transfer }, &mut moves)?;
        self.make_moves(&moves).map(drop)
    }

    /// Plays a card in response.
    pub fn respond(&mut self, usage: Use) -> Flow {
        let main = |game: &mut Self, _| {
            if game.raise(Topic::PreCardRespond, game.get(usage.from()), usage)?.is_broken() {
                return Ok(false);
            }
            let (from, card) = game.user_and_card(usage)?;
            game.tell(|game| format!("{} responds with {}", from.seat(), game.label(card)));
            game.put_forward(usage, from, card, Reason::RESPONSE)?;
            game.raise(Topic::CardResponding, from, usage).map(|_| true)
        };
        let clear = |game: &mut Self, _| {
            game.raise(Topic::CardRespondFinished, game.get(usage.from()), usage)?;
            if game.get(usage.keeps_card()) { Ok(()) } else { game.drop_used(usage, Reason::RESPONSE) }
        };
        self.perform(EventKind::RESPOND_CARD, usage, main, clear)?;
        self.finish_view_as(usage, true)
    }
}
