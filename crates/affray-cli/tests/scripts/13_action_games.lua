-- Poses, teams, healing, shapes, projectiles, windows, buffering, hit-stop and snapshots.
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
  if r.ok or d.code ~= code or d.path ~= path then
    error(("wanted %s at %s, got %s"):format(code, path, r.status.summary), 2)
  end
end
local function kinds(rt)
  local out = {}
  for i, happening in ipairs(must(rt:happenings())) do out[i] = happening.kind end
  return table.concat(out, " ")
end
local function grant(rt, owner, name) return must(rt:grantAbility(owner, "combat-ability:" .. name)).grantId end

-- A is at the origin, its enemy B to the east, and its ally C nearer by to the north.
local function field()
  local rt = must(combat:newRuntime())
  must(rt:registerFighter(C, "squire", 0, 2, 50, 20, 4, 100, 1))
  must(rt:registerFighter(A, "hero", 0, 0, 50, 20, 4, 100, 1))
  must(rt:registerFighter(B, "ogre", 5, 0, 50, 20, 4, 100, 2, 1))
  return rt
end

case("a game sets poses and teams", function()
  local rt = field()
  local s = must(rt:setPose(A, 1, 2, 3, 4, 0, -9))
  assert(s.position.z == 2 and s.velocity.x == 3 and s.facing.z == -1 and s.team == 1 and s.radius == 0.5)
  assert(must(rt:setPose(A, 0, 0, 0, 0)).facing.z == -1)
  fails(rt:setPose(A, 0 / 0, 0, 0, 0), "invalid_argument", "pose")
  assert(must(rt:nearestEnemy(A)) == B)
  assert(must(rt:setTeam(C)).team == nil and must(rt:nearestEnemy(A)) == C)
  fails(rt:setTeam(C, 256), "invalid_argument", "team")
  must(rt:setTeam(B, 1))
  must(rt:setTeam(C, 1))
  assert(rt:nearestEnemy(A).hasValue == false)
  local all = must(rt:fighters())
  assert(#all == 3 and all[1].subject == A and all[3].ownerId == "squire")
end)

case("the living are healed and the dead revived", function()
  local rt = field()
  assert(rt:heal(B, 5).code == "no_op")
  must(rt:applyDamage(A, B, "Damage.Cut", 8, 0, 0, 0, 0))
  local hit = must(rt:happenings())[1]
  assert(hit.kind == "hit" and hit.source == A and hit.damageType == "Damage.Cut" and hit.health == 42)
  assert(must(rt:heal(B, 99)) == 8 and must(rt:happenings())[1].amount == 8)
  fails(rt:revive(B, 10), "precondition_violation", "subject")
  must(rt:applyDamage(A, B, "Damage.Cut", 99, 99, 0, 0, 0))
  local s = must(rt:revive(B, 10))
  assert(s.health == 10 and s.poise == 20 and kinds(rt) == "revived")
  must(rt:setReactionPolicy(0.1, 3))
  assert(must(rt:applyDamage(A, B, "Damage.Cut", 2, 1, 0, 0, 0)).reaction == "none")
  assert(must(rt:applyDamage(A, B, "Damage.Cut", 2, 2, 0, 0, 0)).reaction == "stagger")
end)

case("shapes find fighters, for a provider too", function()
  local rt, asked = field(), 0
  local function check()
    assert(table.concat(must(rt:fightersInCircle(0, 0, 4)), " ") == A .. " " .. B .. " " .. C)
    assert(table.concat(must(rt:fightersInArc(1, 0, 9, 1, 0, 90)), " ") == B and must(rt:nearestEnemy(B)) == A)
    asked = asked + 1
    return { phase = "arrived" }
  end
  check()
  must(rt:navigateTo(A, 9, 9, 0))
  must(rt:setNavigationProvider(check))
  local arrivals = must(rt:advance(1, 1)).arrivals
  assert(asked == 2 and #arrivals == 1 and arrivals[1] == A)
  fails(rt:fightersInArc(0, 0, 1, 0, 0, 90), "invalid_argument", "shape")
end)

case("a projectile flies until it touches an enemy", function()
  local rt = field()
  fails(rt:launchProjectile(A, 0, 0, 2, 0, 0, 5, "Bad Tag", -1, 0), "invalid_argument", "damageType")
  assert(must(rt:launchProjectile(A, 0, 0, 2, 0, 0, 5, "Damage.Arrow", 7, 0)) == 1)
  must(rt:advance(1, 1))
  local arrow = must(rt:projectiles())[1]
  assert(arrow.source == A and arrow.position.x == 2 and arrow.remainingSeconds == 4)
  must(rt:advance(2, 2))
  local landed = must(rt:happenings())[1]
  assert(kinds(rt) == "landed hit" and landed.target == B and landed.position.x == 4)
  assert(must(rt:state(B)).health == 43 and #must(rt:projectiles()) == 0)
end)

case("a window defends while it is open", function()
  local rt = field()
  assert(must(rt:addAbilityWindow("combat-ability:parry", "parry", 0.1, 0.2)).windows[1].toSeconds == 0.2)
  fails(rt:addAbilityWindow("combat-ability:parry", "parry", 0, 9), "invalid_argument", "windows")
  local d = must(rt:abilityDefinition("combat-ability:parry"))
  assert(#d.windows == 1 and d.activationGroup == "exclusive-blocking" and d.adapter == "guard")
  must(rt:activateAbility(grant(rt, "ogre", "parry"), 0))
  assert(must(rt:applyDamage(A, B, "Damage.Cut", 1, 0, 0, 0, 0)).defence == nil)
  must(rt:advanceAbilities(1, 0.1))
  local o = must(rt:applyDamage(A, B, "Damage.Cut", 1, 0, 0, 0, 0))
  assert(o.defence == "parry" and o.health == 49)
end)

case("buffered input starts when a cancel window opens", function()
  local rt = field()
  must(rt:addAbilityWindow("combat-ability:heavy-attack", "cancel", 0.5, 0.9, "combat-ability:dash"))
  local swing, dash = grant(rt, "hero", "heavy-attack"), grant(rt, "hero", "dash")
  assert(must(rt:bufferAbility(swing, 0, 1)).activationId == 1 and must(rt:canActivateAbility(dash)) == false)
  assert(must(rt:bufferAbility(dash, 0, 1)) == nil and #must(rt:abilityGrants("hero")) == 2)
  must(rt:advanceAbilities(1, 0.5))
  assert(kinds(rt):find("cancelled") and must(rt:exclusiveAbility("hero")).activationId == 2)
  assert(must(rt:exclusiveAbility("ogre")) == nil and must(rt:clock()) == 0.5)
end)

case("hit-stop holds a fighter still", function()
  local rt = field()
  must(rt:setMoveIntent(A, -1, 0, 1))
  must(rt:hitStop(A, 0.5))
  must(rt:advance(1, 1))
  assert(must(rt:state(A)).position.x == -2)
  fails(rt:hitStop(A, -1), "invalid_argument", "seconds")
end)

case("a snapshot brings back the same state, in any runtime", function()
  local rt, other = field(), must(combat:newRuntime())
  local saved, before = must(rt:snapshot()), must(rt:checksum())
  must(rt:unregisterFighter(B))
  assert(before:match("^%x+$") and #before == 16 and must(rt:checksum()) ~= before)
  for _, each in ipairs { rt, other } do
    must(each:restore(saved))
    assert(must(each:checksum()) == before and must(each:state(B)).health == 50)
  end
end)

case("a trigger can take the tags below its own", function()
  local rt = field()
  local json = [[{"schema":"eve.action.timeline","schemaVersion":1,"actionId":"move:riposte","durationNs":1,
    "animationUri":"","tracks":[],"metadata":{}}]]
  must(rt:registerTimelineAbility("combat-ability:riposte", json, 0, "per-owner", "independent", "Event.Hit", true))
  local g = grant(rt, "hero", "riposte")
  assert(must(rt:matchingAbilities("hero", "Event.Hit.Head"))[1] == g)
end)
