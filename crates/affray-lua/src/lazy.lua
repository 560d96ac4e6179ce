-- The Lua half of the bridge: Results and lists that turn into ordinary tables when they are used.
-- Scripts may replace any global, so what is needed later is taken now.
local unpack, load, pcall, type = string.unpack, load, pcall, type
local next, rawget, rawset, rawlen = next, rawget, rawset, rawlen
local getmetatable, setmetatable, tointeger, min = getmetatable, setmetatable, math.tointeger, math.min

local exports = {}

-- Keys under which a lazy table keeps what it is made from. It settles before a script could see them.
local PACKED, HELD, COUNT, ITEMS = {}, {}, {}, {}

local builders = {}

local function build(packed, held)
  local builder, at = unpack("<I4", packed)
  return (builders[builder](packed, at, held))
end

-- Builds every packed value into `items`, after `index`.
local function build_into(items, index, packed, held)
  local builder, at = unpack("<I4", packed)
  while builder ~= 0 do
    index = index + 1
    items[index], builder, at = builders[builder](packed, at, held)
  end
  return items, index
end

-- Lazy tables

-- For each lazy metatable, what makes its tables ordinary.
local settlers = {}

local function lazy_metatable(settle, index)
  local metatable = {
    __index = index,
    __newindex = function(self, key, value)
      settle(self)
      self[key] = value
    end,
    __pairs = function(self)
      settle(self)
      return next, self, nil
    end,
  }
  settlers[metatable] = settle
  return metatable
end

-- These look past metatables, so they would see a lazy table as it really is.
for name, original in next, {
  next = next, rawget = rawget, rawset = rawset, rawlen = rawlen,
  getmetatable = getmetatable, setmetatable = setmetatable,
} do
  _ENV[name] = function(...)
    local settle = settlers[getmetatable((...))]
    if settle then settle((...)) end
    return original(...)
  end
end

-- Lists are built a page at a time. The pages wait beside the list until it settles, so that it sees every write.

local PAGE = 64

local function read_page(self, items, index)
  local start = (index - 1) // PAGE * PAGE
  build_into(items, start, exports.pack_items(self[HELD], start, min(start + PAGE, self[COUNT])))
end

local function settle_list(self)
  local items, count = self[ITEMS] or {}, self[COUNT]
  for index = 1, count, PAGE do
    if items[index] == nil then read_page(self, items, index) end
  end
  setmetatable(self, nil)
  self[HELD], self[COUNT], self[ITEMS] = nil, nil, nil
  for index = 1, count do self[index] = items[index] end
end

local List = lazy_metatable(settle_list, function(self, key)
  local items = self[ITEMS]
  local item = items and items[key]
  if item then return item end
  local index = type(key) == "number" and tointeger(key)
  if not index or index < 1 or index > self[COUNT] then return nil end
  items = items or {}
  self[ITEMS] = items
  if items[index] == nil then read_page(self, items, index) end
  return items[index]
end)

function List.__len(self) return self[COUNT] end

local function list(held, count)
  return setmetatable({ [HELD] = held, [COUNT] = count, [ITEMS] = false }, List)
end

-- Results

-- By form: a function from what was packed to a Result.
local forms = {}

-- Fills in a Result that so far has only `ok`, `code` and perhaps `value`, which the script may have changed.
local function complete(self, whole)
  local rest = build(whole)
  rest.ok, rest.code = nil, nil
  setmetatable(self, nil)
  self[PACKED], self[HELD] = nil, nil
  for key, field in next, rest do self[key] = field end
end

-- A bare value, or the Result that holds a new object, is built at once.
forms[0] = build

local function settle_failure(self) complete(self, self[PACKED]) end

local Failure = lazy_metatable(settle_failure, function(self, key)
  if key == "value" then return nil end
  settle_failure(self)
  return self[key]
end)

forms[1] = function(packed, code)
  return setmetatable({ ok = false, code = code, [PACKED] = packed }, Failure)
end

-- A success starts with only `ok` and `code`. Its value is built when that is read, and the rest from `outline`.
function exports.define_form(form, outline)
  local code = build(outline).code

  local function build_value(self)
    local value = build(self[PACKED], self[HELD])
    self[PACKED], self[HELD] = false, false
    rawset(self, "value", value)
    return value
  end

  local function settle(self)
    if self[PACKED] then build_value(self) end
    complete(self, outline)
  end

  local Result = lazy_metatable(settle, function(self, key)
    if key == "value" and self[PACKED] then return build_value(self) end
    settle(self)
    return self[key]
  end)

  forms[form] = function(packed, held)
    return setmetatable({ ok = true, code = code, [PACKED] = packed or false, [HELD] = held or false }, Result)
  end
end

-- Objects

local classes, class_of = {}, setmetatable({}, { __mode = "k" })

local function object(userdata, class)
  class_of[userdata] = classes[class]
  return userdata
end

function exports.index_object(self, key)
  local methods = class_of[self]
  return methods and methods[key]
end

function exports.define_method(class, name, native)
  classes[class] = classes[class] or {}
  classes[class][name] = function(...)
    local form, packed, held = native(...)
    return forms[form](packed, held)
  end
end

function exports.define_builder(number, source)
  builders[number] = load(source, "=affray", "t", {})(unpack, list, object)
end

local spread = table.unpack

function exports.call_packed(callback, packed, held)
  local arguments, count = build_into({}, 0, packed, held)
  return pcall(callback, spread(arguments, 1, count))
end

function exports.publish(packed, held)
  local module = build(packed, held)
  eve = { Combat = function() return module end }
end

return exports
