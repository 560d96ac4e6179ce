-- Custom providers and whole-frame atomicity.
local combat = eve.Combat()
local A = "0a000000-0000-4000-8000-00000000000a"
local B = "5b000000-0000-4000-8000-00000000000b"
local C = "fc000000-0000-4000-8000-00000000000c"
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
local function at(v, x, z)
  if not (math.abs(v.x - x) <= 1e-9 and math.abs(v.z - z) <= 1e-9) then
    error(("wanted (%.12g, %.12g), got (%.12g, %.12g)"):format(x, z, v.x, v.z), 2)
  end
end
local function runtime() return must(combat:newRuntime()) end
local function kinds(r)
  local out = {}
  for i, e in ipairs(must(r).events) do out[i] = e.kind end
  return table.concat(out, " ")
end

-- A walks by intent and comes first in subject order; B and C navigate.
local function arena(provider)
  local rt = runtime()
  for _, id in ipairs { C, B, A } do must(rt:registerFighter(id, "squad", 0, 0, 10, 10, 4, 100)) end
  must(rt:setMoveIntent(A, 1, 0, 1))
  must(rt:navigateTo(B, 0, 100, 0.5))
  must(rt:navigateTo(C, 0, -100, 0.5))
  if provider then must(rt:setNavigationProvider(provider)) end
  return rt
end
local function untouched(rt)
  for _, id in ipairs { A, B, C } do
    local s = must(rt:state(id))
    at(s.position, 0, 0)
    at(s.velocity, 0, 0)
    at(s.facing, 1, 0)
    assert(s.navigating == (id ~= A))
  end
end
local function heading(x, z, fraction)
  return { phase = "moving", direction = { x = x, z = z }, speedFraction = fraction }
end

case("a provider is asked once per navigating fighter, in subject order", function()
  local asked = {}
  local rt = arena(function(state, goal, tick)
    assert(tick == 42 and goal.acceptanceRadius == 0.5 and state.position.x == 0)
    asked[#asked + 1] = state.subject
    return heading(0, goal.position.z, 0.25)
  end)
  must(rt:advance(42, 1))
  assert(#asked == 2 and asked[1] == B and asked[2] == C)
  at(must(rt:state(C)).position, 0, -1)
end)

case("a provider may declare arrival anywhere", function()
  local rt = arena(function() return { phase = "arrived" } end)
  assert(kinds(rt:advance(1, 1)) == "moved arrived arrived")
  at(must(rt:state(B)).position, 0, 0)
end)

case("a failure on the last fighter undoes earlier moves and arrivals", function()
  local rt = arena(function(state)
    if state.subject == C then return nil, "bridge is out" end
    return { phase = "arrived" }
  end)
  assert(fails(rt:advance(1, 1), "failed").diagnostics[1].message:find("bridge is out", 1, true))
  untouched(rt)
end)

case("a provider that raises an error fails the frame, not the script", function()
  local rt = arena(function() error("oops") end)
  assert(fails(rt:advance(1, 1), "callback_failure").code == "failed")
  untouched(rt)
end)

case("invalid steering moves nobody", function()
  local invalid = { heading(0 / 0, 1, 1), heading(1, math.huge, 1), heading(1, 0, 1.5), heading(1, 0, -0.5), { phase = "lost" } }
  for _, steering in ipairs(invalid) do
    local rt = arena(function() return steering end)
    fails(rt:advance(1, 1), "invalid_argument", "steering")
    untouched(rt)
  end
end)

case("clearing the provider keeps goals and fails loudly", function()
  local rt = arena()
  must(rt:clearNavigationProvider())
  assert(fails(rt:advance(1, 1), "unsupported", B).code == "unsupported")
  fails(rt:navigateTo(A, 1, 1, 0), "unsupported", "navigation")
  untouched(rt)
  must(rt:stop(B))
  must(rt:stop(C))
  assert(kinds(rt:advance(1, 1)) == "moved")
end)

case("a failed frame does not use up its tick, and goals resume", function()
  local rt = arena()
  must(rt:clearNavigationProvider())
  fails(rt:advance(50, 1), "unsupported")
  must(rt:setNavigationProvider(must(combat:newDirectNavigation())))
  must(rt:advance(3, 1))
  at(must(rt:state(A)).position, 4, 0)
  at(must(rt:state(B)).position, 0, 4)
end)
