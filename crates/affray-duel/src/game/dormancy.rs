//! Extensions watch every battle, but few battles have a card that reads one. So while a policy plays a battle out,
//! an extension whose callbacks are [timeless](crate::words::timeless) is *dormant*: its events go to a history, and it
//! hears them all if it is ever needed.

use affray_core::effects::Listener;
use affray_core::{DefId, Flow, Topics};
use affray_gts::{Host, Value};

use super::listeners::{Raised, via};
use super::{EventId, Frame, Game};
use crate::Duel;
use crate::rules::Effect;
use crate::state::{Scope, Zone, walk};
use crate::words::class;

/// Every extension wakes when the history is this long, which bounds its memory and the work of catching up.
const MAX_HISTORY: u16 = 2000;

/// Which extensions are dormant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dormancy {
    /// A [bit](extension_bit) for each.
    extensions: u64,
    /// The topics that they hear.
    missed: Topics,
    /// The topics that no other extension hears.
    unwatched: Topics,
    /// The length of the history.
    events: u16,
}

/// An extension's place in a set, by its position among all. Those that have none are never dormant.
pub(crate) fn extension_bit(position: usize) -> u64 {
    1u64.checked_shl(position as u32).unwrap_or(0)
}

impl Dormancy {
    fn new(rules: &Duel, extensions: u64, events: u16) -> Self {
        let (mut missed, mut watched) = (Topics::NONE, Topics::NONE);
        for (position, def) in rules.extensions.iter().enumerate() {
            let topics = if extensions & extension_bit(position) == 0 { &mut watched } else { &mut missed };
            *topics |= rules.hears[def.index()];
        }
        Self { extensions, missed, unwatched: Topics(missed.0 & !watched.0), events }
    }
}

impl Game<'_, '_> {
    /// Whether an extension that is not dormant hears one of these topics.
    #[inline]
    pub(super) fn is_watched(&self, topics: Topics) -> bool {
        self.rules.extensions_hear.meets(Topics(topics.0 & !self.board().dormancy.unwatched.0))
    }

    /// Keeps an event for the dormant extensions that hear it. None hears anything before there is an active character.
    #[inline]
    pub(super) fn remember(&mut self, id: EventId, topics: Topics) -> Flow {
        let board = self.board();
        if board.dormancy.missed.meets(topics) && board.side(board.turn).active.is_some() {
            self.add_to_history(id)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn add_to_history(&mut self, id: EventId) -> Flow {
        let (count, scratch) = (&mut self.step.world.board_mut().dormancy.events, &mut self.step.scratch);
        scratch.history.truncate((*count).into());
        scratch.history.push(scratch.events[id.0 as usize]);
        *count += 1;
        if *count >= MAX_HISTORY { self.wake_extensions(u64::MAX) } else { Ok(()) }
    }

    /// Offers an event to the extensions.
    pub(super) fn tell_extensions(&mut self, raised: Raised, topics: Topics) -> Flow {
        let Some(active) = self.board().active(self.board().turn) else { return Ok(()) };
        let (rules, dormant) = (self.rules, self.board().dormancy.extensions);
        self.remember(raised.id, topics)?;
        for (position, &def) in rules.extensions.iter().enumerate() {
            if dormant & extension_bit(position) == 0 && rules.hears[def.index()].meets(topics) {
                self.hear(Listener { entity: active.entity(), def }, raised, topics)?;
            }
        }
        Ok(())
    }

    /// Makes the extensions dormant that nothing in the battle tests. None must be dormant yet.
    pub fn lull_extensions(&mut self) {
        let (rules, mut dormant) = (self.rules, self.rules.timeless_extensions);
        for zones in [Zone::ON_STAGE, Zone::OFF_STAGE].into_iter().filter(|_| rules.timeless_extensions != 0) {
            walk(
                self.state(),
                Scope { zones, ..Scope::ALL },
                |_| true,
                |entity| {
                    dormant &= !rules.extensions_tested(self.field().def(entity), zones == Zone::ON_STAGE);
                },
            );
        }
        self.world().board_mut().dormancy = Dormancy::new(rules, dormant, 0);
    }

    /// Wakes every extension, after a step has failed. One that fails too stays as far as it got.
    pub fn rouse_extensions(&mut self) {
        let has_missed = self.board().dormancy.events > 0;
        for position in (0..self.rules.extensions.len()).filter(|_| has_missed) {
            self.heap().reset();
            let _ = self.wake_extensions(extension_bit(position));
        }
        self.world().board_mut().dormancy = Dormancy::default();
    }

    /// Brings these extensions up to date. From then on they hear events as those happen.
    #[inline]
    pub(super) fn wake_extensions(&mut self, wanted: u64) -> Flow {
        if self.board().dormancy.extensions & wanted == 0 { Ok(()) } else { self.wake_dormant(wanted) }
    }

    #[cold]
    fn wake_dormant(&mut self, wanted: u64) -> Flow {
        let (rules, Dormancy { extensions: dormant, events, .. }) = (self.rules, self.board().dormancy);
        self.world().board_mut().dormancy = Dormancy::new(rules, dormant & !wanted, events);
        let positions = (0..rules.extensions.len()).filter(|&position| dormant & wanted & extension_bit(position) != 0);
        positions.into_iter().try_for_each(|position| self.catch_up(rules.extensions[position]))
    }

    fn catch_up(&mut self, extension: DefId) -> Flow {
        let (outer, rules) = (self.frame, self.rules);
        for index in 0..self.board().dormancy.events.into() {
            if !self.step.scratch.history[index].topics.meets(rules.hears[extension.index()]) {
                continue;
            }
            let event = self.step.scratch.history[index];
            let id = self.record(event);
            for trigger in rules.definition(extension).triggers.iter().filter(|each| each.topics.meets(event.topics)) {
                let [Effect::Mutate(change)] = *trigger.hook.effects else { unreachable!("extensions only mutate") };
                let (via, event) = (via(outer.via.caller, &trigger.hook), self.event_value(id));
                self.frame = Frame { via, event, is_past: true, ..Frame::default() };
                self.change_extension(change, [event, Value::object(class::STATE, 0)])
                    .map_err(|stop| self.blame(stop, via))?;
            }
            self.step.scratch.events.pop();
        }
        self.frame = outer;
        Ok(())
    }
}
