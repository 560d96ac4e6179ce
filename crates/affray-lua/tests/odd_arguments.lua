-- Calls each of `methods` with a mix of fitting, extreme and mistyped arguments.
local function pick(list) return list[math.random(#list)] end

for _, method in ipairs(methods) do
  local rt, grid = crowd(3), combat:newPathfinder(4, 4).value
  local objects = { Combat = combat, Runtime = rt, Attributes = combat:newAttributes().value, Pathfinder = grid }
  assert(objects.Attributes:registerAttribute("Fire", 1, 0, 2, 1).ok)
  assert(rt:activateAbility(rt:grantAbility("crowd", "combat-ability:dash").value.grantId, 0).ok)
  local values = {
    Boolean = { true, false },
    Integer = { 0, 1, 1, 2, 3, -1, 1 << 31, 1 << 32, math.maxinteger, math.mininteger },
    Number = { 0, 0.5, 1, 1, 2, 90, -1, 9e9, 1e308, -1e308, 5e-324, math.huge, 0 / 0 },
    Text = { subject(1), subject(1), subject(2), subject(7), "", "crowd", "Fire", "combat-ability:dash", "{}", "\0" },
    Pathfinder = { grid },
    Provider = { combat:newDirectNavigation().value, print },
    Snapshot = { rt:snapshot().value },
  }
  local mistyped = { false, "x", 0.5, {}, print, rt, coroutine.running() }
  for _ = 1, 300 do
    local arguments = {}
    for i, kind in ipairs(method) do arguments[i] = pick(math.random(20) == 1 and mistyped or values[kind]) end
    local object, before = objects[method.class], rt:checksum().value
    local r = object[method.name](object, table.unpack(arguments))
    assert(r.ok == r.status.ok and #r.diagnostics == (r.ok and 0 or 1), method.name)
    assert(r.ok or rt:checksum().value == before, method.name .. " changed the runtime: " .. r.status.summary)
  end
end
