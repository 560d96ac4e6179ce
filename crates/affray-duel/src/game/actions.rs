//! Choosing and carrying out actions.

use affray_core::{EntityId, Flow, Seat, Topics};
use affray_gts::{Host, Value};

use super::{Data, Event, Frame, Game, Slot, Subject, Traits, Via};
use crate::choice::{Action, ActionKind, TargetList};
use crate::dice::{Cost, Dice};
use crate::rules::Skill;
use crate::state::Character;
use crate::words::class;
use crate::{Choice, Kind, symbol, topic};

/// The frame of a skill or a card.
pub(super) fn frame(via: Via, targets: TargetList) -> Frame {
    Frame { via, event: Value::object(class::TARGETS, 0), targets, ..Frame::default() }
}

impl<'r> Game<'r, '_> {
    /// The skills of the active character's techniques, then its own, each with its user and its index.
    pub(super) fn usable_skills(&self, seat: Seat) -> impl Iterator<Item = (EntityId, u8, &'r Skill)> {
        let active = self.active(seat).entity();
        self.field().children(active).chain([active]).flat_map(|user| {
            (0..).zip(&self.definition_of(user).details.skills).map(move |(index, skill)| (user, index, skill))
        })
    }

    pub(super) fn skill_via(&self, seat: Seat, user: EntityId, index: u8) -> Via {
        let (skill, side) = (&self.definition_of(user).details.skills[usize::from(index)], self.side(seat));
        let is_normal = skill.source.kind == Some(symbol::NORMAL);
        let plunges = || side.can_plunge || self.tagged(user, None, symbol::NORMAL_AS_PLUNGING).is_some();
        Via {
            slot: Slot::Skill(index),
            is_charged: is_normal && side.can_charge,
            is_plunging: skill.is_always_plunging || is_normal && plunges(),
            ..self.card_via(user)
        }
    }

    pub(super) fn card_via(&self, card: EntityId) -> Via {
        Via { caller: card, def: self.field().def(card), ..Via::default() }
    }

    #[inline]
    pub(super) fn via_of(&self, seat: Seat, kind: ActionKind) -> Via {
        match kind {
            ActionKind::Skill(user, index) => self.skill_via(seat, user, index),
            ActionKind::Card(card) => self.card_via(card),
            _ => Via::default(),
        }
    }

    #[inline]
    pub fn skill_of(&self, via: Via) -> Option<&'r Skill> {
        let details = &self.rules.definition(via.def).details;
        if let Slot::Skill(index) = via.slot { details.skills.get(usize::from(index)) } else { details.play.as_deref() }
    }

    #[inline(always)]
    pub(super) fn traits(&self, kind: ActionKind) -> Traits {
        match kind {
            ActionKind::Skill(..) => self.skill_in(kind).map_or(Traits::ALL, |skill| skill.traits),
            ActionKind::Card(card) => self.face(card).traits,
            ActionKind::Switch(_) => Traits::SWITCH,
            ActionKind::Tune(..) | ActionKind::End => Traits::OTHER,
        }
    }

    /// The skill or the card's play that an action uses.
    #[inline]
    pub(super) fn skill_in(&self, kind: ActionKind) -> Option<&'r Skill> {
        match kind {
            ActionKind::Skill(user, index) => self.definition_of(user).details.skills.get(usize::from(index)),
            ActionKind::Card(card) => self.definition_of(card).details.play.as_deref(),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn action_event(
        &self,
        class: affray_gts::ClassId,
        topics: Topics,
        seat: Seat,
        action: Action,
        original: Cost,
        via: Via,
    ) -> Event {
        let traits = match action.kind {
            ActionKind::Card(_) => self.rules.faces[via.def.index()].traits,
            ActionKind::Skill(..) => self.skill_of(via).map_or(Traits::ALL, |skill| skill.traits),
            kind => self.traits(kind),
        };
        let (subject, source) = self.parties(seat, action.kind, via);
        Event { class, topics, who: seat, subject, source, data: Data::Action { action, original, via, traits } }
    }

    /// The subject and the source of an action's events.
    #[inline(always)]
    fn parties(&self, seat: Seat, kind: ActionKind, via: Via) -> (Subject, Subject) {
        match kind {
            // A card may have transformed since it was played.
            ActionKind::Skill(entity, _) | ActionKind::Card(entity) => {
                (Subject { def: via.def, ..self.subject(entity) }, Subject::default())
            }
            ActionKind::Tune(card, _) => (self.subject(card), Subject::default()),
            ActionKind::Switch(position) => {
                (self.subject(self.board().at(seat, position).entity()), self.subject(self.active(seat).entity()))
            }
            ActionKind::End => Default::default(),
        }
    }

    /// Gets the player's action, and the dice for it if they were named.
    pub(super) fn choose_action(&mut self, seat: Seat) -> Flow<(Action, Option<Dice>)> {
        let chosen = if let Some(rng) = self.begin_uniform(seat)? {
            self.find_pricers(seat);
            let action = self.sample(seat, rng)?;
            self.asker.end_uniform(|| vec![Choice::Action(action)]);
            (action, None)
        } else {
            let mut is_listed = false;
            let picked = self.ask(seat, Kind::Action, |game, options| {
                is_listed = true;
                game.find_pricers(seat);
                game.list_actions(seat, options)
            })?;
            if !is_listed {
                self.find_pricers(seat);
            }
            let Some(Choice::Action(action)) = picked.first else { unreachable!("the options are actions") };
            (action, picked.answer.pay)
        };
        // Listing must not count against the action itself, because a step that runs again skips it.
        self.heap().reset();
        Ok(chosen)
    }

    #[inline(never)]
    pub(super) fn carry_out(&mut self, seat: Seat, action: Action, payment: Option<Dice>) -> Flow {
        let via = self.via_of(seat, action.kind);
        let (original, was_fast) = match action.kind {
            ActionKind::Card(card) => (self.terms(card)?.cost, self.face(card).is_fast),
            ActionKind::Skill(..) => (self.skill_of(via).map_or(action.cost, |skill| skill.cost), false),
            ActionKind::Tune(..) => (Cost::ONE_DIE, true),
            ActionKind::Switch(_) => (Cost::ONE_DIE, false),
            ActionKind::End => (Cost::default(), false),
        };
        let arriving = if let ActionKind::Switch(position) = action.kind {
            self.board().at(seat, position)
        } else {
            self.active(seat)
        };
        let payment = payment.unwrap_or_else(|| {
            action.spendable(self.side(seat).dice).default_payment(
                &action.cost,
                self.useful_faces(seat),
                self.element(arriving),
            )
        });
        // The event shows who took part as they stand now, and is only made if something listens by the end.
        let (parties, traits) = (self.parties(seat, action.kind, via), self.traits(action.kind));
        if self.is_repriced(action.kind) {
            self.charge(seat, Action { cost: original, is_fast: was_fast, ..action })?;
        }
        self.pay(seat, &action.cost, &payment);

        match action.kind {
            ActionKind::Skill(..) => self.use_skill(via, action.targets)?,
            ActionKind::Card(_) => self.play_card(seat, action, original, via)?,
            ActionKind::Switch(_) => self.and_hear(|game| game.switch_active(arriving, None, Some(action.is_fast)))?,
            ActionKind::Tune(card, face) => self.and_hear(|game| {
                let mut dice = game.side(seat).dice;
                dice.add(face, u8::from(dice.total() < crate::dice::MAX_DICE));
                game.set_dice(seat, dice);
                game.leave(card, symbol::ELEMENTAL_TUNING)
            })?,
            ActionKind::End => {
                self.side_mut(seat).has_ended = true;
                self.announce_plain(class::PLAYER_EVENT, topic::DECLARE_END, seat)?;
            }
        }
        if !self.is_heard_by_entities(topic::ACTION) && !self.rules.extensions_need.meets(traits) {
            return Ok(());
        }
        let ((subject, source), data) = (parties, Data::Action { action, original, via, traits });
        self.announce(topic::ACTION, |_| Event {
            class: class::ACTION_EVENT,
            topics: topic::ACTION,
            who: seat,
            subject,
            source,
            data,
        })
    }

    /// QUIRK: if pricing has taken away dice that were to be spent, nothing at all is paid.
    fn pay(&mut self, seat: Seat, cost: &Cost, payment: &Dice) {
        if let Some(left) = self.side(seat).dice.without(payment) {
            self.set_dice(seat, left);
            self.side_mut(seat).has_used_legend |= cost.is_legend();
            if cost.energy() > 0 {
                let stats = self.stats_mut(self.active(seat));
                stats.energy = (stats.energy - i32::from(cost.energy())).max(0);
            }
        }
    }

    pub(super) fn use_skill(&mut self, via: Via, targets: TargetList) -> Flow {
        let Some(skill) = self.skill_of(via) else { return Ok(()) };
        let (user, by_character) = (self.subject(via.caller), Character::of(via.caller).is_some());
        let announce = |game: &mut Self, [any, skills, techniques]: [Topics; 3]| {
            let topics = any | if by_character { skills } else { techniques }.when(!skill.is_prepared);
            game.announce(topics, |_| Event::about(class::SKILL_EVENT, topics, user, Data::Skill(via)))
        };
        announce(self, [topic::BEFORE_ANY_SKILL, topic::BEFORE_SKILL, topic::BEFORE_TECHNIQUE])?;
        if by_character {
            self.side_mut(user.place.seat).can_plunge = false;
        }
        self.perform(frame(via, targets), &skill.effects, &skill.usages)?;
        announce(self, [topic::USE_ANY_SKILL, topic::USE_SKILL, topic::USE_TECHNIQUE])
    }

    pub(super) fn play_card(&mut self, seat: Seat, action: Action, original: Cost, via: Via) -> Flow {
        let announce = |game: &mut Self, topics| {
            game.announce(topics, |game| game.action_event(class::PLAY_CARD, topics, seat, action, original, via))
        };
        announce(self, topic::BEFORE_PLAY_CARD)?;
        self.resolve_card(via, action.targets)?;
        announce(self, topic::PLAY_CARD)
    }

    pub(super) fn resolve_card(&mut self, via: Via, targets: TargetList) -> Flow {
        match self.skill_of(via) {
            Some(play) if !self.is_effectless(via.caller)? => self.perform(frame(via, targets), &play.effects, &[]),
            _ => {
                self.banish(via.caller);
                Ok(())
            }
        }
    }
}
