-- Classes with single inheritance, as packages expect of the global `class`.
--
-- Inheritance is flattened as members are declared, so finding one is a single look: an instance's in its class's
-- `__instanceDict`, and a class's own, such as `Player.Play`, in its `__classDict`.

--- What every class and every instance can do.
local root_statics, root_methods = {}, {}

--- Makes `fallback`, the `__index` that a class declared, answer only for what is not a method.
local function index_after_methods(methods, fallback)
  if fallback == nil then return methods end
  local is_function = type(fallback) == "function"
  return function(instance, key)
    local method = methods[key]
    if method ~= nil then return method end
    if is_function then return fallback(instance, key) end
    return fallback[key]
  end
end

local function nearest(class, declarations, key, roots)
  while class do
    local value = class[declarations][key]
    if value ~= nil then return value end
    class = class.super
  end
  return roots[key]
end

--- Brings one entry of the flat tables of a class and its descendants up to date.
local function flatten(class, key)
  local method = nearest(class, "__declaredMethods", key, root_methods)
  local static = nearest(class, "__declaredStatics", key, root_statics)
  local methods = class.__instanceDict
  if key == "__index" then method = index_after_methods(methods, method) end
  if static == nil then static = method end
  methods[key], class.__classDict[key] = method, static
  for _, child in ipairs(class.__children) do flatten(child, key) end
end

local function declarer(class, declarations)
  return function(_, key, value)
    class[declarations][key] = value
    flatten(class, key)
  end
end

local function call(class, ...) return class:new(...) end
local function describe(class) return "class " .. class.name end

local function define(name, super)
  local class = {
    name = name, super = super, __children = {},
    __instanceDict = {}, __classDict = {}, __declaredMethods = {}, __declaredStatics = {},
  }
  class.static = setmetatable({}, { __index = class.__classDict, __newindex = declarer(class, "__declaredStatics") })
  for key, method in pairs(super and super.__instanceDict or root_methods) do class.__instanceDict[key] = method end
  for key, static in pairs(super and super.__classDict or root_statics) do class.__classDict[key] = static end
  for key in pairs(super and {} or root_methods) do flatten(class, key) end
  flatten(class, "__index")
  return setmetatable(class, {
    __index = class.__classDict, __newindex = declarer(class, "__declaredMethods"), __call = call, __tostring = describe,
  })
end

local function descends(class, wanted)
  while class do
    if class == wanted then return true end
    class = class.super
  end
  return false
end

function root_methods.initialize() end
function root_methods:__tostring() return "instance of " .. tostring(self.class) end
function root_methods:isInstanceOf(wanted) return descends(self.class, wanted) end

function root_statics:allocate() return setmetatable({ class = self }, self.__instanceDict) end
function root_statics:isSubclassOf(wanted) return descends(self.super, wanted) end
function root_statics.subclassed() end

function root_statics:new(...)
  local instance = self:allocate()
  instance:initialize(...)
  return instance
end

function root_statics:subclass(name)
  if type(name) ~= "string" then error("a subclass needs a name", 2) end
  local child = define(name, self)
  table.insert(self.__children, child)
  self:subclassed(child)
  return child
end

function root_statics:include(...)
  for _, mixin in ipairs { ... } do
    for key, value in pairs(mixin) do
      if key ~= "static" and key ~= "included" then self[key] = value end
    end
    for key, value in pairs(mixin.static or {}) do self.static[key] = value end
    if mixin.included then mixin:included(self) end
  end
  return self
end

function class(name, super)
  if type(name) ~= "string" then error("a class needs a name", 2) end
  return super and super:subclass(name) or define(name)
end
