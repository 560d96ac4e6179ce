//! What a skill or a card can be aimed at, and what else it requires.

use affray_core::Flow;
use affray_core::effects::has_uses;
use affray_gts::{Host, run};

use super::actions::frame;
use super::{Entities, Frame, Game, Via};
use crate::choice::{Action, TargetList};
use crate::rules::{Requirement, Skill, Sort, Targets};
use crate::state::{Character, MAX_SUPPORTS, Zone};
use crate::symbol;

/// The work that listing one action counts as, which keeps their number within what an answer can index.
const ACTION_WORK: usize = 40;

impl<'r> Game<'r, '_> {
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
}
