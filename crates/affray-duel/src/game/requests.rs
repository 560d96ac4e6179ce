//! What handlers ask for. No handler waits for a player: it queues a request, which is granted among its events.

use affray_core::effects::can_fire;
use affray_core::{DefId, EntityId, Flow, Seat, Topics, fail};
use affray_gts::Value;

use super::listeners::{Raised, via};
use super::{Aim, Creation, Data, Event, Frame, Game, Request, Selection, Via};
use crate::choice::{Action, ActionKind, TargetList};
use crate::rules::{Sort, Space};
use crate::state::{Place, Zone};
use crate::words::class;
use crate::{symbol, topic};

/// How many definitions a player can be offered.
const MAX_SELECTION: usize = 10_000;

impl Game<'_, '_> {
    pub fn request(&mut self, request: Request) -> Flow {
        let by = self.keep(self.frame.via);
        self.emit(Event::new(class::EVENT, Topics::NONE, self.my_seat(), Data::Request(request, by))).map(drop)
    }

    /// Requests the skill with an id, or else the normal attack of the character who is active now.
    pub fn request_skill(&mut self, id: Option<u32>, is_prepared: bool) -> Flow {
        let active = self.board().active(self.my_seat()).filter(|&active| self.stats(active).is_alive);
        let mut skills = active.iter().flat_map(|active| &self.definition_of(active.entity()).details.skills);
        let id = id.or_else(|| {
            skills.find(|skill| skill.source.kind == Some(symbol::NORMAL)).map(|skill| skill.source.id as u32)
        });
        id.map_or(Ok(()), |id| self.request(Request::UseSkill { id, is_prepared }))
    }

    pub fn emit_custom(&mut self, name: Value, argument: Value, is_inline: bool) -> Flow {
        let event =
            Event::about(class::CUSTOM, topic::CUSTOM, self.subject(self.me()), Data::Custom { name, argument });
        if is_inline {
            let id = self.record(event);
            self.modify(id, topic::CUSTOM)
        } else {
            self.emit(event).map(drop)
        }
    }

    #[inline(never)]
    pub(super) fn grant(&mut self, request: Request, seat: Seat, by: u32) -> Flow {
        match request {
            Request::Reroll(times) => {
                for _ in 0..times {
                    if !self.reroll(seat)? {
                        break;
                    }
                }
                Ok(())
            }
            Request::Mulligan => {
                self.and_hear(|game| game.mulligan(seat).and_then(|count| game.emit_exchanged(seat, count)))
            }
            Request::Select(ids, selection) => {
                let ids = self.memory().slots(ids).iter().map(|id| id.get()).collect::<Flow<Vec<u32>>>()?;
                self.select(seat, &ids, selection, by)
            }
            Request::UseSkill { id, is_prepared } => {
                let found = self.usable_skills(seat).find(|&(_, _, skill)| skill.source.id == f64::from(id));
                match found.filter(|_| self.can_use_skills(self.active(seat))) {
                    Some((user, index, _)) => {
                        let via = Via { is_prepared, requested_by: by, ..self.skill_via(seat, user, index) };
                        self.use_skill(via, TargetList::default())
                    }
                    None => Ok(()),
                }
            }
            Request::PlayCard(card, _) if self.place(card).zone != Zone::Hand => Ok(()),
            Request::PlayCard(card, aim) => match self.aim(card, aim, by)? {
                Some((action, via)) => self.play_card(seat, action, action.cost, via),
                None => Ok(()),
            },
            Request::Adventure => self.adventure(seat, by),
            Request::EndPhase(entity, def) => self.trigger_end_phase(entity, def, by),
        }
    }

    fn select(&mut self, seat: Seat, ids: &[u32], selection: Selection, by: u32) -> Flow {
        match ids.len() {
            0 => return Ok(()),
            1..=MAX_SELECTION => {}
            _ => return fail(format!("a player can choose among at most {MAX_SELECTION} definitions")),
        }
        let id = self.choose_definition(seat, ids)?;
        match selection {
            Selection::Summon => {
                let def = self.lookup(Space::Entity, id)?;
                if self.rules.definition(def).details.sort != Sort::Summon {
                    return fail(format!("{} is not a summon", self.rules.definition(def).label()));
                }
                self.and_hear(|game| game.create(def, Place::zone(seat, Zone::Summons), &Creation::default()))?;
            }
            Selection::HandCard => self.and_hear(|game| {
                let card = game.spawn_card(id, seat)?;
                game.take_into_hand(card, seat, symbol::CREATE)
            })?,
            Selection::Play(aim) => {
                let card = self.spawn_card(id, seat)?;
                match self.aim(card, aim, by)? {
                    Some((action, via)) => self.resolve_card(via, action.targets)?,
                    None => self.banish(card),
                }
            }
        }
        self.announce_plain(class::PLAYER_EVENT, topic::SELECT, seat)
    }

    /// Finds targets for a card that content plays, if it can be played.
    fn aim(&mut self, card: EntityId, aim: Aim, by: u32) -> Flow<Option<(Action, Via)>> {
        let Some(play) = &self.definition_of(card).details.play else { return Ok(None) };
        let via = Via { requested_by: by, ..self.card_via(card) };
        let action = Action {
            kind: ActionKind::Card(card),
            cost: self.terms(card)?.cost,
            is_fast: play.is_fast,
            targets: TargetList::default(),
        };
        let (mut candidates, mut allowed) = (Vec::new(), Vec::new());
        match aim {
            Aim::These(targets) => candidates.push(Action { targets, ..action }),
            _ => self.list_targets(via, play, action, &mut candidates)?,
        }
        for candidate in candidates {
            allowed.extend(self.is_allowed(via, play, candidate.targets)?.then_some(candidate));
        }
        let chosen = match aim {
            Aim::None => allowed.iter().find(|action| action.targets == TargetList::default()),
            Aim::Random if !allowed.is_empty() => allowed.get(self.draw_below(allowed.len())),
            _ => allowed.first(),
        };
        Ok(chosen.map(|&action| (action, via)))
    }

    fn adventure(&mut self, seat: Seat, by: u32) -> Flow {
        let Some(spot) = self.tagged(Zone::Supports.of(seat), None, symbol::ADVENTURE_SPOT) else {
            let rules = self.rules;
            return self.select(seat, &rules.adventure_spots, Selection::Play(Aim::None), by);
        };
        let explored = self.variable(spot, symbol::EXP).unwrap_or(f64::NAN);
        self.world().set(spot, symbol::EXP, explored + 1.0);
        self.announce(topic::ADVENTURE, |game| {
            Event::about(class::ENTITY_EVENT, topic::ADVENTURE, game.subject(spot), Data::Plain)
        })
    }

    fn trigger_end_phase(&mut self, entity: EntityId, def: DefId, by: u32) -> Flow {
        let id = self.record(Event::new(class::EVENT, topic::END_PHASE, self.board().turn, Data::Plain));
        for trigger in
            self.rules.definition(def).triggers.iter().filter(|trigger| trigger.topics.meets(topic::END_PHASE))
        {
            if can_fire(self, entity, trigger, Raised { id, is_inline: false })? {
                let via = Via { requested_by: by, ..via(entity, &trigger.hook) };
                self.perform(
                    Frame { via, event: self.event_value(id), ..Frame::default() },
                    &trigger.hook.effects,
                    &trigger.usages,
                )?;
            }
        }
        Ok(())
    }
}
