-- JSON text, which legacy replies and a few marks are written in.

json = {}

local escapes = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local escaped = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local DEEPEST = 64

local function quoted(text)
  local body = text:gsub('[%c"\\]', function(byte) return escaped[byte] or ("\\u%04x"):format(byte:byte()) end)
  return '"' .. body .. '"'
end

local function encode(value, depth)
  local kind = type(value)
  if kind == "string" then return quoted(value) end
  if kind == "number" then return ("%.14g"):format(value) end
  if kind == "boolean" then return tostring(value) end
  if kind == "nil" then return "null" end
  if kind ~= "table" then error("JSON cannot hold a " .. kind, 0) end
  if depth > DEEPEST then error("JSON cannot hold a table that contains itself", 0) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index = 1, #value do parts[index] = encode(value[index], depth + 1) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do parts[#parts + 1] = quoted(tostring(key)) .. ":" .. encode(item, depth + 1) end
  return "{" .. table.concat(parts, ",") .. "}"
end

function json.encode(value) return encode(value, 0) end

-- Each reader takes the text and a position, and gives a value and the position after it.

local function reject(position) error(("invalid JSON at byte %d"):format(position), 0) end
local function skip_space(text, position) return text:match("^%s*()", position) end

local function read_escape(text, position)
  local high, low = text:match("^u([dD][89abAB]%x%x)\\u(%x%x%x%x)", position)
  if high then
    return utf8.char(0x10000 + ((tonumber(high, 16) & 0x3ff) << 10 | tonumber(low, 16) & 0x3ff)), position + 11
  end
  local code = text:match("^u(%x%x%x%x)", position)
  if code then return utf8.char(tonumber(code, 16)), position + 5 end
  return escapes[text:sub(position, position)] or reject(position), position + 1
end

local function read_string(text, position)
  local parts = {}
  while true do
    local run, stop, after = text:match('^([^"\\]*)(["\\])()', position)
    parts[#parts + 1] = run or reject(position)
    if stop == '"' then return table.concat(parts), after end
    parts[#parts + 1], position = read_escape(text, after)
  end
end

local read

local function read_entries(text, position, closer)
  local entries, count = {}, 0
  local after_empty = text:match("^%s*%" .. closer .. "()", position)
  if after_empty then return entries, after_empty end
  while true do
    count = count + 1
    local key = count
    if closer == "}" then
      key, position = read_string(text, text:match('^%s*"()', position) or reject(position))
      position = text:match("^%s*:()", position) or reject(position)
    end
    entries[key], position = read(text, position)
    local mark, after = text:match("^%s*(.)()", position)
    if mark == closer then return entries, after end
    position = mark == "," and after or reject(position)
  end
end

local literals = { ["true"] = true, ["false"] = false }

function read(text, position)
  position = skip_space(text, position)
  local opener = text:sub(position, position)
  if opener == '"' then return read_string(text, position + 1) end
  if opener == "[" then return read_entries(text, position + 1, "]") end
  if opener == "{" then return read_entries(text, position + 1, "}") end
  local word, after = text:match("^([%w.+-]*)()", position)
  if word == "null" or literals[word] ~= nil then return literals[word], after end
  return tonumber(word) or reject(position), after
end

function json.decode(text)
  if type(text) ~= "string" then error("json.decode needs a string, not a " .. type(text), 2) end
  local value, position = read(text, 1)
  if skip_space(text, position) <= #text then reject(position) end
  return value
end
