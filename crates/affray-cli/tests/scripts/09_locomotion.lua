-- Direct movement: intent, the acceleration limit, facing, events and ticks.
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

local function mover(speed, acceleration)
  local rt = runtime()
  must(rt:registerFighter(A, "hero", 0, 0, 10, 10, speed, acceleration))
  return rt
end

case("the direction is normalised and the fraction scales the speed", function()
  local rt = mover(26, 1000)
  at(must(rt:setMoveIntent(A, -50, 120, 0.5)).velocity, 0, 0)
  must(rt:advance(1, 0.5))
  local s = must(rt:state(A))
  at(s.velocity, -5, 12)
  at(s.position, -2.5, 6)
  at(s.facing, -5 / 13, 12 / 13)
end)

case("velocity is updated first, then position, and the intent persists", function()
  local rt = mover(5, 8)
  must(rt:setMoveIntent(A, 1, 0, 1))
  for tick, want in ipairs { { 2, 0.5 }, { 4, 1.5 }, { 5, 2.75 }, { 5, 4 } } do
    must(rt:advance(tick, 0.25))
    at(must(rt:state(A)).velocity, want[1], 0)
    at(must(rt:state(A)).position, want[2], 0)
  end
end)

case("the limit applies to the change as a vector, and facing follows velocity", function()
  local rt = mover(4, 10)
  must(rt:setMoveIntent(A, 1, 0, 0.75))
  must(rt:advance(1, 1)) -- velocity (3, 0)
  must(rt:setMoveIntent(A, 0, 1, 1)) -- wanted change (-3, 4), of which 2.5 in 5 is allowed
  must(rt:advance(2, 0.25))
  local s = must(rt:state(A))
  at(s.velocity, 1.5, 2)
  at(s.position, 3.375, 0.5)
  at(s.facing, 0.6, 0.8)
end)

case("stop brakes at the acceleration limit and keeps the facing", function()
  local rt = mover(4, 6)
  must(rt:setMoveIntent(A, 0, -1, 1))
  must(rt:advance(1, 1))
  at(must(rt:stop(A)).velocity, 0, -4)
  must(rt:advance(2, 0.5))
  at(must(rt:state(A)).velocity, 0, -1)
  assert(#must(rt:advance(3, 0.5)).events == 0)
  at(must(rt:state(A)).position, 0, -4.5)
  at(must(rt:state(A)).facing, 0, -1)
end)

case("a zero direction or a zero fraction stands still", function()
  local rt = mover(4, 6)
  must(rt:setMoveIntent(A, 0, 0, 1))
  assert(#must(rt:advance(1, 1)).events == 0)
  must(rt:setMoveIntent(A, 0, 1, 0))
  assert(#must(rt:advance(2, 1)).events == 0)
  at(must(rt:state(A)).facing, 1, 0)
end)

case("a bad intent keeps the previous one", function()
  local rt = mover(4, 100)
  must(rt:setMoveIntent(A, 0, 1, 1))
  for _, bad in ipairs { { 1, 0, 1.001 }, { 1, 0, -0.001 }, { 1, 0, 0 / 0 }, { math.huge, 0, 1 } } do
    fails(rt:setMoveIntent(A, table.unpack(bad)), "invalid_argument", "intent")
  end
  must(rt:advance(1, 1))
  at(must(rt:state(A)).position, 0, 4)
end)

case("events come in subject order, only for fighters that moved", function()
  local rt = runtime()
  for _, id in ipairs { C, A, B } do must(rt:registerFighter(id, "crowd", 0, 0, 1, 1, 2, 100)) end
  must(rt:setMoveIntent(C, 1, 0, 1))
  must(rt:setMoveIntent(A, -1, 0, 1))
  local r = rt:advance(7, 0.5)
  local events = must(r).events
  assert(r.code == "applied" and r.value.tick == 7 and #events == 2)
  assert(events[1].subject == A and events[1].kind == "moved" and events[2].subject == C)
  at(events[1].position, -1, 0)
end)

case("movement ticks may repeat or skip but not go back, and only seconds count", function()
  local rt = mover(1, 100)
  must(rt:setMoveIntent(A, 1, 0, 1))
  must(rt:advance(10, 1))
  must(rt:advance(10, 1))
  assert(#must(rt:advance(900, 0)).events == 0)
  fails(rt:advance(899, 1), "invalid_argument", "step")
  fails(rt:advance(901, -1), "invalid_argument", "step")
  fails(rt:advance(-1, 1), "invalid_argument", "tick")
  fails(rt:advance(901, math.huge), "invalid_argument")
  at(must(rt:state(A)).position, 2, 0)
end)

case("seconds are rounded to whole nanoseconds", function()
  local rt = mover(1000, 1e9)
  must(rt:setMoveIntent(A, 1, 0, 1))
  must(rt:advance(1, 1 / 60))
  at(must(rt:state(A)).position, 16.666667, 0)
end)
