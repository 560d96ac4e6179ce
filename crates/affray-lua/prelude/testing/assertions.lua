-- The assertions that packages' tests know as `lu`.

local native = ...

local DEEPEST_SHOWN = 4
local has_identity = { Room = true, Player = true, Card = true, Event = true }

local function is_data(value)
  return type(value) == "table" and not has_identity[native.class_of(value)] and value.class == nil
end

local function shown(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "table" and has_identity[native.class_of(value)] then
    return ("%s %s"):format(native.class_of(value), value.id or "")
  end
  if not is_data(value) then return tostring(value) end
  if depth == DEEPEST_SHOWN then return "{...}" end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. shown(item, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function are_equal(left, right, visiting)
  if left == right then return true end
  if not (is_data(left) and is_data(right)) then return false end
  visiting = visiting or {}
  if visiting[left] == right then return true end
  visiting[left] = right
  for key, item in pairs(left) do
    if not are_equal(item, right[key], visiting) then return false end
  end
  for key in pairs(right) do
    if left[key] == nil then return false end
  end
  return true
end

local function key_of(entries, wanted, taken)
  for key, item in pairs(entries) do
    if not (taken and taken[key]) and are_equal(item, wanted) then return key end
  end
end

local function have_same_items(left, right)
  local taken = {}
  for _, item in pairs(left) do
    local key = key_of(right, item, taken)
    if key == nil then return false end
    taken[key] = true
  end
  for key in pairs(right) do
    if not taken[key] then return false end
  end
  return true
end

lu = {}

--- Defines `assert<name>` for each of `names`, and its opposite for each of `opposites`. A relation whose wording has
--- a `%s` takes a second value. Any further argument is the author's own message.
local function relation(names, opposites, wording, holds)
  local arity = wording:find("%s", 1, true) and 2 or 1
  for list, wanted in pairs { [names] = true, [opposites] = false } do
    local function assertion(actual, ...)
      local other = ...
      if not holds(actual, other) ~= wanted then return end
      local note = select(arity, ...)
      error(("%sexpected %s %sto %s"):format(
        note and tostring(note) .. ": " or "", shown(actual, 0), wanted and "" or "not ",
        wording:format(shown(other, 0))), 2)
    end
    for name in list:gmatch("%S+") do lu["assert" .. name] = assertion end
  end
end

relation("Equals", "NotEquals", "equal %s", function(actual, other) return are_equal(actual, other) end)
relation("Is", "NotIs", "be the very same as %s", function(actual, other) return actual == other end)
relation("ItemsEquals", "", "have the items of %s", have_same_items)
relation("TableContains", "NotTableContains", "hold %s", function(actual, item) return key_of(actual, item) ~= nil end)
relation("StrContains", "NotStrContains", "contain %s", function(text, part) return text:find(part, 1, true) end)
relation("StrMatches", "", "match %s", function(text, pattern) return text:find("^" .. pattern .. "$") end)
relation("True IsTrue", "NotTrue NotIsTrue", "be true", function(actual) return actual == true end)
relation("False IsFalse", "NotFalse NotIsFalse", "be false", function(actual) return actual == false end)
relation("Nil IsNil", "NotNil NotIsNil", "be nil", function(actual) return actual == nil end)
relation("EvalToTrue", "EvalToFalse", "count as true", function(actual) return actual end)

for name in ("Number String Table Boolean Function"):gmatch("%S+") do
  local kind = name:lower()
  relation(name .. " Is" .. name, "Not" .. name .. " NotIs" .. name, "be a " .. kind, function(actual)
    return type(actual) == kind
  end)
end

function lu.assertError(action, ...)
  if pcall(action, ...) then error("expected an error", 2) end
end

function lu.assertErrorMsgContains(part, action, ...)
  local succeeded, message = pcall(action, ...)
  if succeeded or not tostring(message):find(part, 1, true) then
    error(("expected an error about %q, but got %s"):format(part, succeeded and "none" or tostring(message)), 2)
  end
end

function lu.fail(message) error(message, 2) end
function lu.failIf(condition, message) if condition then error(message, 2) end end
