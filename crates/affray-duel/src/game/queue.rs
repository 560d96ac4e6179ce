//! Runs handlers, and puts the events that they raise in order.

use affray_core::effects::count_use;
use affray_core::{Flow, Stop, Usage, fail};
use affray_gts::Host;
use smallvec::SmallVec;

use super::{Data, Event, EventId, Frame, Game, Hit, Slot, Via};
use crate::element::Aura;
use crate::rules::Effect;
use crate::state::{Character, Next, SEATS, Zone, other};
use crate::{symbol, topic};

/// How deep handlers may set each other off.
const MAX_DEPTH: u32 = 100;
/// The work that a handler or an event counts as, which bounds those of a step.
const EVENT_WORK: usize = 20;

/// The order in which a handler's events are heard.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Other,
    HandCard,
    Damage,
    Lethal,
}

impl<'r> Game<'r, '_> {
    /// Raises an event, which is heard once the handler that is running has ended.
    #[inline(always)]
    pub(super) fn emit(&mut self, event: Event) -> Flow<EventId> {
        self.heap().spend(EVENT_WORK)?;
        let id = self.record(event);
        self.step.scratch.pending.push(id);
        Ok(id)
    }

    /// Raises damage. All of a handler's damage to one target is heard as one event, in the place of the first.
    pub(super) fn emit_damage(&mut self, event: Event, hit: &Hit) -> Flow<EventId> {
        let (id, unsettled) = (self.emit(event)?, self.frame.unsettled as usize);
        let scratch = &mut self.step.scratch;
        scratch.heap.spend(scratch.pending.len() - unsettled)?;
        for earlier in unsettled..scratch.pending.len() - 1 {
            let first = &scratch.events[scratch.pending[earlier].0 as usize];
            if first.topics.meets(topic::DAMAGE) && first.subject.entity == event.subject.entity {
                let mut merged = Event { topics: first.topics | event.topics, ..*first };
                if let Data::Hit(sum) = &mut merged.data {
                    sum.amount.increase(hit.value());
                    sum.from_reaction = sum.from_reaction.or(hit.from_reaction);
                    (sum.is_lethal, sum.is_logged) = (sum.is_lethal || hit.is_lethal, false);
                }
                scratch.pending.pop();
                self.step.scratch.pending[earlier] = self.record(merged);
                break;
            }
        }
        Ok(id)
    }

    /// Says in a fault what was running.
    #[cold]
    #[inline(never)]
    pub(super) fn blame(&self, stop: Stop, via: Via) -> Stop {
        stop.at(|| self.rules.program.locate(self.source(via).span)).within(|| self.rules.definition(via.def).label())
    }

    #[inline(always)]
    fn nested(&mut self, via: Via, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH {
            fail(format!("handlers set each other off more than {MAX_DEPTH} deep, so they may never end"))
        } else {
            if self.step.trace.is_on() {
                self.note_run(via);
            }
            self.heap().spend(EVENT_WORK).and_then(|()| work(self))
        };
        result.map_err(|stop| self.blame(stop, via))?;
        self.step.trace.close();
        self.depth -= 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn apply_effects(&mut self, effects: &'r [Effect], usages: &[Usage]) -> Flow {
        for effect in effects {
            if !self.apply_effect(effect)? {
                break;
            }
        }
        count_use(self, self.me(), usages)
    }

    /// Runs something in the middle of the present handler, whose events its own then join.
    #[inline]
    pub(super) fn inline(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let outer = self.frame;
        self.frame = Frame { is_inline: true, unsettled: outer.unsettled, ..frame };
        self.nested(frame.via, work)?;
        self.frame = outer;
        Ok(())
    }

    /// Runs a skill, a card or a handler, then all that it sets off.
    pub(super) fn perform(&mut self, frame: Frame, effects: &'r [Effect], usages: &[Usage]) -> Flow {
        self.nested(frame.via, |game| {
            let first = game.step.scratch.pending.len();
            let outer = std::mem::replace(&mut game.frame, Frame { unsettled: first as u32, ..frame });
            game.apply_effects(effects, usages)?;
            game.settle()?;
            let has_defeated = std::mem::replace(&mut game.frame, outer).has_defeated;
            if game.board().next == Next::Nothing {
                return Err(Stop::over());
            }
            if let (Slot::Skill(index), Some(character)) = (frame.via.slot, Character::of(frame.via.caller)) {
                game.finish_skill(character, frame.via.def, index);
            }
            game.hear_pending(first)?;
            if has_defeated { game.replace_defeated() } else { Ok(()) }
        })
    }

    /// Does something outside any handler, then lets its events be heard as they came.
    #[inline]
    pub(super) fn and_hear<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let first = self.step.scratch.pending.len();
        let result = work(self)?;
        self.hear_pending(first).map(|()| result)
    }

    #[inline]
    fn hear_pending(&mut self, first: usize) -> Flow {
        if self.step.scratch.pending.len() > first { self.hear_each(first) } else { Ok(()) }
    }

    fn hear_each(&mut self, first: usize) -> Flow {
        for index in first..self.step.scratch.pending.len() {
            let id = self.step.scratch.pending[index];
            let event = self.event(id);
            let topics = event.topics;
            if let Data::Request(request, by) = event.data {
                self.grant(request, event.who, by)?;
            } else {
                self.offer(id, topics, false)?;
            }
        }
        self.step.scratch.pending.truncate(first);
        Ok(())
    }

    /// Puts the events so far in order, and lets lethal damage take effect. Later damage is not merged with theirs.
    #[inline]
    pub fn settle(&mut self) -> Flow {
        let scratch = &self.step.scratch;
        let unsettled = &scratch.pending[self.frame.unsettled as usize..];
        if self.frame.is_inline || unsettled.is_empty() {
            return Ok(());
        }
        let needs_care = |id: &EventId| self.event(*id).topics.meets(topic::DEFEAT | topic::HAND_CARD);
        if unsettled.iter().any(needs_care)
            || !unsettled.is_sorted_by_key(|&id| self.event(id).topics.meets(topic::DAMAGE))
        {
            self.reorder()?;
        }
        self.frame.unsettled = self.step.scratch.pending.len() as u32;
        Ok(())
    }

    #[inline(never)]
    fn reorder(&mut self) -> Flow {
        let first = self.frame.unsettled as usize;
        let mut ranked: SmallVec<[(Rank, usize, Option<EventId>); 8]> = SmallVec::new();
        let mut has_lost = [false; 2];
        // Keeping a character alive raises more events, which join this list.
        for index in first.. {
            let Some(&id) = self.step.scratch.pending.get(index) else { break };
            let Event { topics, who, subject, data, .. } = *self.event(id);
            let mut replacement = None;
            let rank = match data {
                Data::Hit(_) if topics.meets(topic::DEFEAT) => {
                    replacement = self.try_to_save(id)?;
                    if let (None, Some(character)) = (replacement, subject.place.character()) {
                        has_lost[character.seat.index()] |= self.defeat(character);
                    }
                    if replacement.is_some() { Rank::Damage } else { Rank::Lethal }
                }
                Data::Hit(_) if topics.meets(topic::DAMAGE) => Rank::Damage,
                Data::HandCard { overflowed, .. } => {
                    let place = self.place(subject.entity);
                    if !overflowed && (place.seat, place.zone) != (who, Zone::Hand) {
                        continue;
                    }
                    Rank::HandCard
                }
                _ => Rank::Other,
            };
            ranked.push((rank, index, replacement));
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        let pending = &mut self.step.scratch.pending;
        let ordered: SmallVec<[_; 8]> =
            ranked.iter().map(|&(_, index, saved)| saved.unwrap_or(pending[index])).collect();
        pending.truncate(first);
        pending.extend_from_slice(&ordered);
        if let Some(loser) = SEATS.into_iter().find(|seat| has_lost[seat.index()]) {
            let board = self.world().board_mut();
            board.next = Next::Nothing;
            board.winner = if has_lost == [true; 2] { board.winner } else { Some(other(loser)) };
        }
        Ok(())
    }

    /// Runs `beforeDefeated`, and gives the harmless form of the damage if that kept its target alive.
    fn try_to_save(&mut self, lethal: EventId) -> Flow<Option<EventId>> {
        let id = self.record(Event { topics: topic::DAMAGE, ..*self.event(lethal) });
        if let Data::Hit(hit) = &mut self.event_mut(id).data {
            hit.is_logged = false;
        }
        self.modify(id, topic::BEFORE_DEFEAT)?;
        Ok(self.event(id).hit().is_some_and(|hit| hit.is_averted).then_some(id))
    }

    /// Says whether that wiped the character's side out.
    fn defeat(&mut self, character: Character) -> bool {
        self.frame.has_defeated = true;
        if !self.stats(character).is_alive {
            return false;
        }
        self.note(character.entity(), |_| "is defeated".into());
        let special_energy = self.definition_of(character.entity()).details.special_energy;
        let stats = self.stats_mut(character);
        (stats.is_alive, stats.aura) = (false, Aura::NONE);
        match special_energy.filter(|&name| name != symbol::ENERGY) {
            Some(name) => self.world().set(character.entity(), name, 0.0),
            None => stats.energy = 0,
        }
        self.side_mut(character.seat).has_defeated = true;
        self.move_skill_log(character, None);
        self.side(character.seat).stats.iter().all(|stats| !stats.is_alive)
    }

    /// Asks for a new active character wherever the old one is defeated. Both choose before either switches.
    #[cold]
    fn replace_defeated(&mut self) -> Flow {
        let were_replacing = SEATS.map(|seat| self.side(seat).is_replacing_defeated);
        let needs = SEATS.map(|seat| self.board().active(seat).is_some_and(|active| !self.stats(active).is_alive));
        let mut chosen = [None; 2];
        for seat in SEATS.into_iter().filter(|seat| needs[seat.index()]) {
            self.side_mut(seat).is_replacing_defeated = true;
            chosen[seat.index()] = Some(self.choose_active(seat)?);
        }
        let turn = self.board().turn;
        for character in [turn, other(turn)].into_iter().filter_map(|seat| chosen[seat.index()]) {
            self.and_hear(|game| game.switch_active(character, None, None))?;
        }
        SEATS.into_iter().for_each(|seat| self.side_mut(seat).is_replacing_defeated = were_replacing[seat.index()]);
        Ok(())
    }
}
