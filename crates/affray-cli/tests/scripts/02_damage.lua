-- Health, poise and the choice of hit reaction.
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
local function runtime() return must(combat:newRuntime()) end

local function target(health, poise)
  local rt = runtime()
  must(rt:registerFighter(B, "dummy", 0, 0, health, poise, 1, 1))
  return rt, function(h, p) return must(rt:applyDamage(A, B, "Damage.Blunt", h, p, 0, 0, 0)) end
end

case("a light hit subtracts both pools and flinches; the source need not be a fighter", function()
  local rt = target(90, 40)
  local r = rt:applyDamage(A, B, "Damage.Blunt", 12.5, 6, 0, 0, 0)
  local o = must(r)
  assert(r.code == "applied" and o.source == A and o.target == B and o.reaction == "flinch")
  assert(o.health == 77.5 and o.poise == 34 and o.appliedHealthDamage == 12.5 and o.appliedPoiseDamage == 6)
  assert(must(rt:state(B)).health == 77.5 and must(rt:state(B)).maxHealth == 90)
end)

case("no health damage and little poise damage is no reaction", function()
  local _, hit = target(90, 40)
  assert(hit(0, 0).reaction == "none" and hit(0, 19).reaction == "none")
end)

case("stagger starts at exactly half the maximum poise in one hit", function()
  local _, under = target(90, 40)
  assert(under(1, 19.75).reaction == "flinch")
  local _, exact = target(90, 40)
  assert(exact(0, 20).reaction == "stagger")
end)

case("small hits never add up to a stagger, but emptying poise knocks down", function()
  local _, hit = target(90, 40)
  for _ = 1, 3 do assert(hit(1, 12).reaction == "flinch") end
  local o = hit(1, 12)
  assert(o.reaction == "knockdown" and o.poise == 0 and o.appliedPoiseDamage == 4)
end)

case("empty poise cannot be broken twice and does not refill with time", function()
  local rt, hit = target(90, 40)
  assert(hit(0, 400).reaction == "knockdown")
  must(rt:advance(1, 60))
  local o = hit(3, 400)
  assert(o.reaction == "flinch" and o.appliedPoiseDamage == 0 and o.poise == 0)
end)

case("a fighter without poise is never staggered", function()
  local _, hit = target(90, 0)
  assert(hit(1, 99).reaction == "flinch" and hit(0, 99).reaction == "none")
end)

case("death outranks knockdown and overkill is not counted", function()
  local _, hit = target(90, 40)
  local o = hit(500, 500)
  assert(o.reaction == "death" and o.health == 0 and o.appliedHealthDamage == 90 and o.appliedPoiseDamage == 40)
end)

case("death is reported once", function()
  local _, hit = target(90, 40)
  assert(hit(90, 0).reaction == "death")
  local o = hit(10, 0)
  assert(o.reaction == "none" and o.appliedHealthDamage == 0)
end)

case("a bad request changes nothing", function()
  local rt = target(90, 40)
  local bad = "invalid_argument"
  fails(rt:applyDamage("x", B, "Damage.Blunt", 1, 1, 0, 0, 0), bad, "source")
  fails(rt:applyDamage(A, "x", "Damage.Blunt", 1, 1, 0, 0, 0), bad, "target")
  for _, tag in ipairs { "", ".Fire", "Fire.", "Damage..Fire", "Damage Fire", "damage:fire" } do
    fails(rt:applyDamage(A, B, tag, 1, 1, 0, 0, 0), bad, "damageType")
  end
  fails(rt:applyDamage(A, B, "Fire", -1, 1, 0, 0, 0), bad, "healthDamage")
  fails(rt:applyDamage(A, B, "Fire", math.huge, 1, 0, 0, 0), bad, "healthDamage")
  fails(rt:applyDamage(A, B, "Fire", 1, -1, 0, 0, 0), bad, "poiseDamage")
  fails(rt:applyDamage(A, B, "Fire", 1, 1, 0, 0 / 0, 0), bad, "knockback")
  local s = must(rt:state(B))
  assert(s.health == 90 and s.poise == 40)
end)

case("knockback is reported, not applied", function()
  local rt = target(90, 40)
  local k = must(rt:applyDamage(A, B, "Damage.Blunt", 1, 0, 3, 1, -2)).knockback
  assert(k.x == 3 and k.y == 1 and k.z == -2)
  assert(#must(rt:advance(1, 0.5)).events == 0)
end)

case("poise recovery is explicit and stops at the maximum", function()
  local rt, hit = target(90, 40)
  hit(0, 35)
  assert(must(rt:recoverPoise(B, 10)) == 15)
  fails(rt:recoverPoise(B, -1), "invalid_argument", "amount")
  assert(must(rt:recoverPoise(B, 999)) == 40)
  assert(rt:recoverPoise(B, 1).code == "no_op")
end)
