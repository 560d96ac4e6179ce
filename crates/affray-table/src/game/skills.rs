//! Who has which skill, whether it is in force, and the use of a skill.

use affray_core::{DefId, Flow};
use affray_gts::Value;
use smallvec::SmallVec;

use super::{Counted, Game};
use crate::data::{
    Damage, List, NIL, Player, ROOM, Record, RuleMark, SkillEffect, SkillUse, Stored, Use, as_skill, make, skill_value,
};
use crate::{Callback, EventKind, Sort, Subtype, Topic, symbol};

impl<'r> Game<'r> {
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
    #[inline]
    pub fn is_in_force(&mut self, player: Player, skill: DefId) -> Flow<bool> {
        let voiding = [RuleMark::VoidsSkills, RuleMark::VoidsOptionalSkills, RuleMark::VoidsArmor];
        let may_be_void = voiding.into_iter().any(|mark| self.may_be_set(mark)) || self.is_heard(Topic::Invalidity);
        if may_be_void { self.escapes_voiding(player, skill) } else { Ok(true) }
    }

    fn escapes_voiding(&mut self, player: Player, id: DefId) -> Flow<bool> {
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
        let change = make!(self, SkillEffect { who: player, skill: skill_value(skill) });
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
        let player = player.into();
        let data = make!(self, SkillEffect { who: player, skill: skill_value(skill), usage: usage.into() });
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
}
