-- `room.status_skills`: the passive skills in the room by class, for packages that work a limit out themselves.

local native, shared = ...

local joins = { FixedAttackRange = math.max, FixedHandLimit = math.max }

local function add(total, number) return total + number end
local function first(answer, other) return answer or other end

--- One object answers for all the embedded skills, whichever class they would be of.
local function embedded_of(kind)
  local skill = kind.class:new("#embedded_" .. kind.key)
  for _, row in ipairs(kind.rows) do
    local topic, default = row[3] and not row.unsupported and native.timing(row[3]), row[4]
    local join = default == 0 and add or joins[row[3]] or first
    skill[row[2]] = topic and function(_, ...)
      local answers = native.embedded_answers(topic, ...)
      return table.reduce(table.slice(answers, 2), answers[1] or default, function(all, one) return join(all, one) end)
    end or nil
  end
  return skill
end

local all_by_class = {}
for _, kind in ipairs(shared.modifier_kinds) do all_by_class[kind.class] = { embedded_of(kind) } end

table.insert(shared.after_load, function()
  for _, name in ipairs(shared.skill_names) do
    local skills = all_by_class[Fk.skills[name].class]
    if skills then table.insert(skills, Fk.skills[name]) end
  end
end)

native.members("Room").status_skills = shared.constant(setmetatable({}, {
  __index = function(_, class)
    return all_by_class[class] and table.filter(all_by_class[class], function(skill, position)
      return position == 1 or native.is_in_room(nil, skill)
    end)
  end,
}))
