-- The script entry, the uniform Result shape, and fighter registration.
local combat = eve.Combat()
local A = "0a000000-0000-4000-8000-00000000000a"
local B = "5b000000-0000-4000-8000-00000000000b"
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

case("the module names itself and hands out an owned runtime", function()
  assert(combat:getName() == "Combat")
  local created = combat:newRuntime()
  assert(created.ok == true and created.code == "applied" and created.ownership == "owned")
  assert(created.value:ownership() == "owned")
end)

case("a success carries a value and no diagnostics", function()
  local r = runtime():registerFighter(A, "team:red", 2, -3, 120, 30, 5, 18)
  assert(r.ok == true and r.code == "ok" and r.hasValue == true)
  assert(#r.diagnostics == 0 and r.checked == true and r.ignored == false and r.ignoreReason == "")
  assert(r.status.ok == true and r.status.code == "ok" and r.status.diagnosticCount == 0)
end)

case("a failure carries one diagnostic and no value", function()
  local r = runtime():state("not-a-uuid")
  assert(r.ok == false and r.code == "rejected" and r.hasValue == false and r.value == nil)
  assert(r.status.ok == false and r.status.code == "rejected" and r.status.diagnosticCount == 1)
  assert(r.status.summary:find("^rejected: "))
  local d = r.diagnostics[1]
  assert(d.code == "invalid_argument" and d.severity == "error" and d.path == "subject")
  assert(#d.message > 0 and type(d.source) == "string" and type(d.details) == "table")
end)

case("a new fighter is at rest, at full health, facing +x", function()
  local s = must(runtime():registerFighter(A, "team:red", 2, -3, 120, 30, 5, 18))
  assert(s.subject == A and s.ownerId == "team:red" and s.navigating == false)
  assert(s.health == 120 and s.maxHealth == 120 and s.poise == 30 and s.maxPoise == 30)
  at(s.position, 2, -3)
  at(s.velocity, 0, 0)
  at(s.facing, 1, 0)
end)

case("a second registration of one subject changes nothing", function()
  local rt = runtime()
  must(rt:registerFighter(A, "team:red", 0, 0, 120, 30, 5, 18))
  assert(fails(rt:registerFighter(A, "team:blue", 9, 9, 1, 1, 1, 1), "already_exists").code == "conflict")
  local s = must(rt:state(A))
  assert(s.ownerId == "team:red" and s.health == 120)
end)

case("a refused registration leaves no half of a fighter", function()
  local rt, bad = runtime(), "invalid_argument"
  fails(rt:registerFighter("00000000-0000-0000-0000-000000000000", "o", 0, 0, 9, 9, 1, 1), bad, "subject")
  fails(rt:registerFighter(A, "o", 0, 0, -1, 9, 1, 1), bad, "health")
  fails(rt:registerFighter(A, "o", 0, 0, 9, 0 / 0, 1, 1), bad, "poise")
  fails(rt:registerFighter(A, "", 0, 0, 9, 9, 1, 1), bad, "ownerId")
  fails(rt:registerFighter(A, "o", math.huge, 0, 9, 9, 1, 1), bad, "movement")
  fails(rt:registerFighter(A, "o", 0, 0, 9, 9, 0, 1), bad, "movement")
  fails(rt:registerFighter(A, "o", 0, 0, 9, 9, 1, 0), bad, "movement")
  assert(fails(rt:state(A), "not_found").code == "not_found")
  must(rt:registerFighter(A, "o", 0, 0, 0, 0, 1, 1))
end)

case("commands on an unknown subject report not_found", function()
  local rt = runtime()
  fails(rt:setMoveIntent(A, 1, 0, 1), "not_found")
  fails(rt:navigateTo(A, 1, 0, 1), "not_found")
  fails(rt:stop(A), "not_found")
  fails(rt:applyDamage(B, A, "Damage.Fire", 1, 0, 0, 0, 0), "not_found")
end)

case("results are copies and runtimes are separate", function()
  local one, two = runtime(), runtime()
  local s = must(one:registerFighter(A, "o", 1, 1, 50, 5, 1, 1))
  s.health, s.position.x = 0, 99
  assert(must(one:state(A)).health == 50)
  at(must(one:state(A)).position, 1, 1)
  fails(two:state(A), "not_found")
end)

case("an unregistered fighter is gone and its id is free", function()
  local rt = runtime()
  must(rt:registerFighter(A, "o", 1, 1, 50, 5, 1, 1))
  must(rt:unregisterFighter(A))
  fails(rt:state(A), "not_found")
  fails(rt:unregisterFighter(A), "not_found")
  assert(must(rt:registerFighter(A, "o", 0, 0, 7, 5, 1, 1)).health == 7)
end)

case("a subject is one fighter in either letter case", function()
  local rt = runtime()
  must(rt:registerFighter(A:upper(), "o", 0, 0, 50, 5, 1, 1))
  must(rt:applyDamage(B, A, "Damage.Fire", 5, 0, 0, 0, 0))
  local s = must(rt:state(A:upper()))
  assert(s.subject == A and s.health == 45)
end)
