-- Describes the listeners of trigger skills and passive skills.

local native, shared = ...

local overridden = shared.overridden

--- A method as a code. The rules need not call what always gives the same.
function shared.code_of(method)
  if method == Util.TrueFunc then return true end
  if method == Util.FalseFunc or method == Util.DummyFunc then return false end
  return method
end

local code_of = shared.code_of

function shared.timing_name(timing) return type(timing) == "string" and timing or timing.topic_name end

--- What a condition is proved to need: whether the player is the target, and the name of a skill of the player's.
local function proved(skill, condition, player, target, is_addend)
  if type(condition) ~= "function" then return false end
  while shared.guards_like[condition] do condition = shared.guards_like[condition] end
  local is_target, owned = native.guard_of(condition, player, target, is_addend)
  if owned == true then owned = skill end
  return is_target or false, type(owned) == "table" and owned.name or owned or nil
end

local function listener_with(skill, timing, role, condition)
  local listener = { topic = shared.timing_name(timing), role = role }
  if condition ~= true then listener.condition = condition end
  listener.is_target, listener.owner = proved(skill, condition, 4, 3)
  return listener
end

--- Counts the branch that a skill's spec names. One that its cost names is counted by the rules.
local function with_branch(use)
  return function(self, event, target, player, data)
    local cost = event:getCostData(self)
    if type(cost) ~= "table" or not cost.history_branch then
      local branch = shared.evaluate(self.history_branch, self, player, { cost_data = cost, trigger_event = event })
      if branch then player:addSkillBranchUseHistory(self.skeleton.name, branch) end
    end
    return use(self, event, target, player, data)
  end
end

local function use_listener(skill, timing, condition)
  local listener = listener_with(skill, timing, "Use", condition)
  if condition == nil then listener.is_target, listener.owner = true, not skill.global and skill.name or nil end
  listener.priority = skill.priority_table and skill.priority_table[timing] or skill.priority
  listener.times, listener.offer = overridden(skill, "triggerableTimes"), code_of(overridden(skill, "trigger"))
  listener.cost, listener.effect = code_of(overridden(skill, "cost")), code_of(overridden(skill, "use"))
  if listener.cost == nil and (skill.is_delay_effect or skill:hasTag(Skill.Compulsory)) then listener.cost = true end
  if skill.history_branch then listener.effect = with_branch(skill.use) end
  return listener
end

local function trigger_listeners(skill, listeners)
  local can_refresh, refresh = code_of(overridden(skill, "canRefresh")), code_of(overridden(skill, "refresh"))
  for _, timing in ipairs(can_refresh and refresh and (skill.refresh_events or { skill.event }) or {}) do
    local listener = listener_with(skill, timing, skill.late_refresh and "LateRefresh" or "Refresh", can_refresh)
    listener.effect = refresh
    table.insert(listeners, listener)
  end
  local condition, timings = code_of(overridden(skill, "triggerable")), skill.events or { skill.event }
  if condition == false or #timings == 0 then
    -- It is never offered, but `doCost` must still find its cost and its effect.
    condition, timings = false, (overridden(skill, "cost") or overridden(skill, "use")) and { "Never" } or {}
  end
  for _, timing in ipairs(timings) do table.insert(listeners, use_listener(skill, timing, condition)) end
end

local function filtered(self, player, card, is_judgement)
  local made = self:cardFilter(card, player, is_judgement) and self:viewAs(player, card)
  if made and made ~= card then made.skillName = self.skeleton.name end
  return made
end

function shared.unsupported(key)
  return function(self) error(("`%s` has a `%s`, which is not supported"):format(self.name, key), 0) end
end

local function modifier_listener(skill, row, answer)
  local listener = { topic = row[3], role = "Use", effect = row.unsupported and shared.unsupported(row[1]) or answer }
  listener.owner = select(2, proved(skill, answer, 2, nil, row[4] == 0))
  if row.pair and not listener.owner then
    listener.owner = select(2, proved(skill, answer, 3, nil, row[4] == 0))
    listener.is_of_second = listener.owner ~= nil
  end
  return listener
end

function shared.listeners_of(skill)
  local listeners = {}
  if skill:isInstanceOf(TriggerSkill) then trigger_listeners(skill, listeners) end
  for _, kind in ipairs(skill:isInstanceOf(StatusSkill) and shared.modifier_kinds or {}) do
    for _, row in ipairs(skill:isInstanceOf(kind.class) and kind.rows or {}) do
      local answer = row[3] and code_of(overridden(skill, row[2]))
      if answer then table.insert(listeners, modifier_listener(skill, row, answer)) end
    end
  end
  local filter = skill:isInstanceOf(FilterSkill) and code_of(overridden(skill, "cardFilter"))
  if filter then
    local owner = select(2, proved(skill, filter, 3))
    table.insert(listeners, { topic = "Filter", role = "Use", owner = owner, effect = filtered })
  end
  return listeners
end
