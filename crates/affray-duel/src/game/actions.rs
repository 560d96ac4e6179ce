//! Listing, choosing and carrying out actions.

use affray_core::effects::has_uses;
use affray_core::{EntityId, Flow, Seat, Topics};
use affray_gts::{Host, Value, run};
use smallvec::SmallVec;

use super::pricing::Purse;

use super::{Data, Entities, Event, Frame, Game, Slot, Subject, Traits, Via};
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
    #[inline(never)]
    fn list_actions(&mut self, seat: Seat, out: &mut Vec<Choice>) -> Flow {
        let (purse, mut candidates) = (self.purse(seat), std::mem::take(&mut self.step.scratch.actions));
        let mut skills = SmallVec::<[_; 8]>::new();
        self.each_skill(seat, |user, index, _| skills.push((user, index)));
        // A call for each sort of move, so that each is compiled for its own.
        macro_rules! list {
            ($of:expr) => {
                self.try_move(seat, &purse, $of, None, &mut candidates, |action| out.push(Choice::Action(action)))?
            };
        }
        for &(user, index) in &skills {
            list!(Move::Skill(user, index));
        }
        let mut next = self.field().first(Zone::Hand.of(seat));
        while let Some(card) = next {
            next = self.field().next(card);
            list!(Move::Play(card));
            list!(Move::Tune(card));
        }
        for position in self.benched(seat) {
            list!(Move::Switch(position));
        }
        list!(Move::End);
        self.step.scratch.actions = candidates;
        Ok(())
    }

    /// Visits the skills that a player can choose from.
    #[inline(always)]
    pub(super) fn each_skill(&self, seat: Seat, mut visit: impl FnMut(EntityId, u8, &'r Skill)) {
        let (active, mut has_technique) = (self.active(seat).entity(), false);
        for held in self.field().children(active) {
            let face = self.face(held);
            if face.disables_skills {
                return;
            }
            has_technique |= face.has_skills;
        }
        if has_technique {
            self.field().children(active).for_each(|user| self.each_skill_of(user, &mut visit));
        }
        self.each_skill_of(active, &mut visit);
    }

    #[inline(always)]
    fn each_skill_of(&self, user: EntityId, visit: &mut impl FnMut(EntityId, u8, &'r Skill)) {
        for (index, skill) in self.definition_of(user).details.skills.iter().enumerate() {
            if !skill.is_hidden {
                visit(user, index as u8, skill);
            }
        }
    }

    /// Gives `found` the legal actions of a move with their final costs, or only that with one `choice` of targets.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        seat: Seat,
        purse: &Purse,
        of: Move,
        choice: Option<usize>,
        aimed: &mut Vec<Action>,
        mut found: impl FnMut(Action),
    ) -> Flow {
        let Some((action, is_plain)) = self.printed(seat, of)? else { return Ok(()) };
        let is_repriced = self.is_repriced(action.kind);
        if !is_repriced && !purse.pays(&action) {
            return Ok(());
        }
        if is_plain {
            let priced = if is_repriced { self.quote(seat, action)? } else { action };
            if !is_repriced || purse.pays(&priced) {
                found(priced);
            }
            return Ok(());
        }
        self.list_legal(seat, purse, (action, is_repriced), choice, aimed)?;
        aimed.iter().copied().for_each(found);
        Ok(())
    }

    /// Leaves in `aimed` the legal forms of an action that is not plain, or only that with one `choice` of targets.
    #[inline(never)]
    fn list_legal(
        &mut self,
        seat: Seat,
        purse: &Purse,
        (action, is_repriced): (Action, bool),
        choice: Option<usize>,
        aimed: &mut Vec<Action>,
    ) -> Flow {
        aimed.clear();
        let Some(skill) = self.skill_in(action.kind) else { return Ok(()) };
        let (via, mut kept) = (self.via_of(seat, action.kind), 0);
        self.list_targets(via, skill, action, aimed)?;
        for index in choice.map_or(0..aimed.len(), |choice| choice..aimed.len().min(choice + 1)) {
            let candidate = aimed[index];
            if self.is_allowed(via, skill, candidate.targets)? {
                aimed[kept] = if is_repriced { self.quote(seat, candidate)? } else { candidate };
                kept += usize::from(!is_repriced || purse.pays(&aimed[kept]));
            }
        }
        aimed.truncate(kept);
        Ok(())
    }

    /// A move as an action with its printed cost and no targets, unless its card forbids it, and whether it is
    /// [plain](Skill::is_plain).
    #[inline(always)]
    pub(super) fn printed(&mut self, seat: Seat, of: Move) -> Flow<Option<(Action, bool)>> {
        let (kind, cost, is_fast, is_plain) = match of {
            Move::Skill(user, index) => {
                let skill = &self.definition_of(user).details.skills[usize::from(index)];
                (ActionKind::Skill(user, index), skill.cost, false, skill.is_plain)
            }
            Move::Play(card) => {
                let face = self.face(card);
                if face.choices == Some(0) {
                    return Ok(None);
                }
                let is_plain = face.is_plain && !(face.is_support && self.has_full_supports(seat));
                (ActionKind::Card(card), self.terms(card)?.cost, face.is_fast, is_plain)
            }
            Move::Tune(card) => {
                let terms = self.terms(card)?;
                if !terms.is_tunable {
                    return Ok(None);
                }
                let into = terms.tunes_into.unwrap_or_else(|| self.element(self.active(seat)));
                (ActionKind::Tune(card, into), Cost::ONE_DIE, true, true)
            }
            Move::Switch(position) => (ActionKind::Switch(position), Cost::ONE_DIE, false, true),
            Move::End => (ActionKind::End, Cost::default(), false, true),
        };
        Ok(Some((Action { kind, cost, is_fast, targets: TargetList::default() }, is_plain)))
    }

    #[inline]
    pub(super) fn has_full_supports(&self, seat: Seat) -> bool {
        self.field().count(Zone::Supports.of(seat)) == MAX_SUPPORTS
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
        self.extend_targets(via, &skill.targets, action, out).map_err(|stop| self.blame(stop, via))
    }

    fn extend_targets(&mut self, via: Via, sources: &'r [Targets], action: Action, out: &mut Vec<Action>) -> Flow {
        let Some((source, later)) = sources.split_first() else { return Ok(()) };
        let mut candidates = Entities::new();
        self.find_targets(via, source, action.targets, &mut candidates)?;
        self.heap().spend(ACTION_WORK * candidates.len())?;
        for &each in &candidates {
            let aimed = Action { targets: action.targets.and(each), ..action };
            if later.is_empty() { out.push(aimed) } else { self.extend_targets(via, later, aimed, out)? }
        }
        Ok(())
    }

    /// The candidates for the target after the `earlier` ones.
    #[inline(always)]
    fn find_targets(&mut self, via: Via, source: &Targets, earlier: TargetList, found: &mut Entities) -> Flow {
        let frame = |game: &Self| Frame { unsettled: game.step.scratch.pending.len() as u32, ..frame(via, earlier) };
        match *source {
            Targets::Query(query) => {
                *found = self.trial(|game| {
                    game.frame = frame(game);
                    game.entities(query)
                })?
            }
            Targets::Code(function) => {
                let candidates = self.trial(|game| {
                    game.frame = frame(game);
                    run(game, function)
                })?;
                // The code may give a function, which may give something that its trial has made and undone.
                *found = self.trial(|game| {
                    game.frame = frame(game);
                    game.entities(candidates)
                })?;
                found.retain(|each| self.exists(*each));
            }
            _ => {
                for each in self.board().team_from_active(self.place(via.caller).seat) {
                    if self.stats(each).is_alive && self.is_target(via, source, each) {
                        found.push(each.entity());
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether one of the player's living characters is among those that an attribute stands for.
    #[inline(always)]
    fn is_target(&self, via: Via, source: &Targets, character: Character) -> bool {
        let (entity, stats) = (character.entity(), self.stats(character));
        match *source {
            Targets::Characters(tag) => tag.is_none_or(|tag| self.definition_of(entity).tags.has(tag)),
            Targets::Talented { must_act } => {
                self.is_talented(via, character)
                    && !(must_act && self.tagged(entity, Some(Sort::Status), symbol::DISABLE_SKILL).is_some())
            }
            Targets::Unsatiated { must_be_injured } => {
                (!must_be_injured || stats.health < stats.max_health) && !self.is_satiated(character)
            }
            Targets::Query(_) | Targets::Code(_) => false,
        }
    }

    #[inline]
    fn is_talented(&self, via: Via, character: Character) -> bool {
        self.rules.definition(via.def).details.talent_of.contains(&self.definition_of(character.entity()).id)
    }

    #[inline]
    pub(super) fn is_allowed(&mut self, via: Via, skill: &'r Skill, targets: TargetList) -> Flow<bool> {
        if !has_uses(self.field(), via.caller, &skill.usages) {
            return Ok(false);
        }
        for requirement in &skill.requirements {
            let seat = self.place(via.caller).seat;
            let holds = match *requirement {
                Requirement::Code(condition) => self.first_false(frame(via, targets), &[condition])?.is_none(),
                Requirement::TalentedIsActive => self.is_talented(via, self.active(seat)),
                Requirement::SomeoneUnsatiated => self.living(seat).any(|each| !self.is_satiated(each)),
                Requirement::NobodySatiated => self.living(seat).all(|each| !self.is_satiated(each)),
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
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
