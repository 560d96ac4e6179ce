-- `fk.CreateSkill`: a skill as its author writes it, from which one skill object is made for each effect.

local native, shared = ...

local evaluate = shared.evaluate
local TIMING_RANK, BUTTON_RANK = 3, 5

SkillSkeleton = class("SkillSkeleton")

local function as_list(value) return type(value) == "string" and { value } or value or {} end

function SkillSkeleton:initialize(spec)
  if type(spec) ~= "table" or type(spec.name) ~= "string" then error("a skill needs a `name`", 4) end
  shared.name_skill(self, spec.name)
  for field in ("attached_equip attached_skill_name mode_skill max_branches_use_time mute anim_type"):gmatch("%S+") do
    self[field] = spec[field]
  end
  for field in ("tags attached_kingdom derived_piles related_skills add_skills extra"):gmatch("%S+") do
    self[field] = as_list(spec[field])
  end
  self.dynamicName, self.dynamicDesc = spec.dynamic_name, spec.dynamic_desc
  self.effects, self.effect_names, self.effect_spec_list, self.aux_spec_list = {}, {}, {}, {}
  self.max_use_time = shared.read_limits(spec)
  if table.contains(self.tags, Skill.Limited) or table.contains(self.tags, Skill.Wake) then
    self.max_use_time[Player.HistoryGame] = spec.max_game_use_time or 1
  end
end

function fk.CreateSkill(spec)
  local skeleton = SkillSkeleton:new(spec)
  return skeleton
end

local function rank_of(key) return type(key) == "string" and Fk.skill_keys[key][2] or TIMING_RANK end

function SkillSkeleton:addEffect(key, spec, attributes)
  if key == nil or type(key) == "string" and not Fk.skill_keys[key] then
    error(("`%s` has an effect of an unknown kind or timing (%s)"):format(self.name, key), 2)
  end
  if type(spec) ~= "table" then error(("an effect of `%s` needs a table of callbacks"):format(self.name), 2) end
  local specs = self.effect_spec_list
  local main_rank = specs[1] and rank_of(specs[1][1]) or 0
  if main_rank == BUTTON_RANK and rank_of(key) == BUTTON_RANK then
    error(("`%s` can have only one active, view-as or card effect"):format(self.name), 2)
  end
  table.insert(specs, rank_of(key) > main_rank and 1 or #specs + 1, { key, attributes or {}, spec })
  return self
end

function SkillSkeleton:addAuxActiveSkill(name, spec, attributes)
  table.insert(self.aux_spec_list, { name, attributes or {}, spec })
  return self
end

function SkillSkeleton:addAI() return self end

function SkillSkeleton:addTest(case)
  shared.add_test(self.name, case)
  return self
end

function SkillSkeleton:addAcquireEffect(effect)
  self.on_acquire = function(...) effect(self, ...) end
  return self
end

function SkillSkeleton:addLoseEffect(effect)
  self.on_lose = function(...) effect(self, ...) end
  return self
end

local function make_effect(skeleton, index, key, attributes, spec)
  local make = type(key) == "string" and Fk.skill_keys[key][1] or shared.new_trigger_effect
  local effect = make(skeleton, skeleton, index, key, attributes, spec)
  effect.skeleton = skeleton
  return effect
end

--- Gives the main effect, which takes the skill's name and has the others as its related skills.
function SkillSkeleton:createSkill()
  for index, entry in ipairs(self.effect_spec_list) do
    local effect, main = make_effect(self, index, table.unpack(entry)), self.effects[1]
    self.effects[index] = effect
    self.effect_names[index] = main and effect.name or ("#%s_main_skill"):format(self.name)
    table.insertTableIfNeed(self.derived_piles, as_list(effect.derived_piles))
    if main then
      effect.main_skill = not effect.is_delay_effect and main or nil
      main:addRelatedSkill(effect)
    else
      shared.name_skill(effect, self.name)
    end
  end
  local skill = self.effects[1] or Skill:new(self.name, self.tags[1])
  skill.skeleton = self
  return skill
end

function SkillSkeleton:createAuxSkills()
  return table.map(self.aux_spec_list, function(entry, index)
    local skill = make_effect(self, index, "active", entry[2], entry[3])
    shared.name_skill(skill, entry[1])
    return skill
  end)
end

--- Gives a skill that was made without a skeleton one that says the same, so that all skills can be treated alike.
function shared.imply_skeleton(skill)
  skill.skeleton = SkillSkeleton:new {
    name = skill.name, tags = shared.implied_tags(skill), attached_kingdom = skill.attachedKingdom,
    attached_equip = skill.attached_equip, attached_skill_name = skill.attached_skill_name,
    derived_piles = skill.derived_piles,
  }
  skill.skeleton.effects[1] = skill
  if skill.onAcquire then skill.skeleton.on_acquire = function(...) skill:onAcquire(...) end end
  if skill.onLose then skill.skeleton.on_lose = function(...) skill:onLose(...) end end
end

--- Everyone has the attached skill for as long as another player has this one.
local function share_attached_skill(skeleton, room)
  local name = skeleton.attached_skill_name
  if not name then return end
  local owners = table.filter(room.alive_players, function(player) return player:hasSkill(skeleton.name, true) end)
  for _, player in ipairs(table.simpleClone(room.alive_players)) do
    local is_lent = #owners > 1 or #owners == 1 and owners[1] ~= player
    room:handleAddLoseSkills(player, is_lent and name or "-" .. name, nil, false, true)
  end
end

function SkillSkeleton:onAcquire(player, is_start)
  share_attached_skill(self, player.room)
  for _, name in ipairs(self.add_skills) do player.room:addSkill(name) end
  if self.on_acquire then self.on_acquire(player, is_start) end
end

function SkillSkeleton:onLose(player, is_death)
  share_attached_skill(self, player.room)
  local ids = {}
  for _, pile in ipairs(self.derived_piles) do table.insertTable(ids, player:getPile(pile)) end
  if #ids > 0 then player.room:moveCardTo(ids, Card.DiscardPile, nil, fk.ReasonPutIntoDiscardPile) end
  if self.on_lose then self.on_lose(player, is_death) end
end

function SkillSkeleton:getDynamicName(...) return evaluate(self.dynamicName, self, ...) end
function SkillSkeleton:getDynamicDescription(...) return evaluate(self.dynamicDesc, self, ...) end

function SkillSkeleton:getMaxUseTime(player, scope)
  return evaluate(self.max_use_time[scope or Player.HistoryTurn], self, player)
end

function SkillSkeleton:getRemainUseTime(player, scope)
  local limit = self:getMaxUseTime(player, scope)
  return limit and math.max(limit - player:usedSkillTimes(self.name, scope), 0)
end

function SkillSkeleton:withinTimesLimit(player, scope)
  return self:getRemainUseTime(player, scope) ~= 0 and self:withinBranchTimesLimit(player, nil, scope)
end

local function branch_limits(skeleton, player) return evaluate(skeleton.max_branches_use_time, skeleton, player) or {} end

function SkillSkeleton:getBranchMaxUseTime(player, branch, scope)
  return (branch_limits(self, player)[branch] or {})[scope or Player.HistoryTurn]
end

--- With no `branch`: whether any of those that have a limit in this scope has a use left, if any has one.
function SkillSkeleton:withinBranchTimesLimit(player, branch, scope)
  scope = scope or Player.HistoryTurn
  local is_bound = false
  for name, limits in pairs(branch_limits(self, player)) do
    if (branch or name) == name and limits[scope] then
      if player:usedSkillTimes(self.name, scope, name) < limits[scope] then return true end
      is_bound = true
    end
  end
  return not is_bound
end
