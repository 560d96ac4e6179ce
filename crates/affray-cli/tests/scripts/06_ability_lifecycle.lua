-- Grants, cooldowns, injected time, cancelling and activation groups.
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
local function runtime() return must(combat:newRuntime()) end
local function grant(rt, owner, name)
  return must(rt:grantAbility(owner, name:find(":") and name or "combat-ability:" .. name)).grantId
end

case("grants count from 1 and the owner need not be a fighter", function()
  local rt = runtime()
  local g = must(rt:grantAbility("hero", "combat-ability:dash"))
  assert(g.grantId == 1 and math.type(g.grantId) == "integer")
  assert(g.ownerId == "hero" and g.definitionId == "combat-ability:dash" and g.cooldownSeconds == 0)
  assert(grant(rt, "hero", "dash") == 2)
  local a = must(rt:activateAbility(2, 0))
  assert(a.activationId == 1 and a.executionId == 1 and a.instanceId == 1 and a.grantId == 2 and a.ownerId == "hero")
end)

case("bad grant requests are refused and use up no id", function()
  local rt = runtime()
  fails(rt:grantAbility("hero", "dash"), "invalid_argument", "definitionId")
  fails(rt:grantAbility("hero", "Combat:dash"), "invalid_argument", "definitionId")
  fails(rt:grantAbility("", "combat-ability:dash"), "invalid_argument", "ownerId")
  fails(rt:grantAbility("hero", "combat-ability:moonwalk"), "not_found")
  fails(rt:abilityGrant(0), "invalid_argument", "grantId")
  fails(rt:abilityGrant(1), "not_found", "grantId")
  fails(rt:activateAbility(1, 0), "not_found", "grantId")
  assert(grant(rt, "hero", "dash") == 1)
  fails(rt:activateAbility(1, -1), "invalid_argument", "tick")
end)

case("a cooldown belongs to one grant and ends on the exact nanosecond", function()
  local rt = runtime()
  local g, twin = grant(rt, "hero", "teleport"), grant(rt, "hero", "teleport")
  must(rt:activateAbility(g, 0))
  assert(must(rt:abilityGrant(twin)).cooldownSeconds == 0)
  must(rt:advanceAbilities(1, 1.199999999))
  assert(fails(rt:activateAbility(g, 1), "precondition_violation", "cooldown").code == "rejected")
  must(rt:advanceAbilities(2, 0.000000001))
  must(rt:activateAbility(g, 2))
end)

case("only advanceAbilities moves ability time", function()
  local rt = runtime()
  local g = grant(rt, "hero", "heal")
  must(rt:activateAbility(g, 0))
  must(rt:advance(500, 10))
  local step = must(rt:advanceAbilities(1, 0))
  assert(step.advances[1].phase == "windup" and step.advances[1].elapsedSeconds == 0)
  near(must(rt:abilityGrant(g)).cooldownSeconds, 1.5)
end)

case("one long step crosses every phase and reports completion once", function()
  local rt = runtime()
  local g = grant(rt, "hero", "heal")
  must(rt:activateAbility(g, 0))
  local step = must(rt:advanceAbilities(1, 1))
  assert(step.advances[1].phase == "completed" and step.completedCount == 1 and step.activeCount == 0)
  near(step.advances[1].elapsedSeconds, 0.88)
  near(must(rt:abilityGrant(g)).cooldownSeconds, 0.5)
  step = must(rt:advanceAbilities(2, 1))
  assert(#step.advances == 0 and step.completedCount == 0 and must(rt:abilityGrant(g)).cooldownSeconds == 0)
end)

case("ability ticks strictly increase and a refused step changes nothing", function()
  local rt = runtime()
  local g = grant(rt, "hero", "heal")
  must(rt:activateAbility(g, 0))
  must(rt:advanceAbilities(5, 0.1))
  fails(rt:advanceAbilities(5, 0.1), "conflict", "tick")
  fails(rt:advanceAbilities(4, 0.1), "invalid_argument", "tick")
  fails(rt:advanceAbilities(6, -0.1), "invalid_argument", "delta")
  fails(rt:advanceAbilities(6, 0 / 0), "invalid_argument")
  near(must(rt:abilityGrant(g)).cooldownSeconds, 1.4)
  near(must(rt:advanceAbilities(6, 0.1)).advances[1].elapsedSeconds, 0.2)
end)

case("a step older than an activation is refused whole", function()
  local rt = runtime()
  local g = grant(rt, "hero", "heal")
  must(rt:activateAbility(g, 0))
  must(rt:activateAbility(grant(rt, "rival", "heal"), 9))
  fails(rt:advanceAbilities(8, 0.1), "invalid_argument", "tick")
  near(must(rt:abilityGrant(g)).cooldownSeconds, 1.5)
  near(must(rt:advanceAbilities(9, 0.1)).advances[1].elapsedSeconds, 0.1)
end)

case("cancelling ends the activation and refunds no cooldown", function()
  local rt = runtime()
  local g = grant(rt, "hero", "throw")
  local id = must(rt:activateAbility(g, 0)).activationId
  local cancelled = must(rt:cancelAbility(id, 0))
  assert(cancelled.activationId == id and cancelled.phase == "cancelled")
  fails(rt:cancelAbility(id, 0), "not_found", "activationId")
  fails(rt:cancelAbility(0, 0), "invalid_argument")
  local step = must(rt:advanceAbilities(1, 0.125))
  assert(#step.advances == 0 and step.completedCount == 0)
  near(must(rt:abilityGrant(g)).cooldownSeconds, 0.375)
end)

case("an exclusive ability replaces a replaceable one and spares independent ones", function()
  local rt = runtime()
  local swing = must(rt:activateAbility(grant(rt, "hero", "heavy-attack"), 0)).activationId
  local buff = must(rt:activateAbility(grant(rt, "hero", "buff"), 0)).activationId
  local parry = must(rt:activateAbility(grant(rt, "hero", "parry"), 0)).activationId
  local step = must(rt:advanceAbilities(1, 0.01))
  assert(#step.advances == 2 and step.advances[1].activationId == buff and step.advances[2].activationId == parry)
  fails(rt:cancelAbility(swing, 1), "not_found")
end)

case("a blocking ability stops only its owner's exclusive abilities, at no cost to them", function()
  local rt = runtime()
  local block = must(rt:activateAbility(grant(rt, "hero", "block"), 0)).activationId
  local dash = grant(rt, "hero", "dash")
  fails(rt:activateAbility(dash, 0), "conflict", "activationGroup")
  fails(rt:activateAbility(grant(rt, "hero", "death"), 0), "conflict", "activationGroup")
  assert(must(rt:abilityGrant(dash)).cooldownSeconds == 0)
  assert(must(rt:activateAbility(grant(rt, "hero", "jump"), 0)).activationId == 2)
  must(rt:activateAbility(grant(rt, "rival", "dash"), 0))
  must(rt:cancelAbility(block, 0))
  must(rt:activateAbility(dash, 0))
end)

case("per-execution abilities overlap, per-owner ones do not", function()
  local rt = runtime()
  local jump, block = grant(rt, "hero", "jump"), grant(rt, "hero", "block")
  assert(must(rt:activateAbility(jump, 0)).instanceId == 2) -- the block grant took instance 1
  assert(must(rt:activateAbility(jump, 0)).instanceId == 3)
  assert(must(rt:activateAbility(block, 0)).instanceId == 1)
  fails(rt:activateAbility(block, 0), "conflict", "grantId")
  assert(must(rt:advanceAbilities(1, 0.01)).activeCount == 3)
end)

case("a grant can be revoked only while idle", function()
  local rt = runtime()
  local g = grant(rt, "hero", "jump")
  must(rt:activateAbility(g, 0))
  fails(rt:revokeAbility(g), "conflict", "grantId")
  must(rt:advanceAbilities(1, 1))
  must(rt:revokeAbility(g))
  fails(rt:abilityGrant(g), "not_found")
  assert(grant(rt, "hero", "jump") == g + 1)
end)
