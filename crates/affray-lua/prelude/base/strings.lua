-- What FreeKill adds to strings: lengths and subscripts count characters, `+` joins and `*` repeats.

local string, type = string, type
local find, sub = string.find, string.sub

string.rawlen = string.len
function string.len(text) return utf8.len(text) end

function string.startsWith(text, prefix) return sub(text, 1, #prefix) == prefix end
function string.endsWith(text, suffix) return sub(text, #text - #suffix + 1) == suffix end

--- The separator is a pattern. An empty text has no parts.
function string.split(text, separator)
  local parts, position = {}, 1
  while #text > 0 do
    local first, last = find(text, separator, position)
    if first and last < first then error("string.split needs a separator that is not empty", 2) end
    parts[#parts + 1] = sub(text, position, first and first - 1)
    if not first then break end
    position = last + 1
  end
  return parts
end

local function character_at(text, position)
  local start = position ~= 0 and utf8.offset(text, position)
  if not start or start > #text then error(("a string has no character %d"):format(position), 3) end
  return string.match(text, utf8.charpattern, start)
end

local metatable = getmetatable("")

function metatable.__index(text, key)
  local method = string[key]
  if method == nil and type(key) == "number" then method = character_at(text, key) end
  return method
end

function metatable.__add(left, right) return left .. right end
function metatable.__mul(text, times) return string.rep(text, times) end
