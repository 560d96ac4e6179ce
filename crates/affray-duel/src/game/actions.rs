//! Listing, pricing, choosing and carrying out actions.

use affray_core::effects::has_uses;
use affray_core::{EntityId, Flow, Seat, SplitMix, Topics};
use affray_gts::{Host, Value, run};

use super::{Data, Entities, Event, Frame, Game, Slot, Subject, Via};
use crate::choice::{Action, ActionKind, TargetList};
use crate::dice::{Cost, Dice};
use crate::rules::{Requirement, Skill, Sort, Targets};
use crate::state::{Character, MAX_SUPPORTS, Zone};
use crate::words::class;
use crate::{Choice, Kind, symbol, topic};

/// The work that listing one action counts as, which keeps their number within what an answer can index.
const ACTION_WORK: usize = 40;

/// The five passes that price an action.
#[inline]
fn passes(kind: ActionKind) -> [Topics; 5] {
    let (is_card, is_switch) = (matches!(kind, ActionKind::Card(_)), matches!(kind, ActionKind::Switch(_)));
    let by_character = if let ActionKind::Skill(user, _) = kind { Some(Character::of(user).is_some()) } else { None };
    let is_skill = by_character == Some(true);
    [
        topic::ADD_DICE | topic::VOID_DICE_SKILL.when(is_skill),
        topic::ELEMENT_DICE | topic::ELEMENT_DICE_SKILL.when(is_skill),
        topic::OMNI_DICE
            | topic::OMNI_DICE_SKILL.when(is_skill)
            | topic::OMNI_DICE_TECHNIQUE.when(by_character == Some(false))
            | topic::OMNI_DICE_SWITCH.when(is_switch)
            | topic::OMNI_DICE_CARD.when(is_card),
        topic::ALL_DICE_CARD.when(is_card),
        topic::FAST_SWITCH.when(is_switch),
    ]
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

    fn via_of(&self, seat: Seat, kind: ActionKind) -> Via {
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

    #[inline]
    fn is_repriced(&self, kind: ActionKind) -> bool {
        self.is_heard(passes(kind).into_iter().fold(Topics::NONE, |all, pass| all | pass))
    }

    #[inline]
    fn can_pay(&self, seat: Seat, action: &Action) -> bool {
        let side = self.side(seat);
        self.stats(self.active(seat)).energy >= action.cost.energy().into()
            && !(side.has_used_legend && action.cost.is_legend())
            && action.spendable(side.dice).afford(&action.cost)
    }

    /// Every action with its printed cost, less those that certainly cannot be paid.
    fn list_candidates(&mut self, seat: Seat, out: &mut Vec<Action>) -> Flow {
        let action = |kind, cost, is_fast| Action { kind, cost, is_fast, targets: TargetList::default() };
        let may_pay = |game: &Self, action: &Action| game.can_pay(seat, action) || game.is_repriced(action.kind);
        let active = self.active(seat);
        if self.can_use_skills(active) {
            let users: Entities = self.field().children(active.entity()).chain([active.entity()]).collect();
            for user in users {
                for (index, skill) in (0..).zip(&self.definition_of(user).details.skills) {
                    let action = action(ActionKind::Skill(user, index), skill.cost, false);
                    if !skill.is_hidden && may_pay(self, &action) {
                        self.list_targets(self.skill_via(seat, user, index), skill, action, out)?;
                    }
                }
            }
        }
        let element = self.element(active);
        for card in self.cards(Zone::Hand, seat) {
            let terms = self.terms(card)?;
            if let Some(play) = &self.definition_of(card).details.play {
                let action = action(ActionKind::Card(card), terms.cost, play.is_fast);
                if may_pay(self, &action) {
                    self.list_targets(self.card_via(card), play, action, out)?;
                }
            }
            let tune = action(ActionKind::Tune(card, terms.tunes_into.unwrap_or(element)), Cost::ONE_DIE, true);
            out.extend((terms.is_tunable && may_pay(self, &tune)).then_some(tune));
        }
        out.extend(self.benched(seat).map(|position| action(ActionKind::Switch(position), Cost::ONE_DIE, false)));
        out.push(action(ActionKind::End, Cost::default(), false));
        Ok(())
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
            Targets::Unsatiated { must_be_injured } => {
                let fits =
                    |&each: &Character| !must_be_injured || self.stats(each).health < self.stats(each).max_health;
                self.unsatiated().into_iter().filter(fits).map(Character::entity).collect()
            }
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

    fn action_event(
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

    /// Runs the passes of pricing, and gives the action as they leave it.
    fn reprice(&mut self, seat: Seat, action: Action, via: Via) -> Flow<Action> {
        let id = self.record(self.action_event(class::PRICE, Topics::NONE, seat, action, action.cost, via));
        for topics in passes(action.kind) {
            if self.is_heard(topics) {
                let result = self.offer(id, topics, false);
                // A trial cannot ask anybody or end the game, and goes on with the next pass.
                if let Err(mut stop) = result
                    && (!self.is_trial || stop.fault_mut().is_some())
                {
                    return Err(stop);
                }
            }
        }
        Ok(if let Data::Action { action, .. } = self.event(id).data { action } else { action })
    }

    /// A candidate with its final cost, if it is allowed and can be paid.
    #[inline]
    fn legal(&mut self, seat: Seat, mut action: Action) -> Flow<Option<Action>> {
        let via = self.via_of(seat, action.kind);
        if let Some(skill) = self.skill_of(via)
            && !self.is_allowed(via, skill, action.targets)?
        {
            return Ok(None);
        }
        if self.is_repriced(action.kind) {
            self.is_pricing = true;
            action = self.trial(|game| game.reprice(seat, action, via))?;
            self.is_pricing = false;
        }
        Ok(self.can_pay(seat, &action).then_some(action))
    }

    /// Picks uniformly among the legal actions, by trying candidates in a random order. Few need pricing that way.
    fn sample(&mut self, seat: Seat, mut rng: SplitMix, candidates: &mut Vec<Action>) -> Flow<Action> {
        while !candidates.is_empty() {
            if let Some(action) = self.legal(seat, candidates.swap_remove(rng.below(candidates.len())))? {
                return Ok(action);
            }
        }
        affray_core::fail(format!("{seat} is left with nothing to choose"))
    }

    /// Gets the player's action, and the dice for it if they were named.
    pub(super) fn choose_action(&mut self, seat: Seat) -> Flow<(Action, Option<Dice>)> {
        let mut candidates = std::mem::take(&mut self.step.scratch.actions);
        candidates.clear();
        let chosen = if let Some(rng) = self.asker.begin_uniform(seat) {
            self.list_candidates(seat, &mut candidates)?;
            (self.sample(seat, rng, &mut candidates)?, None)
        } else {
            let picked = self.ask(seat, Kind::Action, |game, options| {
                game.list_candidates(seat, &mut candidates)?;
                candidates
                    .iter()
                    .try_for_each(|&each| game.legal(seat, each).map(|legal| options.extend(legal.map(Choice::Action))))
            })?;
            let Some(Choice::Action(action)) = picked.first else { unreachable!("the options are actions") };
            (action, picked.answer.pay)
        };
        self.step.scratch.actions = candidates;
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
        let before = self.is_heard(topic::ACTION)
            || self.is_repriced(action.kind)
            || matches!(action.kind, ActionKind::Switch(_));
        let event = before.then(|| self.action_event(class::ACTION_EVENT, topic::ACTION, seat, action, original, via));
        if self.is_repriced(action.kind) {
            self.reprice(seat, Action { cost: original, is_fast: was_fast, ..action }, via)?;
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
