-- The data of timings and events, as a legacy skill sees it.

local native, shared = ...
local legacy, read, put, class_of = shared.legacy, native.read, native.put, native.class_of
local id_of, id_list, players_of = legacy.id_of, legacy.id_list, legacy.players_of

local function define(class, properties)
  local members = native.members(class, true)
  for key, property in pairs(properties) do members[key] = property end
end

local function plain(field)
  return {
    get = function(data) return read(data, field) end,
    set = function(data, value) put(data, field, value) end,
  }
end

--- A field that holds a player. The rules take an id for one by themselves.
local function id(field)
  return { get = function(data) return id_of(read(data, field)) end, set = plain(field).set }
end

--- A field that holds a list of players. With `is_kept`, it reads as an empty list when there is none.
local function ids(field, is_kept)
  return {
    get = function(data)
      if is_kept and not read(data, field) then put(data, field, {}) end
      return id_list(read(data, field))
    end,
    set = function(data, list) put(data, field, players_of(list)) end,
  }
end

--- What an aim or an effect shares with its use. A delayed trick's effect has none, and so keeps it itself.
local function of_use(property)
  return {
    get = function(data) return property.get(read(data, "use") or data) end,
    set = function(data, value) property.set(read(data, "use") or data, value) end,
  }
end

local target_group = {
  get = function(use)
    local targets = read(use, "tos")
    -- A card that answers another has no targets at all.
    if not targets or #targets == 0 and (read(use, "toCard") or read(use, "card").is_passive) then return nil end
    return legacy.target_group(use)
  end,
  set = function(use, groups)
    local targets, companions = legacy.split_groups(groups or {})
    put(use, "tos", targets)
    put(use, "subTos", companions)
  end,
}

--- An aim holds only what it adds to its use's bonus, but a legacy skill sees the total.
local function total(field)
  local function base(aim) return read(read(aim, "use"), field) end
  return {
    get = function(aim)
      local own, shared_part = read(aim, field), base(aim)
      return (own or shared_part) and (own or 0) + (shared_part or 0)
    end,
    set = function(aim, value) put(aim, field, (value or 0) - (base(aim) or 0)) end,
  }
end

local repeats = {
  get = function(use) return read(use, "additionalEffect") or 0 end,
  set = plain("additionalEffect").set,
}

--- What a legacy skill wrote about how many answers a card takes, or else the same derived from the rules' counts.
local function answers(field, derive)
  return {
    get = function(data)
      local counts = read(data, "fixedResponseTimesList")
      return read(data, field) or counts and derive(counts)
    end,
    set = plain(field).set,
  }
end

local answer_counts = answers("fixedResponseTimes", function(counts)
  local most = 1
  for _, count in pairs(counts) do most = math.max(most, count) end
  return { jink = most, slash = most }
end)

local answerers = answers("fixedAddTimesResponsors", function(counts)
  local listed = {}
  for player in pairs(counts) do listed[#listed + 1] = id_of(player) end
  return listed
end)

--- Tells the rules what a legacy skill has written into an aim or an effect about how many answers it takes.
function legacy.count_answers(data)
  local wanted = read(data, "fixedResponseTimes")
  if not wanted then return end
  local is_slash, counts = read(data, "card").trueName == "slash", read(data, "fixedResponseTimesList") or {}
  local count = type(wanted) == "number" and wanted or wanted[is_slash and "jink" or "slash"]
  local listed = not is_slash and read(data, "fixedAddTimesResponsors") or { read(data, "to") }
  for _, player in ipairs(players_of(listed)) do counts[player] = count end
  put(data, "fixedResponseTimesList", counts)
end

local player_lists = { "nullifiedTargets", "disresponsiveList", "unoffsetableList" }

--- Rewrites, in place, a use that a legacy skill has made as a table.
function legacy.modern_use(use)
  if class_of(use) == "Use" then return use end
  if use.tos and not legacy.player_of(use.tos[1]) then use.tos, use.subTos = legacy.split_groups(use.tos) end
  use.tos = players_of(use.tos)
  for _, field in ipairs(player_lists) do use[field] = players_of(use[field]) end
  return use
end

define("Use", {
  from = id("from"), tos = target_group, additionalEffect = repeats,
  damageDealt = {
    get = function(use) return legacy.id_map(read(use, "damageDealt")) end,
    set = plain("damageDealt").set,
  },
})

define("Aim", {
  from = id("from"), to = id("to"), targetGroup = of_use(target_group),
  tos = {
    get = function(aim) return legacy.aim_group(read(aim, "tos")) end,
    set = function(aim, group) put(aim, "tos", table.map(group, players_of)) end,
  },
  additionalDamage = total("additionalDamage"), additionalRecover = total("additionalRecover"),
  additionalEffect = of_use(repeats),
})

define("Effect", { from = id("from"), to = id("to"), tos = of_use(target_group) })

for _, field in ipairs(player_lists) do
  define("Use", { [field] = ids(field) })
  define("Aim", { [field] = of_use(ids(field, field == "nullifiedTargets")) })
  define("Effect", { [field] = of_use(ids(field, field == "nullifiedTargets")) })
end

for _, class in ipairs { "Aim", "Effect" } do
  define(class, {
    fixedResponseTimes = answer_counts, fixedAddTimesResponsors = answerers,
    subTargets = {
      get = function(data)
        local companions = read(data, "subTargets")
        return companions and #companions > 0 and legacy.ids_of(companions) or nil
      end,
      set = ids("subTargets").set,
    },
  })
end

define("Move", { from = id("from"), to = id("to"), proposer = id("proposer") })
define("Dying", { who = id("who") })
define("Stage", { from = plain("previous"), to = plain("phase") })
define("SkillUse", { from = id("from"), tos = ids("tos") })

define("Request", {
  cardName = plain("skillName"),
  -- The answer to a request for a response is the card alone.
  result = {
    get = function(request)
      local result = read(request, "result")
      return read(request, "isResponse") and type(result) == "table" and result.card or result
    end,
    set = function(request, result)
      if class_of(result) == "Card" then result = { from = read(request, "user"), card = result } end
      put(request, "result", type(result) == "table" and legacy.modern_use(result) or result)
    end,
  },
})

define("List", {
  results = {
    get = function(data)
      local results = read(data, "results")
      return read(data, "class") == PindianData and legacy.id_map(results) or results
    end,
    set = plain("results").set,
  },
})

--- A legacy event's data is the list of the arguments that it was made with.
local function arguments(...)
  local fields = { ... }
  return function(data)
    local list = {}
    for index, field in ipairs(fields) do list[index] = field == "." and data or read(data, field) end
    return list
  end
end

local event_arguments = {
  [GameEvent.MoveCards] = function(moves) return moves end,
  [GameEvent.Turn] = arguments("who", "."),
  [GameEvent.Phase] = arguments("who", "phase"),
  [GameEvent.ChangeHp] = arguments("who", "num", "reason", "skillName", "damageEvent"),
  [GameEvent.LoseHp] = arguments("who", "num", "skillName"),
  [GameEvent.ChangeMaxHp] = arguments("who", "num"),
  [GameEvent.SkillEffect] = function(data)
    return { Util.DummyFunc, read(data, "who"), read(data, "skill"), read(data, "skill_data") }
  end,
}

define("Event", {
  data = {
    get = function(event)
      local data, convert = read(event, "data"), event_arguments[event.event]
      return convert and convert(data) or { data }
    end,
    set = plain("data").set,
  },
})
