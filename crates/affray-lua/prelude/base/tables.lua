-- What FreeKill adds to `table`. Lists may be proxies, so nothing here is raw.

local native = ...
local remove, move = table.remove, table.move

local function index_of(list, wanted, from)
  for index = from or 1, #list do
    if list[index] == wanted then return index end
  end
  return -1
end
table.indexOf = index_of

local function contains(list, wanted)
  for index = 1, #list do
    if list[index] == wanted then return true end
  end
  return false
end
table.contains = contains

-- The walks below end at the first nil, not at a length taken beforehand: a callback may change the list.

function table.forEach(list, action)
  for index, item in ipairs(list) do action(item, index, list) end
end

function table.every(list, test)
  local index, item = 1, list[1]
  while item ~= nil do
    if not test(item, index, list) then return false end
    index = index + 1
    item = list[index]
  end
  return true
end

function table.find(list, test)
  local index, item = 1, list[1]
  while item ~= nil do
    if test(item, index, list) then return item end
    index = index + 1
    item = list[index]
  end
  return nil
end

function table.findIndex(list, test)
  for index, item in ipairs(list) do
    if test(item, index, list) then return index end
  end
  return -1
end

function table.filter(list, test)
  local kept, count, index, item = {}, 0, 1, list[1]
  while item ~= nil do
    if test(item, index, list) then
      count = count + 1
      kept[count] = item
    end
    index = index + 1
    item = list[index]
  end
  return kept
end

--- A nil result leaves no hole.
function table.map(list, convert)
  local results, count, index, item = {}, 0, 1, list[1]
  while item ~= nil do
    local result = convert(item, index, list)
    if result ~= nil then
      count = count + 1
      results[count] = result
    end
    index = index + 1
    item = list[index]
  end
  return results
end

function table.reduce(list, total, combine)
  for index = 1, #list do total = combine(total, list[index], list[index - 1]) end
  return total
end

function table.reverse(list)
  local reversed, length = {}, #list
  for index = 1, length do reversed[index] = list[length + 1 - index] end
  return reversed
end

--- From `first` up to but without `limit`; a bound below 1 counts back from the end.
function table.slice(list, first, limit)
  local past_end = #list + 1
  local function resolved(bound) return bound > 0 and bound or past_end + bound end
  return move(list, math.max(resolved(first or 1), 1), math.min(resolved(limit or past_end), past_end) - 1, 1, {})
end

local function append_all(list, items)
  local length = #list
  for index = 1, #items do list[length + index] = items[index] end
end
table.insertTable = append_all

local function append_new(list, item)
  if contains(list, item) then return false end
  list[#list + 1] = item
  return true
end
table.insertIfNeed = append_new

function table.insertTableIfNeed(list, items)
  for index = 1, #items do append_new(list, items[index]) end
end

local function joiner(append)
  return function(...)
    local joined = {}
    for _, list in ipairs { ... } do append(joined, list) end
    return joined
  end
end
table.connect = joiner(append_all)
table.connectIfNeed = joiner(table.insertTableIfNeed)

local function remove_one(list, item)
  local index = index_of(list, item)
  if index > 0 then remove(list, index) end
  return index > 0
end
table.removeOne = remove_one

--- Gives the items that were there to remove.
function table.removeTable(list, items)
  return table.filter(table.slice(items), function(item) return remove_one(list, item) end)
end

--- Whether two lists hold the same items, in any order.
function table.isEqual(list, other)
  return #list == #other and #table.removeTable(table.slice(other), list) == #list
end

function table.hasIntersection(list, other)
  for index = 1, #list do
    if contains(other, list[index]) then return true end
  end
  return false
end

function table.empty(entries) return next(entries) == nil end

--- Merges `source` in: a key that both have collects the values of both.
function table.assign(target, source)
  for key, value in pairs(source) do
    if not target[key] then
      target[key] = value
    else
      append_all(target[key], type(value) == "table" and value or { value })
    end
  end
end

function table.simpleClone(original)
  local copy = {}
  for key, value in pairs(original) do copy[key] = value end
  return copy
end

local entities = { Room = true, Player = true, Card = true, Event = true }

--- Copies nested tables, but keeps objects that have an identity.
local function deep_copy(original)
  local copy = {}
  for key, value in pairs(original) do
    local is_data = type(value) == "table" and not (entities[native.class_of(value)] or value.class or value.static)
    copy[key] = is_data and deep_copy(value) or value
  end
  return copy
end
table.clone = deep_copy
table.cloneWithoutClass = deep_copy

function table.shuffle(list)
  for last = #list, 2, -1 do
    local other = math.random(last)
    list[last], list[other] = list[other], list[last]
  end
end

--- One item at random, or with `count` a list of up to that many.
function table.random(list, count)
  local length = #list
  if count == nil then return length > 0 and list[math.random(length)] or nil end
  local pool, drawn = move(list, 1, length, 1, {}), {}
  while #drawn < count and #pool > 0 do drawn[#drawn + 1] = remove(pool, math.random(#pool)) end
  return drawn
end
