-- How packages reach their own files and each other's, and what is known of the functions in them.
local native, shared = ...
local debug, compile = shared.debug, shared.raw_load

--- The package of each file that has been run, by its path, and what each module returned.
local packages, modules, requested = {}, {}, {}
--- The named package that is loading.
local current = 0

--- The package of the nearest caller that is in one.
local function asker()
  for level = 3, 50 do
    local frame = debug.getinfo(level, "S")
    if not frame then break end
    local package = packages[frame.source:sub(2)]
    if package then return package end
  end
  return current
end

local function only_at_load(path)
  if native.is_playing() then error(("`%s` cannot be read in play: require it when the file loads"):format(path), 3) end
end

local function find(package, path)
  only_at_load(path)
  local shown, owner, text = native.find_file(package, path)
  if not shown and owner then error(owner, 0) end
  return shown, owner, text
end

local function run(shown, owner, text, ...)
  packages[shown] = owner
  local chunk, problem = compile(text, "@" .. shown, "t")
  -- A chunk of the same name raises the error, so that it has the file's place.
  if not chunk then
    local line, cause = problem:match(":(%d+): (.*)$")
    compile(("\n"):rep((tonumber(line) or 1) - 1) .. "error(..., 0)", "@" .. shown, "t")(cause or problem)
  end
  return chunk(...)
end

local function missing(path)
  error(("there is no file `%s` among the named packages or in the folders beside them"):format(path), 3)
end

function dofile(path)
  local shown, owner, text = find(asker(), path)
  if not shown then missing(path) end
  return run(shown, owner, text)
end

local function load_module(name, shown, owner, text)
  if modules[shown] == nil then
    -- A module that is required while it runs gives this, where Lua would overflow its stack.
    modules[shown] = true
    local result = run(shown, owner, text, name)
    if result ~= nil then modules[shown] = result end
  end
  return modules[shown]
end

--- Modules of FreeKill itself that packages may require, by name.
shared.modules = {}

function require(name)
  local package = asker()
  local path = name:gsub("^%./", ""):gsub("%.", "/")
  local known = shared.modules[name] or modules[requested[package .. path]]
  if known ~= nil then return known end
  local shown, owner, text = find(package, path .. ".lua")
  if not shown then shown, owner, text = find(package, path .. "/init.lua") end
  if not shown then missing(path .. ".lua") end
  requested[package .. path] = shown
  return load_module(name, shown, owner, text)
end

FileIO = {}

function FileIO.ls(path)
  only_at_load(path)
  return native.list_folder(asker(), path) or {}
end

function FileIO.isDir(path) return not native.is_playing() and native.list_folder(asker(), path) ~= nil end

--- Packages only see Lua files and folders, so they find no sound or picture.
function FileIO.exists(path)
  return not native.is_playing() and (native.list_folder(asker(), path) or native.find_file(asker(), path)) ~= nil
end

--- Makes the named package at a position, from 0, the one that the prelude reads files for.
function shared.enter_package(position) current = position end

--- Runs a package's `init.lua`. A library, such as `utility`, has none.
function shared.run_package(name)
  local shown, owner, text = find(current, "packages/" .. name .. "/init.lua")
  return shown and load_module("packages." .. name, shown, owner, text)
end

function native.source_of(f)
  local info = debug.getinfo(f, "S")
  if info.source:sub(1, 1) == "@" then return info.source:sub(2), info.linedefined, info.lastlinedefined end
end

local function upvalue(f, wanted)
  for index = 1, debug.getinfo(f, "u").nups do
    local name, value = debug.getupvalue(f, index)
    if name == wanted then return value end
  end
end

--- With `is_addend`, a result of 0 counts as none.
function native.guard_of(f, player_parameter, target_parameter, is_addend)
  local path, first, last = native.source_of(f)
  if not path then return false end
  local is_target, skill, variable, is_dot_name =
    native.prove_guard(path, first, last, player_parameter, target_parameter, is_addend)
  if variable then
    skill = upvalue(f, variable)
    if is_dot_name then skill = type(skill) == "table" and skill.name end
    if type(skill) ~= "string" and type(skill) ~= "table" then skill = nil end
  end
  return is_target, skill
end
