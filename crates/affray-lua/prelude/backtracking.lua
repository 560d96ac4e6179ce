-- Lua counts no instruction while it matches a pattern, and that can backtrack for ever. So a match is refused if the
-- text gives its pattern too many ways to begin to fit.

local find, gsub, sub, type = string.find, string.gsub, string.sub, type

local MOST_WAYS = 1e8

--- The last position of the character class that starts at one.
local function class_end(pattern, first)
  local character = sub(pattern, first, first)
  if character == "%" then return first + 1 end
  if character ~= "[" then return first end
  local position = select(2, find(pattern, "^%[%^?", first)) + 1
  repeat
    position = position + (sub(pattern, position, position) == "%" and 2 or 1)
  until position > #pattern or sub(pattern, position, position) == "]"
  return position
end

--- The next item of a pattern: a class, how it repeats, and the position after it. What fits no character has no
--- class, and what fits a whole text counts as `.*`.
local function item_at(pattern, first)
  if find(pattern, "^[()]", first) or first == #pattern and sub(pattern, first) == "$" then
    return nil, "", first + 1
  end
  if find(pattern, "^%%f", first) then return nil, "", class_end(pattern, first + 2) + 1 end
  local _, whole = find(pattern, "^%%b..", first)
  whole = whole or select(2, find(pattern, "^%%%d", first))
  if whole then return ".", "*", whole + 1 end
  local last = class_end(pattern, first)
  local repetition = find(pattern, "^[*+?-]", last + 1) and sub(pattern, last + 1, last + 1) or ""
  local class = sub(pattern, first, last)
  return class == "$" and "%$" or class, repetition, last + 1 + #repetition
end

--- `ways[n]` is how many ways the items so far have to end before the text's nth character.
local function has_too_many_ways(text, pattern)
  local is_anchored, ways, total = sub(pattern, 1, 1) == "^", {}, 0
  for position = 1, #text + 1 do ways[position] = (position == 1 or not is_anchored) and 1.0 or 0.0 end
  local first = is_anchored and 2 or 1
  while first <= #pattern and total <= MOST_WAYS do
    local class, repetition, after = item_at(pattern, first)
    local fits, may_skip, may_go_on = class and "^" .. class, find(repetition, "[*?-]"), find(repetition, "[*+-]")
    local taken = 0.0
    for position = 1, class and #text + 1 or 0 do
      local arrived = ways[position]
      ways[position] = taken + (may_skip and arrived or 0)
      taken = find(text, fits, position) and arrived + (may_go_on and taken or 0) or 0
      total = total + ways[position]
    end
    first = after
  end
  return total > MOST_WAYS
end

local function check(text, pattern)
  if type(text) ~= "string" or type(pattern) ~= "string" or #text * #pattern < 200 and #pattern < 16 then return end
  local _, repetitions = gsub(pattern, "[*+?-]", "")
  if (#text + 1.0) ^ (repetitions + 1) > MOST_WAYS and has_too_many_ways(text, pattern) then
    error("this pattern has too many ways to fit its text, so matching may never end", 3)
  end
end

for _, name in ipairs { "match", "gmatch", "gsub" } do
  local match = string[name]
  string[name] = function(text, pattern, ...)
    check(text, pattern)
    return match(text, pattern, ...)
  end
end

function string.find(text, pattern, first, is_plain)
  if not is_plain then check(text, pattern) end
  return find(text, pattern, first, is_plain)
end
