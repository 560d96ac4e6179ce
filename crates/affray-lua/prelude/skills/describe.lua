-- What the rules are told of a skill object. It is plain data, in which a code is a function, a boolean or a number.

local native, shared = ...

-- These are rules written as skills, which the rules here carry out themselves.
local done_natively = {
  max_cards_skill = true, uncompulsory_invalidity = true, armor_invalidity = true, reveal_prohibited = true,
  ["#card_destruct_skill"] = true,
}

local function on_acquire(self, player, is_start) self.skeleton:onAcquire(player, is_start) end
local function on_lose(self, player, is_death) self.skeleton:onLose(player, is_death) end

local function describe_ownership(skeleton, callbacks)
  local is_shared = skeleton.attached_skill_name
  if is_shared or skeleton.on_acquire or skeleton.add_skills[1] then callbacks.OnAcquire = on_acquire end
  if is_shared or skeleton.on_lose or skeleton.derived_piles[1] then callbacks.OnLose = on_lose end
end

--- A use counts for its effect and, unless that is a delayed one, for the whole skill.
local function counts_as(skill, skeleton)
  if skill.is_legacy then return { (skill.main_skill or skill).name } end
  if skill.is_delay_effect then return { skill.name } end
  return { skill.name, skill.name == skeleton.name and ("#%s_main_skill"):format(skill.name) or skeleton.name }
end

local SIGNS_OF_ORIGIN = { "use", "onUse", "onEffect", "viewAs", "trigger", "refresh", "triggerable" }

local function origin(skill, listeners)
  for _, method in ipairs(SIGNS_OF_ORIGIN) do
    local code = shared.code_of(shared.overridden(skill, method))
    if type(code) == "function" then return native.source_of(shared.guards_like[code] or code) end
  end
  local answer = listeners[1] and listeners[1].effect
  if type(answer) == "function" then return native.source_of(answer) end
end

function shared.describe_skill(skill)
  local skeleton = skill.skeleton
  local is_main, is_switch = skill.name == skeleton.name, skill:hasTag(Skill.Switch) and not skill.is_delay_effect
  local description = {
    key = skill.name,
    name = shared.display_name(skill.name, (skill.main_skill or skeleton).name),
    text = shared.display_text(skill.name),
    parent = not is_main and skeleton.name or nil,
    related = table.map(skill.related_skills, function(related) return related.name end),
    counts_as = counts_as(skill, skeleton),
    switch = is_switch and MarkEnum.SwithSkillPreName .. (skill.switchSkillName or skeleton.name) or nil,
    equipment = skeleton.attached_equip,
    animation = skill.anim_type,
    kingdoms = skill:hasTag(Skill.AttachedKingdom) and skeleton.attached_kingdom or nil,
    is_mute = skill.mute,
    is_global = skill.global,
    is_legacy = skill.is_legacy,
    is_compulsory = skill:hasTag(Skill.Compulsory) or skeleton.mode_skill,
    is_permanent = skill:hasTag(Skill.Permanent),
    is_lords = skill:hasTag(Skill.Lord),
    listeners = done_natively[skeleton.name] and {} or shared.listeners_of(skill),
    callbacks = {},
  }
  description.path, description.line = origin(skill, description.listeners)
  shared.describe_picks(skill, description)
  if is_main then describe_ownership(skeleton, description.callbacks) end
  if skill.amend_description then skill:amend_description(description) end
  return description
end
