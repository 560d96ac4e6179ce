//! Listing, choosing and carrying out actions.

use affray_core::effects::has_uses;
use affray_core::{EntityId, Flow, Seat, Topics};
use affray_gts::{Host, Value, run};

use super::pricing::{Purse, all_passes};
use super::sampling::Ticket;
use super::{Data, Entities, Event, Frame, Game, Slot, Subject, Via};
use crate::choice::{Action, ActionKind, TargetList};
use crate::dice::{Cost, Dice};
use crate::rules::{Requirement, Skill, Sort, Targets};
use crate::state::{Character, MAX_SUPPORTS, Zone};
use crate::words::class;
use crate::{Choice, Kind, symbol, topic};

/// The work that listing one action counts as, which keeps their number within what an answer can index.
const ACTION_WORK: usize = 40;

/// An action before it has a cost and targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Skill(EntityId, u8),
    Play(EntityId),
    Tune(EntityId),
    Switch(u8),
    End,
}

fn frame(via: Via, targets: TargetList) -> Frame {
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

    /// Every legal action.
    fn list_actions(&mut self, seat: Seat, out: &mut Vec<Choice>) -> Flow {
        let (purse, mut candidates) = (self.purse(seat), std::mem::take(&mut self.step.scratch.actions));
        let mut tickets = std::mem::take(&mut self.step.scratch.tickets);
        tickets.clear();
        self.each_move(seat, |each, _| tickets.push(Ticket::first(each)));
        for ticket in &tickets {
            candidates.clear();
            let Some(action) = self.printed(seat, ticket.of)? else { continue };
            let is_repriced = self.is_repriced(seat, action.kind);
            if is_repriced || purse.pays(&action) {
                self.list_aimed(seat, action, &mut candidates)?;
            }
            for &candidate in &candidates {
                if let Some(action) = self.legal(seat, &purse, candidate, is_repriced)? {
                    out.push(Choice::Action(action));
                }
            }
        }
        (self.step.scratch.actions, self.step.scratch.tickets) = (candidates, tickets);
        Ok(())
    }

    /// Visits every move in the order that options are listed in, with the skill or the card's play that it uses.
    #[inline]
    pub(super) fn each_move(&self, seat: Seat, mut visit: impl FnMut(Move, Option<(&'r Skill, Sort)>)) {
        let active = self.active(seat);
        if self.can_use_skills(active) {
            for user in self.field().children(active.entity()).chain([active.entity()]) {
                let details = &self.definition_of(user).details;
                for (index, skill) in (0..).zip(&details.skills).filter(|(_, skill)| !skill.is_hidden) {
                    visit(Move::Skill(user, index), Some((skill, details.sort)));
                }
            }
        }
        for card in self.field().children(Zone::Hand.of(seat)) {
            let details = &self.definition_of(card).details;
            if let Some(play) = &details.play {
                visit(Move::Play(card), Some((play, details.sort)));
            }
            visit(Move::Tune(card), None);
        }
        self.benched(seat).for_each(|position| visit(Move::Switch(position), None));
        visit(Move::End, None);
    }

    /// A move as an action with its printed cost and no targets, unless its card forbids it.
    #[inline]
    pub(super) fn printed(&mut self, seat: Seat, of: Move) -> Flow<Option<Action>> {
        let (kind, cost, is_fast) = match of {
            Move::Skill(user, index) => (
                ActionKind::Skill(user, index),
                self.definition_of(user).details.skills[usize::from(index)].cost,
                false,
            ),
            Move::Play(card) => {
                let is_fast = self.definition_of(card).details.play.as_ref().is_some_and(|play| play.is_fast);
                (ActionKind::Card(card), self.terms(card)?.cost, is_fast)
            }
            Move::Tune(card) => {
                let terms = self.terms(card)?;
                if !terms.is_tunable {
                    return Ok(None);
                }
                let into = terms.tunes_into.unwrap_or_else(|| self.element(self.active(seat)));
                (ActionKind::Tune(card, into), Cost::ONE_DIE, true)
            }
            Move::Switch(position) => (ActionKind::Switch(position), Cost::ONE_DIE, false),
            Move::End => (ActionKind::End, Cost::default(), false),
        };
        Ok(Some(Action { kind, cost, is_fast, targets: TargetList::default() }))
    }

    /// Lists any action once for each choice of its targets.
    #[inline]
    pub(super) fn list_aimed(&mut self, seat: Seat, action: Action, out: &mut Vec<Action>) -> Flow {
        match self.skill_in(action.kind) {
            Some(skill) if !skill.targets.is_empty() || matches!(action.kind, ActionKind::Card(_)) => {
                self.list_targets(self.via_of(seat, action.kind), skill, action, out)
            }
            _ => {
                out.push(action);
                Ok(())
            }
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

    /// A candidate with its final cost, if it is allowed and can be paid. One that is not repriced must be affordable.
    #[inline]
    pub(super) fn legal(
        &mut self,
        seat: Seat,
        purse: &Purse,
        action: Action,
        is_repriced: bool,
    ) -> Flow<Option<Action>> {
        if let Some(skill) = self.skill_in(action.kind)
            && !(skill.usages.is_empty() && skill.requirements.is_empty())
            && !self.is_allowed(self.via_of(seat, action.kind), skill, action.targets)?
        {
            return Ok(None);
        }
        Ok(if is_repriced { Some(self.quote(seat, action)?).filter(|priced| purse.pays(priced)) } else { Some(action) })
    }

    /// Lists an action once for each choice of its targets. A support that has no room targets the one it replaces.
    #[inline]
    pub(super) fn list_targets(&mut self, via: Via, skill: &'r Skill, action: Action, out: &mut Vec<Action>) -> Flow {
        if self.rules.definition(via.def).details.sort == Sort::Support {
            let supports = Zone::Supports.of(self.place(via.caller).seat);
            if self.field().count(supports) == MAX_SUPPORTS {
                out.extend(
                    self.field().children(supports).map(|old| Action { targets: action.targets.and(old), ..action }),
                );
                return Ok(());
            }
        }
        if skill.targets.is_empty() {
            out.push(action);
            return Ok(());
        }
        let outer = self.frame;
        self.extend_targets(via, &skill.targets, action, out).map_err(|stop| self.blame(stop, via))?;
        self.frame = outer;
        Ok(())
    }

    fn extend_targets(&mut self, via: Via, sources: &'r [Targets], action: Action, out: &mut Vec<Action>) -> Flow {
        self.heap().spend(ACTION_WORK)?;
        let Some((source, later)) = sources.split_first() else {
            out.push(action);
            return Ok(());
        };
        self.frame = Frame { unsettled: self.step.scratch.pending.len() as u32, ..frame(via, action.targets) };
        let characters = |wanted: &dyn Fn(Character) -> bool| {
            self.my_living().filter(|&each| wanted(each)).map(Character::entity).collect()
        };
        let candidates: Entities = match *source {
            Targets::Query(query) => self.trial(|game| game.entities(query))?,
            Targets::Code(function) => {
                let candidates = self.trial(|game| run(game, function))?;
                // The code may give a function, which may give something that its trial has made and undone.
                let found = self.trial(|game| game.entities(candidates))?;
                found.into_iter().filter(|&each| self.exists(each)).collect()
            }
            Targets::Characters(tag) => {
                characters(&|each| tag.is_none_or(|tag| self.definition_of(each.entity()).tags.has(tag)))
            }
            Targets::Talented { must_act } => characters(&|each| {
                self.is_talented(via, each)
                    && !(must_act && self.tagged(each.entity(), Some(Sort::Status), symbol::DISABLE_SKILL).is_some())
            }),
            Targets::Unsatiated => self.unsatiated().into_iter().map(Character::entity).collect(),
        };
        candidates.into_iter().try_for_each(|each| {
            self.extend_targets(via, later, Action { targets: action.targets.and(each), ..action }, out)
        })
    }

    fn is_talented(&self, via: Via, character: Character) -> bool {
        self.rules.definition(via.def).details.talent_of.contains(&self.definition_of(character.entity()).id)
    }

    #[inline]
    pub(super) fn is_allowed(&mut self, via: Via, skill: &'r Skill, targets: TargetList) -> Flow<bool> {
        if !has_uses(self.field(), via.caller, &skill.usages) {
            return Ok(false);
        }
        for requirement in &skill.requirements {
            let outer = std::mem::replace(&mut self.frame, frame(via, targets));
            let holds = match *requirement {
                Requirement::Code(condition) => self.all_hold(self.frame, &[condition])?,
                Requirement::TalentedIsActive => self.is_talented(via, self.active(self.my_seat())),
                Requirement::SomeoneUnsatiated => !self.unsatiated().is_empty(),
                Requirement::NobodySatiated => self.unsatiated().len() == self.my_living().count(),
            };
            self.frame = outer;
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn action_event(
        &self,
        class: affray_gts::ClassId,
        topics: Topics,
        seat: Seat,
        action: Action,
        original: Cost,
        via: Via,
    ) -> Event {
        let (subject, source) = match action.kind {
            // A card may have transformed since it was played.
            ActionKind::Skill(entity, _) | ActionKind::Card(entity) => {
                (Subject { def: via.def, ..self.subject(entity) }, Subject::default())
            }
            ActionKind::Tune(card, _) => (self.subject(card), Subject::default()),
            ActionKind::Switch(position) => {
                (self.subject(self.board().at(seat, position).entity()), self.subject(self.active(seat).entity()))
            }
            ActionKind::End => Default::default(),
        };
        Event { class, topics, who: seat, subject, source, data: Data::Action { action, original, via } }
    }

    /// Gets the player's action, and the dice for it if they were named.
    pub(super) fn choose_action(&mut self, seat: Seat) -> Flow<(Action, Option<Dice>)> {
        let chosen = if let Some(rng) = self.asker.begin_uniform(seat) {
            (self.sample(seat, rng)?, None)
        } else {
            let picked = self.ask(seat, Kind::Action, |game, options| game.list_actions(seat, options))?;
            let Some(Choice::Action(action)) = picked.first else { unreachable!("the options are actions") };
            (action, picked.answer.pay)
        };
        // Listing must not count against the action itself, because a step that runs again skips it.
        self.heap().reset();
        Ok(chosen)
    }

    pub(super) fn carry_out(&mut self, seat: Seat, action: Action, payment: Option<Dice>) -> Flow {
        let via = self.via_of(seat, action.kind);
        let (original, was_fast) = match (action.kind, self.skill_of(via)) {
            (ActionKind::Card(card), Some(play)) => (self.terms(card)?.cost, play.is_fast),
            (_, Some(skill)) => (skill.cost, false),
            (ActionKind::End, _) => (Cost::default(), false),
            (kind, _) => (Cost::ONE_DIE, matches!(kind, ActionKind::Tune(..))),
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
        let is_repriced = self.is_repriced(seat, action.kind);

        let before =
            self.is_heard(topic::ACTION | all_passes(action.kind)) || matches!(action.kind, ActionKind::Switch(_));
        let event = before.then(|| self.action_event(class::ACTION_EVENT, topic::ACTION, seat, action, original, via));
        if is_repriced {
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
        self.announce(topic::ACTION, |game| {
            event.unwrap_or_else(|| game.action_event(class::ACTION_EVENT, topic::ACTION, seat, action, original, via))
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
