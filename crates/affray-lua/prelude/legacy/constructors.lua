-- `fk.CreateTriggerSkill` and its siblings. Each makes one of today's skill objects, marked as following the legacy
-- API; `triggers.lua` and `picks.lua` see to the differences.

local native, shared = ...
local legacy = shared.legacy

local FIELDS = {
  attached_equip = "attached_equip", attached_skill_name = "attached_skill_name", switch_skill_name = "switchSkillName",
  on_acquire = "onAcquire", on_lose = "onLose",
}

--- The files that have made a legacy skill.
local sources = {}

function legacy.has_skills() return next(sources) ~= nil end

function shared.is_legacy_package(name)
  for path in pairs(sources) do
    if ("/" .. path):find("/" .. name .. "/", 1, true) then return true end
  end
  return false
end

local function note_source(spec)
  for _, value in pairs(spec) do
    if type(value) == "function" then sources[native.source_of(value) or ""] = true end
  end
end

--- A name that ends in `$` is that of a lord's skill.
local function new_skill(kind, spec, frequency)
  if type(spec) ~= "table" or type(spec.name) ~= "string" then error("a skill needs a `name`", 0) end
  local name, lord_signs = spec.name:gsub("%$$", "")
  local skill = shared.read_spec(kind:new(name, frequency), spec)
  skill.is_legacy, skill.lordSkill, skill.attachedKingdom = true, lord_signs > 0, {}
  for key, field in pairs(FIELDS) do skill[field] = spec[key] end
  note_source(spec)
  return skill
end

function Skill:addAttachedKingdom(kingdom) table.insertIfNeed(self.attachedKingdom, kingdom) end
function Skill:isSwitchSkill() return self:hasTag(Skill.Switch) end

for name, kind in pairs { Trigger = TriggerSkill, Active = ActiveSkill, ViewAs = ViewAsSkill } do
  local adapt = kind == TriggerSkill and legacy.adapt_trigger or legacy.adapt_picks
  fk["Create" .. name .. "Skill"] = function(spec)
    local skill = new_skill(kind, spec, type(spec) == "table" and spec.frequency or nil)
    adapt(skill, spec)
    return skill
  end
end

for _, kind in ipairs(shared.modifier_kinds) do
  fk["Create" .. kind.class.name] = function(spec) return new_skill(kind.class, spec) end
end

function fk.CreateFilterSkill(spec)
  local skill, view_as = new_skill(FilterSkill, spec), spec.view_as
  function skill:viewAs(player, card)
    if native.class_of(player) == "Card" then return view_as(self, player, card) end
    return view_as(self, card, player)
  end
  return skill
end

for name in ("BasicCard TrickCard DelayedTrickCard Weapon Armor DefensiveRide OffensiveRide Treasure"):gmatch("%S+") do
  local kind = _G[name]
  fk["Create" .. name] = function(spec) return shared.new_card(kind, spec) end
end

--- Legacy code reads these from any skill, where today's have only tags and a skeleton.
local function spell_out_tags(skill)
  skill.lordSkill = skill:hasTag(Skill.Lord)
  skill.attached_equip, skill.attachedKingdom = skill.skeleton.attached_equip, skill.skeleton.attached_kingdom
  for _, frequency in ipairs { Skill.Compulsory, Skill.Limited, Skill.Wake, Skill.Quest } do
    if skill:hasTag(frequency, false) then skill.frequency = frequency end
  end
end

-- The rules have their codes by then, so they never pay for what is added here.
local describe = shared.describe
function shared.describe()
  local description = describe()
  for _, name in ipairs(legacy.has_skills() and shared.skill_names or {}) do
    local skill = Fk.skills[name]
    if not skill.is_legacy then spell_out_tags(skill) end
    if skill:isInstanceOf(ButtonSkill) then legacy.accept_both_signatures(skill) end
  end
  return description
end
