-- Bounded, regenerating attributes.
local combat = eve.Combat()
local function case(name, body)
  local ok, problem = pcall(body)
  assert(ok, name .. ": " .. tostring(problem))
  print("ok " .. name)
end
local function must(r)
  if not r.ok then error(r.status.summary, 2) end
  return r.value
end
local function fails(r, code, path)
  local d = r.diagnostics[1]
  if r.ok or d.code ~= code or (path and d.path ~= path) then
    error(("wanted %s at %s, got %s"):format(code, path or "any path", r.status.summary), 2)
  end
  return r
end
local function near(got, want)
  if not (math.abs(got - want) <= 1e-9) then error(("wanted %.12g, got %.12g"):format(want, got), 2) end
end

local function stamina()
  local set = must(combat:newAttributes())
  must(set:registerAttribute("Pool.Stamina", 60, 10, 80, 8))
  return set
end
local function event(e, tag, kind, before, after)
  assert(e.tag == tag and e.kind == kind, e.tag .. " " .. e.kind)
  near(e.previousValue, before)
  near(e.value, after)
  near(e.delta, after - before)
end

case("a change reports one loss or gain", function()
  local set = stamina()
  local events = must(set:modify("Pool.Stamina", -15)).events
  assert(#events == 1)
  event(events[1], "Pool.Stamina", "loss", 60, 45)
  event(must(set:setValue("Pool.Stamina", 500)).events[1], "Pool.Stamina", "gain", 45, 80)
  assert(must(set:value("Pool.Stamina")) == 80)
end)

case("reaching the minimum reports loss, then depleted, once", function()
  local set = stamina()
  local events = must(set:modify("Pool.Stamina", -999)).events
  assert(#events == 2)
  event(events[1], "Pool.Stamina", "loss", 60, 10)
  event(events[2], "Pool.Stamina", "depleted", 60, 10)
  local again = set:modify("Pool.Stamina", -1)
  assert(again.code == "no_op" and #must(again).events == 0)
end)

case("regeneration uses injected time, tag order and the maximum", function()
  local set = stamina()
  must(set:registerAttribute("Pool.Focus", 0, 0, 5, 2))
  must(set:registerAttribute("Pool.Ammo", 3, 0, 9, 0))
  assert(set:advance(0).code == "no_op")
  local events = must(set:advance(0.25)).events
  assert(#events == 2)
  event(events[1], "Pool.Focus", "gain", 0, 0.5)
  event(events[2], "Pool.Stamina", "gain", 60, 62)
  must(set:advance(100))
  assert(must(set:value("Pool.Focus")) == 5 and must(set:value("Pool.Ammo")) == 3)
  assert(#must(set:advance(1)).events == 0)
end)

case("bad definitions are refused", function()
  local set = stamina()
  fails(set:registerAttribute("Pool..X", 0, 0, 1, 0), "invalid_argument", "tag")
  fails(set:registerAttribute("X", 0, 2, 1, 0), "invalid_argument")
  fails(set:registerAttribute("X", 2, 0, 1, 0), "invalid_argument")
  fails(set:registerAttribute("X", 0, 0, 1, -1), "invalid_argument")
  fails(set:registerAttribute("X", 0, 0, math.huge, 0), "invalid_argument")
  fails(set:registerAttribute("Pool.Stamina", 0, 0, 1, 0), "already_exists")
  fails(set:value("X"), "not_found")
end)

case("bad changes are refused", function()
  local set = stamina()
  fails(set:modify("Pool.Stamina", 0 / 0), "invalid_argument")
  fails(set:setValue("Pool.Stamina", math.huge), "invalid_argument")
  fails(set:modify("Pool", 1), "not_found")
  fails(set:advance(-1), "invalid_argument", "delta")
  assert(must(set:value("Pool.Stamina")) == 60)
end)
