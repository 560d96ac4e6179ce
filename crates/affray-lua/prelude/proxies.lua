-- The members of proxies: collected here by class, and handed to the bridge as views when loading ends.
local native, shared = ...

native.FALLBACK = true
native.card_kinds = {}
native.proxy_metatable.__metatable = false

local members = { List = { [false] = {}, [true] = {} } }
for _, layout in ipairs(native.layouts) do members[layout[1]] = { [false] = {}, [true] = {} } end

function native.members(class, is_legacy)
  return assert(members[class], "there is no such class")[is_legacy or false]
end

local function restoring(was_legacy, ...)
  native.set_legacy(was_legacy)
  return ...
end

function native.as_legacy(is_legacy, f, ...) return restoring(native.set_legacy(is_legacy), f(...)) end

local function give_views(position, class, fields)
  for _, is_legacy in ipairs { false, true } do
    local reading, writing = {}, {}
    for name, symbol in pairs(fields) do reading[name] = symbol end
    for _, layer in ipairs { members[class][false], is_legacy and members[class][true] or nil } do
      for key, member in pairs(layer) do
        if type(member) == "table" then
          reading[key], writing[key] = member.get and { member.get } or fields[key], member.set and { member.set }
        else
          reading[key] = member
        end
      end
    end
    native.anchor(reading, position, is_legacy, false)
    native.anchor(writing, position, is_legacy, true)
  end
end

--- A lasting proxy holds the methods that both generations share itself, so that finding one never leaves Lua.
local function give_methods(proxy, class)
  for name, member in pairs(members[class][false]) do
    if type(member) == "function" and type(name) == "string" and members[class][true][name] == nil then
      rawset(proxy, name, member)
    end
  end
end

for seat, player in ipairs(native.players) do
  rawset(player, "room", native.room)
  rawset(player, "id", seat)
  rawset(player, "seat", seat)
end

function shared.fix_members()
  give_views(0, "List", {})
  for position, layout in ipairs(native.layouts) do give_views(position, layout[1], layout) end
  give_methods(native.room, "Room")
  for _, player in ipairs(native.players) do give_methods(player, "Player") end
  native.anchor(native.card_kinds, "card_kinds")
end
