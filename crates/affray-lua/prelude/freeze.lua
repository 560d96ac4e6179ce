-- Keeps a game's state out of the machine, which other games share.
--
-- When loading ends, every table and function gets a number that is the same on each thread, and the tables that
-- packages made are *frozen*: their entries move to a shadow, so that every write is seen. A write in play is kept in
-- the game, taken back when the step ends, and made again when that game's next step begins.
local native, shared = ...
local debug, shadows, raw_next = shared.debug, shared.shadows, shared.raw_next
local raw_get, rawset, select, type = shared.raw_get, rawset, select, type

local FORWARDED = { "__call", "__concat", "__eq", "__le", "__lt", "__name", "__tostring" }

local by_number, numbers = {}, {}
--- The writes of this step, three entries each: shadow, key and old value.
local undo, undone = {}, 0
--- The variables that packages' functions assign, with their values as loaded.
local variables = {}

local function remember(shadow, key, old)
  undo[undone + 1], undo[undone + 2], undo[undone + 3] = shadow, key, old
  undone = undone + 3
end

local function write(frozen, key, value)
  local shadow = shadows[frozen]
  local old = raw_get(shadow, key)
  shadow[key] = value
  if not rawequal(raw_get(shadow, key), old) then
    remember(shadow, key, old)
    native.keep_write(numbers[frozen], key, raw_get(shadow, key))
  end
end

local function length(frozen) return #shadows[frozen] end

local function freeze(object, kept)
  local shadow, old = {}, debug.getmetatable(object)
  for key, value in raw_next, object do
    if not kept[key] then shadow[key], object[key] = value, nil end
  end
  local metatable = { __index = shadow, __newindex = write, __len = length, __metatable = old or false }
  for _, name in ipairs(FORWARDED) do metatable[name] = old and raw_get(old, name) end
  debug.setmetatable(shadow, old)
  debug.setmetatable(object, metatable)
  shadows[object] = shadow
end

local function is_reference(value) return type(value) == "table" or type(value) == "function" end

--- Every table and function that can be reached and is not `seen` yet, in an order that never varies.
local function walk(roots, seen)
  local found, position = {}, 0
  local function reach(value)
    if is_reference(value) and not seen[value] and not native.is_proxy(value) then
      seen[value], found[#found + 1] = true, value
    end
  end
  for _, root in ipairs(roots) do reach(root) end
  while position < #found do
    position = position + 1
    local object = found[position]
    if type(object) == "function" then
      for index = 1, debug.getinfo(object, "u").nups do reach((select(2, debug.getupvalue(object, index)))) end
    else
      local references = {}
      for key, value in raw_next, object do
        if is_reference(key) or is_reference(value) then references[key] = value end
      end
      for _, key in ipairs((native.keys(references))) do
        reach(key)
        reach(references[key])
      end
      reach(debug.getmetatable(object))
    end
  end
  return found
end

local function bookkeeping() return { [by_number] = true, [numbers] = true, [shadows] = true, [undo] = true } end

local function watch_variables(f, assigned_by_file)
  local path = native.source_of(f)
  if not path then return end
  assigned_by_file[path] = assigned_by_file[path] or native.reassigned_upvalues(path)
  for index = 1, debug.getinfo(f, "u").nups do
    local name, value = debug.getupvalue(f, index)
    local line = assigned_by_file[path][name]
    if line then variables[#variables + 1] = { f, index, value, ("`%s` (%s:%d)"):format(name, path, line) } end
  end
end

--- Notes what the prelude has made, and gives the function that ends loading.
function shared.begin_loading()
  local own, own_globals = bookkeeping(), {}
  walk({ _G, shared, native }, own)
  for name in raw_next, _G do own_globals[name] = true end

  return function(description, skill_names)
    local seen, skill_numbers, assigned_by_file = bookkeeping(), {}, {}
    for number, name in ipairs(skill_names) do skill_numbers[Fk.skills[name] or false] = number end
    seen[own], seen[own_globals] = true, true
    for number, object in ipairs(walk({ _G, shared, native, description }, seen)) do
      by_number[number], numbers[object] = object, number
    end
    for number, object in ipairs(by_number) do
      local is_table, is_own = type(object) == "table", own[object]
      local is_plain = is_table and not is_own and debug.getmetatable(object) == nil
      -- Lua reads a metatable's entries raw.
      local is_metatable = is_table and (raw_get(object, "__index") or raw_get(object, "__instanceDict"))
      if object == _G then
        freeze(object, own_globals)
      elseif is_table and not is_own and not is_metatable and object ~= description.codes then
        freeze(object, { class = true })
      elseif not is_table then
        watch_variables(object, assigned_by_file)
      end
      local sort = skill_numbers[object] and "skill" or is_plain and shadows[object] and "template" or "loaded"
      native.bind(object, sort, skill_numbers[object] or number, shadows[object])
    end
  end
end

--- Takes a table's number, a key and a value, and so on.
function shared.redo_writes(...)
  local words = { ... }
  for index = 1, select("#", ...), 3 do
    local shadow, key = shadows[by_number[words[index]]], words[index + 1]
    remember(shadow, key, raw_get(shadow, key))
    rawset(shadow, key, words[index + 2])
  end
end

function shared.end_step()
  for index = undone, 3, -3 do
    rawset(undo[index - 2], undo[index - 1], undo[index])
    undo[index - 1], undo[index] = nil, nil
  end
  undone = 0
  local changed
  for index = 1, #variables do
    local f, position, value, label = table.unpack(variables[index])
    if not rawequal(select(2, debug.getupvalue(f, position)), value) then
      debug.setupvalue(f, position, value)
      changed = label
    end
  end
  if changed then error("the variable " .. changed .. " was changed in play, but all games share it; use a tag", 0) end
end
