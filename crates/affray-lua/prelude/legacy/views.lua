-- The rules hold players where the legacy API holds their ids. A *view* is a table that translates as it is read and
-- written, so that a legacy skill's `table.insert(data.tos, { id })` reaches the rules.

local native, shared = ...
local read, put = native.read, native.put

local legacy = shared.legacy or {}
shared.legacy = legacy

--- Each takes a player or an id, and gives nothing for nothing.
local ids, players = {}, {}
for id, player in ipairs(native.players) do
  ids[player], ids[id], players[player], players[id] = id, id, player, player
end
local function id_of(player) return ids[player] end
local function player_of(id) return players[id] end

local function converter(convert)
  return function(list)
    if not list then return nil end
    local converted = {}
    for index = 1, #list do
      converted[index] = convert[list[index]] or error(("`%s` is no player's id"):format(list[index]), 0)
    end
    return converted
  end
end
local ids_of, players_of = converter(ids), converter(players)
legacy.id_of, legacy.player_of, legacy.ids_of, legacy.players_of = id_of, player_of, ids_of, players_of

local function next_item(view, index)
  local item = view[index + 1]
  if item ~= nil then return index + 1, item end
end

--- A maker of views that are lists. `length`, `get` and `set` are given what a view was made of.
local function list_view(length, get, set)
  local metatable = {
    __len = function(view) return length(view.viewed) end,
    __index = function(view, index) if type(index) == "number" then return get(view.viewed, index) end end,
    __newindex = function(view, index, item) set(view.viewed, index, item) end,
    __pairs = function(view) return next_item, view, 0 end,
  }
  return function(viewed) return viewed and setmetatable({ viewed = viewed }, metatable) end
end

local function length_of(list) return #list end

--- A list of players, as ids.
legacy.id_list = list_view(
  length_of,
  function(list, index) return ids[list[index]] end,
  function(list, index, id) list[index] = players[id] end
)

--- An aim's three lists of players, as lists of ids.
legacy.aim_group = list_view(
  length_of,
  function(lists, index) return legacy.id_list(lists[index]) end,
  function(lists, index, list) lists[index] = players_of(list) end
)

local function group_at(use, index)
  local target = read(use, "tos")[index]
  if not target then return nil end
  local all_companions = read(use, "subTos")
  local group = all_companions and ids_of(all_companions[index]) or {}
  table.insert(group, 1, ids[target])
  return group
end

local function set_group(use, index, group)
  local targets, all_companions = read(use, "tos"), read(use, "subTos")
  local companions = players_of(group)
  local target = companions and table.remove(companions, 1)
  if not all_companions and companions and #companions > 0 then
    put(use, "subTos", {})
    all_companions = read(use, "subTos")
  end
  if all_companions then
    for earlier = #all_companions + 1, index - 1 do all_companions[earlier] = {} end
    all_companions[index] = companions
  end
  targets[index] = target
end

--- A use's targets, each as a list of its id and the ids of the players that go with it.
legacy.target_group = list_view(function(use) return #read(use, "tos") end, group_at, set_group)

--- Takes a target group apart into a list of targets and, for each, a list of the players that go with it.
function legacy.split_groups(groups)
  local targets, all_companions = {}, {}
  for index = 1, #groups do
    local group = groups[index]
    local companions = players_of(players[group] and { group } or group)
    targets[index], all_companions[index] = table.remove(companions, 1), companions
  end
  return targets, all_companions
end

local by_id = {
  __index = function(view, id) return view.viewed[players[id] or id] end,
  __newindex = function(view, id, value) view.viewed[players[id] or id] = value end,
  __pairs = function(view)
    local entries = {}
    for key, value in pairs(view.viewed) do entries[ids[key] or key] = value end
    return pairs(entries)
  end,
}

--- A map whose keys are players, by id.
function legacy.id_map(map) return map and setmetatable({ viewed = map }, by_id) end
