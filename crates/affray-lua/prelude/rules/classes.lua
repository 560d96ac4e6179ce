-- Ties classes to the game's records, so that a method which a class has when loading ends is one of its records too.

local native, shared = ...

local read, put = native.read, native.put

--- Gives the members of a record, for what is not a plain method of its classes. The first class is its `class`.
function shared.serve(record, ...)
  local members, classes = native.members(record), { ... }
  members.class = { get = function() return classes[1] end }
  shared.at_end_of_load(function()
    for _, class in ipairs(classes) do
      for name, method in pairs(class.__instanceDict) do
        if type(method) == "function" and name ~= "initialize" and not name:find("^__") then
          members[name] = members[name] or method
        end
      end
    end
  end)
  return members
end

--- A property that reads as `default` until it is set.
function shared.defaulted(key, default)
  return {
    get = function(object) return read(object, key) or default end,
    set = function(object, value) put(object, key, value) end,
  }
end

--- The list under a key, which is made when it is first wanted.
function shared.list_at(object, key)
  if not read(object, key) then put(object, key, {}) end
  return read(object, key)
end

--- A property that is always a list.
function shared.listed(key)
  return {
    get = function(object) return read(object, key) or shared.list_at(object, key) end,
    set = function(object, list) put(object, key, list) end,
  }
end

--- A property that never changes.
function shared.constant(value) return { get = function() return value end } end

function shared.player_of(player) return native.player_of(nil, player) end

--- A new list of players, from one or several, or from their ids.
function shared.players_of(players)
  local only = (type(players) == "number" or native.class_of(players) == "Player") and shared.player_of(players)
  return only and { only } or table.map(players or {}, shared.player_of)
end

--- Makes a function see the game as today's API does, whichever generation of skill calls it.
function shared.modern(f) return function(...) return native.as_legacy(false, f, ...) end end
