//! Who has which skill, which listeners the room lists because of it, and the use of a skill.
//!
//! A listener is listed once its skill has arrived in the room, for as long as somebody satisfies its guard. So a
//! guarded listener whose skill nobody has costs nothing, global or not.

use affray_core::{DefId, Flow, Note};
use affray_gts::Value;
use smallvec::SmallVec;

use super::{Counted, Game};
use crate::data::{
    Damage, List, NIL, Player, ROOM, Record, RuleMark, SkillEffect, SkillUse, Stored, Use, as_skill, skill_value,
};
use crate::rules::Listener;
use crate::{Callback, EventKind, Sort, Subtype, Topic, symbol};

impl<'r> Game<'r> {
    #[inline]
    pub(super) fn listed(&self, topic: Topic) -> Value {
        self.word(self.rules.first_topic + topic.index())
    }

    #[inline]
    pub(super) fn listeners_of(&self, topic: Topic) -> impl Iterator<Item = (u32, &'r Listener)> {
        let listeners = &self.rules.listeners;
        self.items(self.listed(topic)).iter().map(|index| (index.bits() as u32, &listeners[index.bits() as usize]))
    }

    /// The list may change from one call to the next.
    #[inline]
    pub(super) fn listener_at(&self, topic: Topic, position: usize) -> Option<(u32, &'r Listener)> {
        let index = self.items(self.listed(topic)).get(position)?.bits();
        Some((index as u32, &self.rules.listeners[index as usize]))
    }

    /// A skill's *standing* is its owners' seats in the low byte, and above them its number in the order of arrival.
    #[inline]
    fn standing(&self, skill: DefId) -> u64 {
        self.word(self.rules.first_standing + skill.index()).bits()
    }

    /// The seats that have a skill, in force or not, the dead included.
    #[inline]
    pub fn owners(&self, skill: DefId) -> u8 {
        self.standing(skill) as u8
    }

    /// Whether a skill has come into the room, though nobody may have it now.
    pub fn has_arrived(&self, skill: DefId) -> bool {
        self.standing(skill) >> 8 != 0
    }

    fn set_owners(&mut self, skill: DefId, owners: u8) -> Flow {
        let (old, mut arrival) = (self.standing(skill), self.standing(skill) >> 8);
        if arrival == 0 {
            self.board_mut().last_arrival += 1;
            arrival = self.board().last_arrival.into();
        }
        let (rules, standing) = (self.rules, arrival << 8 | u64::from(owners));
        self.write(rules.first_standing + skill.index(), Value::from_bits(standing));
        if old >> 8 == 0 || (old as u8 == 0) != (owners == 0) {
            rules.affected[skill.index()].iter().try_for_each(|&index| self.relist(index))?;
        }
        Ok(())
    }

    fn relist(&mut self, index: u32) -> Flow {
        let (rules, entry) = (self.rules, Value::from_bits(index.into()));
        let rank = |game: &Self, index: u32| (game.standing(rules.listeners[index as usize].skill) >> 8, index);
        let Listener { topic, guard, .. } = rules.listeners[index as usize];
        let is_wanted = rank(self, index).0 != 0 && guard.owner_of.is_none_or(|skill| self.owners(skill) != 0);
        let (address, listed) = (rules.first_topic + topic.index(), self.listed(topic));
        let found =
            self.items(listed).binary_search_by_key(&rank(self, index), |other| rank(self, other.bits() as u32));
        match (found, List::of(listed)) {
            (Err(_), None) if is_wanted => {
                let list = self.list([entry]);
                self.write(address, list.into());
            }
            (Err(position), Some(list)) if is_wanted => self.insert(list, position, entry)?,
            (Ok(_), Some(list)) if !is_wanted && self.items(list).len() == 1 => self.write(address, NIL),
            (Ok(position), Some(list)) if !is_wanted => _ = self.remove(list, position),
            _ => {}
        }
        Ok(())
    }

    /// Brings a skill and its related ones into the room, though nobody may have them.
    pub fn add_room_skill(&mut self, skill: DefId) -> Flow {
        self.family(skill).try_for_each(|each| self.set_owners(each, self.owners(each)))
    }

    fn family(&self, skill: DefId) -> impl Iterator<Item = DefId> + use<'r> {
        self.rules.skill(skill).related.iter().copied().chain([skill])
    }

    /// The skills that a player has gained, without their related ones.
    pub fn skills_of(&self, player: Player) -> SmallVec<[DefId; 8]> {
        self.items_in(player.skills()).iter().copied().filter_map(as_skill).collect()
    }

    /// Whether a player has a skill, in force or not, dead or alive.
    #[inline]
    pub fn owns(&self, player: Player, skill: DefId) -> bool {
        self.owners(self.rules.skill(skill).parent.unwrap_or(skill)) & player.bit() != 0
    }

    /// Whether a living player has a skill in force.
    #[inline]
    pub fn has_skill(&mut self, player: Player, skill: DefId) -> Flow<bool> {
        let skill = self.rules.skill(skill).parent.unwrap_or(skill);
        Ok(self.owners(skill) & player.bit() != 0 && !self.get(player.dead()) && self.is_in_force(player, skill)?)
    }

    /// Whether nothing voids a skill for a player.
    pub fn is_in_force(&mut self, player: Player, id: DefId) -> Flow<bool> {
        let skill = self.rules.skill(id);
        if skill.is_permanent || matches!(skill.sort, Sort::Card | Sort::Status) {
            return Ok(true);
        }
        let catalog = self.rules.catalog();
        let kind = || Some(catalog.kinds[catalog.find_kind(skill.equipment?)?].subtype);
        let is_armor = self.rules.host.is_some() && kind() == Some(Subtype::ARMOR);
        let is_voided = self.rule_marks(player.mark()).any(|(mark, value)| match mark {
            RuleMark::VoidsSkills => self.lookup(value, skill.key) != NIL,
            RuleMark::VoidsOptionalSkills => {
                !skill.is_compulsory && skill.equipment.is_none() && !self.text(skill.key).ends_with('&')
            }
            RuleMark::VoidsArmor => i32::read(value) > 0 && kind() == Some(Subtype::ARMOR),
            _ => false,
        });
        if is_voided || is_armor && self.is_armor_ignored(player) {
            return Ok(false);
        }
        // What voids skills may itself ask who has which.
        if !self.is_heard(Topic::Invalidity) || std::mem::replace(&mut self.is_testing_validity, true) {
            return Ok(true);
        }
        let is_voided = self.any_modifier(Topic::Invalidity, &[player.into(), skill_value(id)], &[]);
        self.is_testing_validity = false;
        Ok(!is_voided?)
    }

    /// Whether a mark lets whoever is acting on a player ignore that player's armour.
    fn is_armor_ignored(&self, player: Player) -> bool {
        let actor = self.lineage(self.event).find_map(|event| {
            let data = self.get(event.data());
            let is_cards = |effect: &SkillEffect| {
                as_skill(self.get(effect.skill())).is_some_and(|skill| self.rules.skill(skill).sort == Sort::Card)
            };
            match self.get(event.kind()) {
                EventKind::SKILL_EFFECT => {
                    SkillEffect::of(data).filter(|effect| !is_cards(effect)).map(|effect| self.get(effect.who()))
                }
                EventKind::DAMAGE => Damage::of(data)
                    .map(|damage| self.get(damage.from()).filter(|_| self.get(damage.to()) == Some(player))),
                EventKind::USE_CARD => Use::of(data).map(|usage| {
                    self.get(usage.from()).filter(|_| self.items_in(usage.targets()).contains(&player.into()))
                }),
                _ => None,
            }
        });
        let names = |owner: Player, wanted: RuleMark, named: Player| {
            let id = self.get(named.id().raw());
            self.rule_marks(owner.mark()).any(|(mark, ids)| mark == wanted && self.items(ids).contains(&id))
        };
        actor.flatten().is_some_and(|actor| {
            names(actor, RuleMark::IgnoresArmorOf, player) || names(player, RuleMark::ArmorIgnoredBy, actor)
        })
    }

    /// Gives a player a skill, or takes it, and tells nobody. Says whether that changed anything.
    pub fn set_skill(&mut self, player: Player, skill: DefId, is_gained: bool) -> Flow<bool> {
        if (self.owners(skill) & player.bit() != 0) == is_gained {
            return Ok(false);
        }
        let (rules, skills) = (self.rules, self.list_in(player.skills()));
        if !is_gained {
            self.remove_item(skills, skill_value(skill));
        } else if rules.skill(skill).sort != Sort::Status {
            self.push(skills, skill_value(skill))?;
        }
        for each in self.family(skill) {
            if is_gained {
                self.create_entity(player, each, &[]);
                self.set_owners(each, self.owners(each) | player.bit())?;
            } else if each == skill
                || !self.skills_of(player).into_iter().any(|kept| self.family(kept).any(|other| other == each))
            {
                self.drop_entity(player, each);
                self.set_owners(each, self.owners(each) & !player.bit())?;
            }
        }
        Ok(true)
    }

    /// Has a player gain (true) and lose (false) skills. With `is_silent` no timing is raised.
    pub fn change_skills(&mut self, player: Player, changes: &[(DefId, bool)], is_silent: bool) -> Flow {
        let mut made = SmallVec::<[(DefId, bool); 4]>::new();
        for &(skill, is_gained) in changes {
            if self.set_skill(player, skill, is_gained)? {
                made.push((skill, is_gained));
            }
        }
        self.filter_hands()?;
        for (skill, is_gained) in made {
            let (timing, callback) = match is_gained {
                true => (Topic::EventAcquireSkill, Callback::OnAcquire),
                false => (Topic::EventLoseSkill, Callback::OnLose),
            };
            if !is_silent {
                self.announce_skill_change(timing, player, skill)?;
            }
            let is_start = is_gained && is_silent && self.board().round == 0;
            self.call_back(skill, callback, &[player.into(), is_start.into()])?;
        }
        Ok(())
    }

    pub(super) fn announce_skill_change(&mut self, timing: Topic, player: Player, skill: DefId) -> Flow {
        let change: SkillEffect = self.create();
        self.set(change.who(), player);
        self.set(change.skill(), skill_value(skill));
        self.raise(timing, player, change).map(drop)
    }

    /// The map in which a skill keeps what is no one player's, such as the pick of its interaction.
    pub fn skill_state(&mut self, skill: DefId) -> Flow<List> {
        let all = self.list_in(ROOM.skill_states());
        if let Some(state) = List::of(self.lookup(all, skill_value(skill))) {
            return Ok(state);
        }
        let state = self.create();
        self.assign(all, skill_value(skill), state).map(|()| state)
    }

    /// Announces and counts a skill, and runs its effect as an event. Says what that said.
    pub fn use_skill(
        &mut self,
        player: impl Into<Option<Player>>,
        skill: DefId,
        usage: impl Into<Option<SkillUse>>,
        effect: impl FnOnce(&mut Self) -> Flow<bool>,
    ) -> Flow<bool> {
        let (player, data) = (player.into(), self.create::<SkillEffect>());
        self.set(data.who(), player);
        self.set(data.skill(), skill_value(skill));
        self.set(data.usage(), usage.into());
        if self.trace().is_on() {
            self.announce_use(player, skill);
        }
        let main = |game: &mut Self, _| {
            if let Some(player) = player.filter(|_| game.rules.skill(skill).sort != Sort::Card) {
                let cost_data = game.get(data.usage()).map_or(NIL, |usage| game.get(usage.cost_data()));
                game.count_skill(player, skill, cost_data)?;
            }
            game.raise(Topic::SkillEffect, player, data)?;
            let result = !game.get(data.prevented()) && effect(game)?;
            game.raise(Topic::AfterSkillEffect, player, data).map(|_| result)
        };
        let result = self.perform(EventKind::SKILL_EFFECT, data, main, |_, _| Ok(()));
        self.trace().close();
        result
    }

    fn count_skill(&mut self, player: Player, skill: DefId, cost_data: Value) -> Flow {
        let skill = self.rules.skill(skill);
        if let Some(branch) = self.lookup(cost_data, symbol::HISTORY_BRANCH).as_text() {
            let whole = skill.parent.map_or(skill.key, |parent| self.rules.skill(parent).key);
            let name = self.intern(&format!("{}/{}", self.text(whole), self.text(branch)))?;
            self.add_count(player, Counted::Skill(name), 1)?;
        }
        if let Some(switch) = skill.switch.filter(|_| self.lookup(cost_data, symbol::NO_SWITCH) != true.into()) {
            let was_off = i32::read(self.lookup(self.get(player.mark()), switch)) < 1;
            self.set_mark(player, switch, i32::from(was_off).into())?;
        }
        skill.counts_as.iter().try_for_each(|&name| self.add_count(player, Counted::Skill(name), 1))
    }

    #[cold]
    fn announce_use(&mut self, player: Option<Player>, skill: DefId) {
        let definition = self.rules.definition(skill);
        let (details, seat) = (&definition.details, player.map_or("nobody".into(), |player| player.seat().to_string()));
        let title = format!("{} of {seat}", definition.name);
        self.trace().open(|| match details.location.clone() {
            Some(location) => Note::Ran { definition: title, location },
            None => Note::Effect(title),
        });
        if details.sort != Sort::Card {
            let arguments = vec![seat, self.text(details.key).into(), self.text(details.animation).into()];
            let name = if details.is_mute { "mutedSkill" } else { "skill" };
            self.trace().note(|| Note::Cue { name: name.into(), arguments });
        }
    }
}
