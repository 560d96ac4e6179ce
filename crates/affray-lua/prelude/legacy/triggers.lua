-- Legacy trigger skills. The rules call an author's own functions: the bridge gives them the timing in place of the
-- raising, and only a few timings need their data changed.

local native, shared = ...
local legacy, read, class_of = shared.legacy, native.read, native.class_of

--- What a legacy skill gets as `event`, by topic.
local events = {}
native.anchor(events, "legacy_events")

-- To the legacy API, the end of a turn is one more phase.
local AS_A_PHASE = { EventPhaseChanging = "NotActiveChanging", EventPhaseStart = "NotActiveStart" }

shared.at_end_of_load(function()
  for topic, timing in pairs(shared.timings) do events[topic] = events[topic] or timing end
  for name, twin in pairs(AS_A_PHASE) do events[fk[twin].topic] = fk[name] end
end)

--- Packages make up timings by naming them with any text or number.
local made_up = {}

function legacy.timing_of(event)
  if type(event) == "table" then return event end
  if event ~= nil and not made_up[event] and not native.is_playing() then
    made_up[event] = TriggerEvent:subclass(tostring(event))
    events[made_up[event].topic] = event
  end
  return made_up[event]
end

local function timings_of(listed)
  return table.map(type(listed) == "table" and not listed.topic and listed or { listed }, legacy.timing_of)
end

local function field_of(class, field)
  return function(data) return class_of(data) == class and read(data, field) or data end
end

local skill_of, phase_of = field_of("SkillEffect", "skill"), field_of("Stage", "phase")

local function main_skill_of(data)
  local skill = skill_of(data)
  return skill.main_skill or skill
end

--- The timings whose data is one value in the legacy API.
local data_at = {
  EventAcquireSkill = skill_of, EventLoseSkill = skill_of, SkillEffect = main_skill_of, AfterSkillEffect = main_skill_of,
  EventPhaseSkipping = phase_of, EventPhaseSkipped = phase_of,
}

local sets_answers = {
  TargetSpecifying = true, TargetConfirming = true, TargetSpecified = true, TargetConfirmed = true, PreCardEffect = true,
  BeforeCardEffect = true, CardEffecting = true,
}

local function with_data(code, convert)
  if type(code) ~= "function" then return code end
  return function(self, event, target, player, data) return code(self, event, target, player, convert(data)) end
end

local function counting_answers(code)
  if type(code) ~= "function" then return code end
  return function(self, event, target, player, data)
    local result = code(self, event, target, player, data)
    legacy.count_answers(data)
    return result
  end
end

local function amend_description(_, description)
  for _, listener in ipairs(table.slice(description.listeners)) do
    local topic = listener.topic
    for _, part in ipairs(data_at[topic] and { "condition", "offer", "cost", "effect" } or {}) do
      listener[part] = with_data(listener[part], data_at[topic])
    end
    if sets_answers[topic] then listener.effect = counting_answers(listener.effect) end
    if AS_A_PHASE[topic] then
      local twin = table.simpleClone(listener)
      twin.topic = AS_A_PHASE[topic]
      table.insert(description.listeners, twin)
    end
  end
end

local function do_cost(self, event, target, player, data)
  return native.pay_and_use(self, (legacy.timing_of(event) or fk.NonTrigger).topic, target, player, data)
end

fk.NonTrigger = TriggerEvent:subclass("fk.NonTrigger")

function legacy.adapt_trigger(skill, spec)
  skill.events, skill.refresh_events = timings_of(spec.events), timings_of(spec.refresh_events)
  skill.doCost, skill.amend_description = do_cost, amend_description
  skill.priority, skill.priority_table = spec.attached_equip and 0.1 or 1, {}
  for _, timing in ipairs(skill.events) do
    local priority = spec.priority
    if type(priority) == "table" then priority = priority[events[timing.topic] or timing] end
    skill.priority_table[timing] = priority or skill.priority
  end
  local condition = spec.can_trigger
  if condition and spec.frequency == Skill.Wake then
    function skill:triggerable(...) return condition(self, ...) and self:enableToWake(...) end
    shared.guards_like[skill.triggerable] = condition
  end
end
