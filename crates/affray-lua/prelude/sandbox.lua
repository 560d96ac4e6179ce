-- Takes away the outside world, and whatever could differ from one run to the next.
local native, shared = ...
local raw_get, raw_set, raw_xpcall, raw_load = rawget, rawset, xpcall, load
local raw_setmetatable, metatable_of = setmetatable, debug.getmetatable
local type, select, error, keys_of, is_proxy = type, select, error, native.keys, native.is_proxy

shared.debug, shared.raw_next, shared.raw_get, shared.raw_load, native.xpcall = debug, next, rawget, load, xpcall
--- The table that holds a frozen table's entries.
local shadows = {}
shared.shadows = shadows

debug = { traceback = function(message) return message or "" end }
dofile, loadfile, collectgarbage = nil, nil, nil
string.dump = nil

local function no_time() return 0 end
os = { time = no_time, clock = no_time, getms = no_time }

-- Lua does not check bytecode, so loading it could corrupt memory.
function load(chunk, _, _, ...) return raw_load(chunk, "=load", "t", ...) end

function print(...)
  local words = { ... }
  for index = 1, select("#", ...) do words[index] = tostring(words[index]) end
  native.write(table.concat(words, " "))
end

-- The collector runs at no fixed time, and outside every limit.
function setmetatable(object, metatable)
  if type(metatable) == "table" and (raw_get(metatable, "__gc") ~= nil or raw_get(metatable, "__mode") ~= nil) then
    error("packages cannot have finalizers or weak tables", 2)
  end
  return raw_setmetatable(object, metatable)
end

local function unless_stopped(succeeded, ...)
  if not succeeded and (native.is_stopping() or ... == "not enough memory") then error((...), 0) end
  return succeeded, ...
end

local function keep_place(raised)
  if native.is_stopping() then native.locate(raised) end
  return raised
end

function pcall(f, ...) return unless_stopped(raw_xpcall(f, keep_place, ...)) end

-- The handler runs afterwards, because Lua counts no instructions in one that a limit has set off.
function xpcall(f, handler, ...)
  local results = table.pack(pcall(f, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, handler(results[2])
end

function rawget(object, key)
  if is_proxy(object) then return raw_get(object, key) or native.read(object, key) end
  local value = raw_get(shadows[object] or object, key)
  if value == nil then return raw_get(object, key) end
  return value
end

--- What packages get as `rawset`. An entry that was really raw would outlive its game.
function shared.tracked_set(object, key, value)
  if not (is_proxy(object) or shadows[object]) then return raw_set(object, key, value) end
  object[key] = value
  return object
end

local function ordered_keys(object)
  local keys, has_ties = keys_of(shadows[object] or object)
  if has_ties then error("this table's keys are tables or functions, which have no order to visit them in", 3) end
  return keys
end

local function entry(object, key)
  if is_proxy(object) then return object[key] end
  return raw_get(shadows[object] or object, key)
end

function pairs(object)
  if type(object) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(object) .. ")", 2)
  end
  local metatable = metatable_of(object)
  if metatable and metatable.__pairs then return metatable.__pairs(object) end
  local keys, position = ordered_keys(object), 0
  return function()
    while true do
      position = position + 1
      local key = keys[position]
      if key == nil then return nil end
      local value = entry(object, key)
      if value ~= nil then return key, value end
    end
  end, object, nil
end

native.anchor(ipairs {}, "next_of_table")
ipairs = native.ipairs

function next(object, previous)
  local keys, position = ordered_keys(object), 1
  if previous ~= nil then
    while keys[position] ~= nil and keys[position] ~= previous do position = position + 1 end
    position = position + 1
  end
  local key = keys[position]
  if key == nil then return nil end
  return key, entry(object, key)
end

-- All these loop in C, where no instruction is counted.
for library, names in shared.raw_next, {
  [string] = "byte find gmatch gsub match",
  [table] = "concat unpack",
  [utf8] = "codepoint len offset",
  [_G] = "tonumber",
} do
  for name in names:gmatch("%S+") do library[name] = native.counted(library[name]) end
end
table.insert, table.remove = native.counted(table.insert, 3), native.counted(table.remove, 2)

local MAX_MOVED = 1 << 20
local raw_move, raw_rep = table.move, string.rep

function table.move(source, first, last, ...)
  if last - first > MAX_MOVED then error("too many elements to move", 2) end
  native.spend(last - first)
  return raw_move(source, first, last, ...)
end

function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return raw_rep(text, count, separator)
end

-- While packages load, every machine draws the same numbers.
local draw_at_load, floor = math.random, math.floor
math.randomseed(0)
function math.randomseed() end

function math.random(low, high)
  local fraction = native.is_playing() and native.draw_fraction() or draw_at_load()
  if low == nil then return fraction end
  if high == nil then low, high = 1, low end
  if low > high then error("bad argument to 'random' (interval is empty)", 2) end
  return low + floor(fraction * (high - low + 1))
end
