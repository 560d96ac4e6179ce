//! What skills, cards and handlers do: content's code, and what attributes stand for.

use affray_core::effects::{absorb, dispose, upkeep};
use affray_core::{Flow, Seat};
use affray_gts::{Value, run};
use smallvec::SmallVec;

use super::{Creation, Data, Entities, Event, Game};
use crate::dice::Die;
use crate::rules::{Effect, known};
use crate::state::{Character, Place, Scope, Zone, walk};
use crate::words::class;
use crate::{symbol, topic};

impl<'r> Game<'r, '_> {
    /// Says whether the effects after this one follow.
    #[inline]
    pub(super) fn apply_effect(&mut self, effect: &'r Effect) -> Flow<bool> {
        match effect {
            Effect::Code(function) => run(self, *function).map(|_| true),
            Effect::Support => self.play_support(),
            _ => self.apply_implied(effect).map(|()| true),
        }
    }

    #[inline(never)]
    fn apply_implied(&mut self, effect: &'r Effect) -> Flow {
        let me = self.me();
        match effect {
            Effect::Code(_) | Effect::Support => unreachable!("`apply_effect` runs these"),
            Effect::Mutate(change) => {
                self.frame.is_past = true;
                self.change_extension(*change, [self.frame.event, Value::object(class::STATE, 0)])
            }
            Effect::Dispose => self.dispose(me, symbol::OTHER),
            Effect::Leave(reason) => self.leave(me, *reason),
            Effect::Equip => {
                self.targeted()?.into_iter().try_for_each(|target| self.equip(Err(me), target, &Creation::default()))
            }
            Effect::StartAdventure => {
                self.emit(Event::about(class::ENTITY_EVENT, topic::ADVENTURE, self.subject(me), Data::Plain)).map(drop)
            }
            Effect::SatiateTarget => self.targeted()?.into_iter().take(1).try_for_each(|target| self.satiate(target)),
            Effect::SatiateAll => self.unsatiated().into_iter().try_for_each(|character| self.satiate(character)),
            Effect::Upkeep(variables) => upkeep(self, me, variables),
            Effect::Shield => {
                let id = self.event_id(self.frame.event)?;
                let taken = absorb(self, me, self.event(id).hit().map_or(0.0, |hit| hit.value()))?;
                if let Data::Hit(hit) = &mut self.event_mut(id).data {
                    hit.amount.decrease(taken);
                }
                Ok(())
            }
            Effect::Conflict { ids, anywhere } => self.displace(ids, *anywhere),
            Effect::Prepared { skill, next, repeats } => {
                if let Some((id, options)) = *next {
                    self.give_status(id, self.master(me)?, &self.creation(options)?)?;
                }
                self.request_skill(*skill, true)?;
                if *repeats { Ok(()) } else { self.dispose(me, symbol::OTHER) }
            }
            Effect::Blessing(elements) => self.bless(*elements),
            Effect::HintSwirled | Effect::HintDamaged => {
                let Some(hit) = self.event(self.event_id(self.frame.event)?).hit() else { return Ok(()) };
                let swirled = hit.reaction().and_then(|reaction| reaction.swirled());
                let icon = swirled.filter(|_| matches!(effect, Effect::HintSwirled)).unwrap_or(hit.kind);
                self.set_variable(me, symbol::HINT_ICON, (icon as u8).into())
            }
            Effect::LeaveWithNightsoul => {
                let left = self.blessing(self.master(me)?).and_then(|status| self.variable(status, symbol::NIGHTSOUL));
                if left.is_some_and(|left| left <= 0.0) { dispose(self, me) } else { Ok(()) }
            }
            Effect::EndNightsoul => {
                let master = self.event(self.event_id(self.frame.event)?).subject.place.character();
                let status =
                    master.filter(|&master| self.stats(master).is_alive).and_then(|master| self.blessing(master));
                status.map_or(Ok(()), |status| dispose(self, status))
            }
        }
    }

    fn targeted(&self) -> Flow<SmallVec<[Character; 4]>> {
        self.frame.targets.iter().map(|target| self.as_character(target)).collect()
    }

    /// A side's living characters, from the active one.
    #[inline]
    pub(super) fn living(&self, seat: Seat) -> impl Iterator<Item = Character> {
        self.board().team_from_active(seat).into_iter().filter(|&character| self.stats(character).is_alive)
    }

    #[inline]
    pub(super) fn is_satiated(&self, character: Character) -> bool {
        self.with_id(character.entity(), known::SATIATED).is_some()
    }

    fn unsatiated(&self) -> SmallVec<[Character; 4]> {
        self.living(self.my_seat()).filter(|&each| !self.is_satiated(each)).collect()
    }

    fn satiate(&mut self, character: Character) -> Flow {
        self.give_status(known::SATIATED, character, &Creation::default())
    }

    #[inline(never)]
    fn play_support(&mut self) -> Flow<bool> {
        if let Some(replaced) = self.frame.targets.iter().next() {
            self.leave(replaced, symbol::TARGET_OF_SUPPORT_PLAYED)?;
        }
        let is_placed = self.move_on_stage(self.me(), Place::zone(self.my_seat(), Zone::Supports))?.is_some();
        if !is_placed {
            self.leave(self.me(), symbol::OVERFLOW)?;
        }
        Ok(is_placed)
    }

    /// The running entity's side's entities in these zones that pass a test of their id.
    fn mine(&self, zones: u8, wanted: impl Fn(u32) -> bool) -> Entities {
        let mut found = Entities::new();
        walk(
            self.state(),
            Scope { seats: 1 << self.my_seat().0, zones },
            |_| true,
            |entity| {
                found.extend(
                    (Character::of(entity).is_none() && wanted(self.definition_of(entity).id)).then_some(entity),
                );
            },
        );
        found
    }

    fn displace(&mut self, ids: &[u32], anywhere: bool) -> Flow {
        let (me, own_id) = (self.me(), self.rules.definition(self.frame.via.def).id);
        let place = self.place(me);
        for rival in self.mine(place.zone.bit(), |id| id == own_id || ids.contains(&id)) {
            if rival != me && (anywhere || place.zone != Zone::Characters || self.place(rival).holder == place.holder) {
                dispose(self, rival)?;
            }
        }
        Ok(())
    }

    fn bless(&mut self, elements: [Die; 2]) -> Flow {
        let (me, seat) = (self.me(), self.my_seat());
        if self.place(me).zone == Zone::Pile {
            self.take_into_hand(me, seat, symbol::DRAW)?;
        }
        if self.place(me).zone == Zone::Hand {
            let (def, own_id) = (self.field().def(me), self.definition_of(me).id);
            self.mine(Zone::OFF_STAGE, |id| id == own_id).into_iter().try_for_each(|copy| self.discard(copy))?;
            self.create(def, Place::zone(seat, Zone::Supports), &Creation::default())?;
            elements.into_iter().for_each(|element| self.convert_dice(seat, element, 2));
        }
        Ok(())
    }
}
