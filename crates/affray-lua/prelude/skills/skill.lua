-- What every skill has, and trigger skills.
--
-- The methods here are for packages to call. The rules never call a default: they have their own, and are told only
-- of the methods that a skill overrides.

local native, shared = ...

Skill = class("Skill")

for tag in ([[NotFrequent Frequent Lord Compulsory Limited Wake Switch Quest Permanent MainPlace DeputyPlace Hidden
  AttachedKingdom Charge Family Combo Rhyme Force Spirited Ambition GrowUp Contract]]):gmatch("%a+") do
  Skill[tag] = tag
end

--- The classes whose methods are defaults.
shared.default_classes = { [Skill] = true }

function shared.skill_class(name, super)
  local kind = super:subclass(name)
  shared.default_classes[kind] = true
  return kind
end

--- The method that a skill has in place of a default, if it has one.
function shared.overridden(skill, method)
  local own, kind = rawget(skill, method), skill.class
  while own == nil and not shared.default_classes[kind] do
    own, kind = kind.__declaredMethods[method], kind.super
  end
  return own
end

--- A name from its last `__` on.
function shared.true_name(name) return name:match("^.*__(.*)$") or name end

--- Many fields hold either a value or a function that gives it.
function shared.evaluate(field, ...)
  if type(field) == "function" then return field(...) end
  return field
end

local no_package = { name = "standard", extensionName = "standard" }

function shared.name_skill(skill, name)
  skill.name, skill.trueName, skill.visible = name, shared.true_name(name), name:sub(1, 1) ~= "#"
end

function Skill:initialize(name, frequency)
  shared.name_skill(self, name)
  self.frequency, self.package, self.related_skills = frequency or Skill.NotFrequent, no_package, {}
  self.anim_type, self.mute, self.is_delay_effect = "", false, false
end

function Skill:__tostring() return ("<Skill %s>"):format(self.name) end

function Skill:addRelatedSkill(skill)
  table.insert(self.related_skills, skill)
  Fk.related_skills[self.name] = self.related_skills
end

function Skill:getSkeleton() return self.skeleton end
function Skill:getTimes(player) return shared.evaluate(self.times, self, player) or -1 end
function Skill:getDynamicDescription() end
function Skill:isEffectable(player) return native.is_skill_in_force(self, player) end
function Skill:isEquipmentSkill() return type((self.skeleton or self).attached_equip) == "string" end

function Skill:isPlayerSkill(player, with_mode_skills)
  local is_a_modes = self.skeleton and self.skeleton.mode_skill and not with_mode_skills
  local is_lent = self.name:sub(-1) == "&" or self.name == "recast"
  return not (self.cardSkill or is_a_modes or is_lent or self:isEquipmentSkill(player))
end

--- The tags of a skill that was made without a skeleton.
function shared.implied_tags(skill)
  local tags = { skill.frequency }
  if skill.lordSkill then tags[#tags + 1] = Skill.Lord end
  if skill.switchSkillName then tags[#tags + 1] = Skill.Switch end
  if skill.attachedKingdom and skill.attachedKingdom[1] then tags[#tags + 1] = Skill.AttachedKingdom end
  return tags
end

--- Unless `widely` is false, an awakening is compulsory and limited too.
function Skill:hasTag(tag, widely)
  local tags = self.skeleton and self.skeleton.tags or shared.implied_tags(self)
  local awakening_counts = widely ~= false and (tag == Skill.Compulsory or tag == Skill.Limited)
  for _, own in ipairs(tags) do
    if own == tag or awakening_counts and own == Skill.Wake then return true end
  end
  return false
end

UsableSkill = shared.skill_class("UsableSkill", Skill)

function UsableSkill:initialize(name, frequency)
  Skill.initialize(self, name, frequency)
  self.max_use_time = {}
end

function UsableSkill:getMaxUseTime(player, scope, card, to)
  scope = scope or Player.HistoryTurn
  if card and self.cardSkill then return native.card_use_limit(self, player, scope, card, to) end
  return shared.evaluate(self.max_use_time[scope], self, player)
end

function UsableSkill:withinTimesLimit(player, scope, card, card_name, to)
  scope = scope or Player.HistoryTurn
  if to and to.dead then return false end
  if self.max_use_time[scope] == nil then return true end
  if self.cardSkill then
    card = card or Fk:cloneCard(card_name or self.name:gsub("_skill$", ""), nil)
    return native.is_card_within_times(self, player, scope, card, to)
  end
  local limit = self:getMaxUseTime(player, scope)
  return limit == nil or player:usedEffectTimes(self.name, scope) < limit
end

TriggerSkill = shared.skill_class("TriggerSkill", UsableSkill)

function TriggerSkill:initialize(name, frequency)
  UsableSkill.initialize(self, name, frequency)
  self.global, self.priority = false, 1
end

function TriggerSkill:canRefresh() return false end
function TriggerSkill:refresh() end
function TriggerSkill:triggerableTimes() return 1 end
function TriggerSkill:trigger(event, target, player, data) return self:doCost(event, target, player, data) end
function TriggerSkill:doCost(event, target, player, data) return native.pay_and_use(self, event, target, player, data) end
function TriggerSkill:use() end
function TriggerSkill:canWake() return true end

function TriggerSkill:triggerable(_, target, player)
  return target == player and (self.global or player:hasSkill(self))
end

function TriggerSkill:cost(_, _, player)
  if self.is_delay_effect or self:hasTag(Skill.Compulsory) then return true end
  return player.room:askToSkillInvoke(player, { skill_name = self.name })
end

function TriggerSkill:enableToWake(event, target, player, data)
  local excused = player:getMark(MarkEnum.StraightToWake)
  return type(excused) == "table" and table.contains(excused, self.name) or self:canWake(event, target, player, data)
end
