//! The arena's words for a trace.

use affray_core::{EntityId, Note, Skip, Span, Topics};

use super::Game;
use crate::content::EVENTS;
use crate::{FighterId, Happening, Outcome, Reaction, Sight};

/// The shortest name that content has for the last of an event's topics.
pub(super) fn event_name(topics: Topics) -> &'static str {
    let last = Topics(1 << topics.0.checked_ilog2().unwrap_or(0));
    EVENTS
        .iter()
        .filter(|event| event.2 == last)
        .map(|event| event.0)
        .min_by_key(|name| name.len())
        .unwrap_or("a custom event")
}

impl Game<'_> {
    #[inline]
    pub(super) fn is_tracing(&self) -> bool {
        self.scratch.trace.is_on()
    }

    fn name_of(&self, fighter: FighterId) -> &str {
        self.state.roster.owner_name(self.state.vitals(fighter).owner)
    }

    fn title_of(&self, entity: EntityId) -> String {
        format!("{} of {}", self.definition_of(entity).label(), self.name_of(self.master(entity)))
    }

    #[cold]
    pub(super) fn note_run(&mut self, entity: EntityId, span: Span) {
        self.scratch.trace.open_run(self.title_of(entity), self.rules.program.locate(span));
    }

    #[cold]
    pub(super) fn note_skip(&mut self, entity: EntityId, span: Span, reason: Skip) {
        self.scratch.trace.note_skip(self.title_of(entity), Some(self.rules.program.locate(span)), reason);
    }

    /// Notes the newest happening.
    #[cold]
    pub(super) fn note_happening(&mut self) {
        if let Some(figure @ (Happening::Hit(_) | Happening::Healed { .. })) = self.scratch.happenings.last() {
            self.scratch.sights.push(Sight::Figure(figure.clone(), self.scratch.trace.entries().len()));
        }
        let status = |id| self.rules.statuses().find(|each| each.id == id).map_or("a status", |each| each.name);
        let text = match self.scratch.happenings.last() {
            Some(Happening::Hit(hit)) => self.describe_hit(hit),
            Some(&Happening::Healed { fighter, amount }) => format!("{} heals {amount}", self.name_of(fighter)),
            Some(&Happening::Revived { fighter }) => format!("{} is revived", self.name_of(fighter)),
            Some(&Happening::StatusAdded { fighter, status: id }) => {
                format!("{} gains {}", self.name_of(fighter), status(id))
            }
            Some(&Happening::StatusRemoved { fighter, status: id }) => {
                format!("{} loses {}", self.name_of(fighter), status(id))
            }
            Some(Happening::Cue { fighter, name }) => {
                let (name, arguments) = (name.to_string(), vec![self.name_of(*fighter).into()]);
                return self.scratch.trace.note(|| Note::Cue { name, arguments });
            }
            _ => return,
        };
        self.scratch.trace.note(|| Note::Effect(text));
    }

    fn describe_hit(&self, hit: &Outcome) -> String {
        let source = hit.source.map_or(String::new(), |source| format!(" from {}", self.name_of(source)));
        let remark = match (hit.defence, hit.reaction) {
            (Some(defence), _) => format!(" ({})", defence.name()),
            (None, Reaction::None) => String::new(),
            (None, reaction) => format!(" ({reaction:?})").to_lowercase(),
        };
        let (target, lost) = (self.name_of(hit.target), hit.applied.health);
        format!("{target} takes {lost} damage{source}, and has {} health{remark}", hit.health)
    }
}
