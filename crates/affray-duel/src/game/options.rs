//! Which actions are legal.

use affray_core::{EntityId, Flow, Seat};
use smallvec::SmallVec;

use super::Game;
use super::pricing::Purse;
use crate::Choice;
use crate::choice::{Action, ActionKind, TargetList};
use crate::dice::Cost;
use crate::rules::Skill;
use crate::state::{MAX_SUPPORTS, Zone};

/// An action before it has a cost and targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Move {
    Skill(EntityId, u8),
    Play(EntityId),
    Tune(EntityId),
    Switch(u8),
    End,
}

impl<'r> Game<'r, '_> {
    /// Every legal action.
    #[inline(never)]
    pub(super) fn list_actions(&mut self, seat: Seat, out: &mut Vec<Choice>) -> Flow {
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
}
