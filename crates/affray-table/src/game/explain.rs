//! The table's words for a trace.

use affray_core::{DamageStage, DefId, Location, Note, Skip};

use super::Game;
use crate::Sort;
use crate::data::{Damage, Player};

impl Game<'_> {
    /// Says what has happened, if the trace is on.
    #[inline]
    pub(super) fn tell(&mut self, text: impl FnOnce(&Self) -> String) {
        if self.step.trace.is_on() {
            let text = text(self);
            self.step.trace.note(|| Note::Effect(text));
        }
    }

    fn title_of(&self, skill: DefId, player: Option<Player>) -> String {
        format!("{} of {}", self.rules.definition(skill).name, seat_name(player))
    }

    /// Opens the entry of a skill that runs. Its line is that of `handler`, or else its own.
    #[cold]
    pub(super) fn note_run(&mut self, player: Option<Player>, skill: DefId, handler: Option<Location>) {
        let title = self.title_of(skill, player);
        let location = handler.or_else(|| self.rules.skill(skill).location.clone());
        match location {
            Some(location) => self.trace().open_run(title, location),
            None => self.trace().open(|| Note::Effect(title)),
        }
    }

    #[cold]
    pub(super) fn announce_use(&mut self, player: Option<Player>, skill: DefId) {
        self.note_run(player, skill, None);
        let details = self.rules.skill(skill);
        if details.sort != Sort::Card {
            let arguments = vec![seat_name(player), self.text(details.key).into(), self.text(details.animation).into()];
            let name = if details.is_mute { "mutedSkill" } else { "skill" };
            self.trace().note(|| Note::Cue { name: name.into(), arguments });
        }
    }

    /// Only the skill's player learns of it, since the reason may lie in that player's hand or role.
    #[cold]
    pub(super) fn note_skip(&mut self, player: Player, skill: DefId, reason: Skip, condition: Option<Location>) {
        if reason == Skip::Refused || self.owns(player, skill) {
            let definition = self.title_of(skill, Some(player));
            let location = condition.or_else(|| self.rules.skill(skill).location.clone());
            self.trace().note_skip(definition, location, reason);
            self.trace().conceal(player.bit(), || None);
        }
    }

    #[inline]
    pub(super) fn note_figure(&mut self, stage: DamageStage, damage: Damage, last: &mut Option<f64>) {
        if self.step.trace.is_on() {
            let amount = if self.get(damage.prevented()) { 0 } else { self.get(damage.amount()) };
            self.trace().note_figure(stage, amount.into(), last);
        }
    }
}

fn seat_name(player: Option<Player>) -> String {
    player.map_or("nobody".into(), |player| player.seat().to_string())
}
