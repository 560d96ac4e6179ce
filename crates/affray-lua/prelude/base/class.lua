-- Classes with single inheritance, as packages expect of the global `class`.
--
-- Each class keeps one flat table of methods, `__instanceDict`, so finding a method never walks the ancestry.

local Class = {}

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

local function nearest_declaration(class, key)
  while class do
    local value = class.__declaredMethods[key]
    if value ~= nil then return value end
    class = rawget(class, "super")
  end
end

--- Brings one entry of the flat tables of a class and its descendants up to date.
local function flatten(class, key)
  local methods, value = class.__instanceDict, nearest_declaration(class, key)
  methods[key] = key == "__index" and index_after_methods(methods, value) or value
  for _, child in ipairs(class.__children) do flatten(child, key) end
end

local statics = {}

function Class.__index(class, key)
  local ancestor = class
  while ancestor do
    local value = rawget(ancestor.static, key)
    if value ~= nil then return value end
    ancestor = rawget(ancestor, "super")
  end
  local method = class.__instanceDict[key]
  if method ~= nil then return method end
  return statics[key]
end

function Class.__newindex(class, key, value)
  class.__declaredMethods[key] = value
  flatten(class, key)
end

function Class.__call(class, ...) return class:new(...) end
function Class.__tostring(class) return "class " .. class.name end

local root_methods = {}
function root_methods.initialize() end
function root_methods:__tostring() return "instance of " .. tostring(self.class) end

function root_methods:isInstanceOf(wanted)
  local class = self.class
  while class do
    if class == wanted then return true end
    class = rawget(class, "super")
  end
  return false
end

local function define(name, super)
  local methods = {}
  local class = { name = name, super = super, __instanceDict = methods, __declaredMethods = {}, __children = {} }
  class.static = setmetatable({}, { __index = function(_, key) return Class.__index(class, key) end })
  setmetatable(class, Class)
  for key, method in pairs(super and super.__instanceDict or root_methods) do
    methods[key] = method
    if not super then class.__declaredMethods[key] = method end
  end
  flatten(class, "__index")
  return class
end

function statics:allocate() return setmetatable({ class = self }, self.__instanceDict) end

function statics:new(...)
  local instance = self:allocate()
  instance:initialize(...)
  return instance
end

function statics:subclass(name)
  if type(name) ~= "string" then error("a subclass needs a name", 2) end
  local child = define(name, self)
  table.insert(self.__children, child)
  self:subclassed(child)
  return child
end

function statics.subclassed() end

function statics:isSubclassOf(wanted)
  local super = rawget(self, "super")
  return super ~= nil and (super == wanted or super:isSubclassOf(wanted))
end

function statics:include(...)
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
