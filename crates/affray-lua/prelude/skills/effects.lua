-- How a spec becomes a skill object: which keys are fields, which are methods, and the conditions that wrap them.

local native, shared = ...

--- For a wrapper, the function that must hold for it to hold. What is proved of that one is true of both.
shared.guards_like = {}

-- By class, the keys that are copied as they are, and those that set a method.
local readings = {
  { Skill, "mute no_indicate anim_type audio_index relate_to_place global times derived_piles is_delay_effect",
    { dynamic_desc = "getDynamicDescription" } },
  { UsableSkill, "main_skill history_branch", {} },
  { TriggerSkill, "priority late_refresh", {
    can_trigger = "triggerable", trigger_times = "triggerableTimes", on_trigger = "trigger", on_cost = "cost",
    on_use = "use", can_refresh = "canRefresh", on_refresh = "refresh", can_wake = "canWake",
  } },
  { ButtonSkill, [[card_num min_card_num max_card_num target_num min_target_num max_target_num expand_pile
    handly_pile prompt feasible click_count include_equip]], {
    card_filter = "cardFilter", target_filter = "targetFilter", fix_targets = "fixTargets", on_cost = "onCost",
    on_use = "onUse", card_tip = "cardTip", target_tip = "targetTip",
  } },
  { ActiveSkill, "distance_limit", {
    can_use = "canUse", mod_target_filter = "modTargetFilter", on_action = "onAction", on_effect = "onEffect",
    about_to_effect = "aboutToEffect", on_nullified = "onNullified", offset_func = "preEffect",
  } },
  { ViewAsSkill, "pattern filter_pattern sub_cards mute_card", {
    view_as = "viewAs", enabled_at_play = "enabledAtPlay", enabled_at_response = "enabledAtResponse",
    enabled_at_nullification = "enabledAtNullification", before_use = "beforeUse", after_use = "afterUse",
  } },
}

for _, kind in ipairs(shared.modifier_kinds) do
  local methods = {}
  for _, row in ipairs(kind.rows) do methods[row[1]] = row[2] end
  table.insert(readings, { kind.class, "", methods })
end

local targets_by_class = {}

--- Where each key of a spec goes, in a skill of this class.
local function targets_of(skill)
  local targets = targets_by_class[skill.class]
  if targets then return targets end
  targets = {}
  for _, reading in ipairs(readings) do
    if skill:isInstanceOf(reading[1]) then
      for field in reading[2]:gmatch("%S+") do targets[field] = field end
      for key, method in pairs(reading[3]) do targets[key] = method end
    end
  end
  targets_by_class[skill.class] = targets
  return targets
end

function shared.read_limits(spec)
  return { spec.max_phase_use_time, spec.max_turn_use_time, spec.max_round_use_time, spec.max_game_use_time }
end

function shared.read_spec(skill, spec)
  local targets = targets_of(skill)
  for key, value in pairs(spec) do
    if targets[key] then skill[targets[key]] = value end
  end
  if skill.max_use_time then skill.max_use_time = shared.read_limits(spec) end
  if spec.interaction then skill.interaction = shared.make_interaction(skill, spec.interaction) end
  if spec.filter_pattern then
    function skill:filterPattern(...) return shared.evaluate(self.filter_pattern, self, ...) end
  end
  return skill
end

for _, name in ipairs { "Common", "Usable", "Button", "Status" } do fk["read" .. name .. "SpecToSkill"] = shared.read_spec end

local function is_within_limits(holder, player)
  for scope = Player.HistoryPhase, Player.HistoryGame do
    if not holder:withinTimesLimit(player, scope) then return false end
  end
  return true
end

--- Has a condition also keep to the limits that `attributes` ask for. `position` is the player's among its arguments.
local function enforce_limits(skill, method, position, skeleton, attributes)
  local of_effect, of_skill = attributes.check_effect_limit, attributes.check_skill_limit
  if not (of_effect or of_skill) then return end
  local condition = skill[method]
  skill[method] = function(self, ...)
    local player = select(position, ...)
    return (not of_effect or is_within_limits(self, player)) and (not of_skill or is_within_limits(skeleton, player))
      and condition(self, ...)
  end
  shared.guards_like[skill[method]] = condition
end

local function new_effect(kind, suffix, skeleton, index, spec)
  local skill = kind:new(("#%s_%d_%s"):format(skeleton.name, index, suffix), skeleton.tags[1])
  return shared.read_spec(skill, spec)
end

function shared.new_trigger_effect(_, skeleton, index, timing, attributes, spec)
  local skill = new_effect(TriggerSkill, "trig", skeleton, index, spec)
  skill.event, skill.is_delay_effect = timing, attributes.is_delay_effect or skill.is_delay_effect
  local condition = spec.can_trigger
  if condition and table.contains(skeleton.tags, Skill.Wake) then
    function skill:triggerable(...) return condition(self, ...) and self:enableToWake(...) end
    shared.guards_like[skill.triggerable] = condition
  end
  if condition then
    enforce_limits(skill, "triggerable", 3, skeleton, attributes)
  elseif spec.can_refresh and not (spec.on_trigger or spec.on_cost or spec.on_use or spec.can_wake) then
    skill.triggerable = Util.FalseFunc
  end
  return skill
end

--- Adds a kind of effect. The one of the highest rank is its skill's main effect; a timing's rank is 3.
local function add_kind(key, rank, kind, suffix, conditions)
  Fk:addSkillType(key, function(_, skeleton, index, _, attributes, spec)
    local skill = new_effect(kind, suffix, skeleton, index, spec)
    for _, method in ipairs(conditions) do enforce_limits(skill, method, 1, skeleton, attributes) end
    return skill
  end, rank)
end

add_kind("active", 5, ActiveSkill, "active", { "canUse" })
add_kind("viewas", 5, ViewAsSkill, "active", { "enabledAtPlay", "enabledAtResponse" })
add_kind("cardskill", 5, CardSkill, "cardskill", {})
for _, kind in ipairs(shared.modifier_kinds) do add_kind(kind.key, 1, kind.class, kind.key, {}) end
