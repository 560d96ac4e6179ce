-- registerTimelineAbility: schema, split-to-phase mapping, triggers and events.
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
local function near(got, want)
  if not (math.abs(got - want) <= 1e-9) then error(("wanted %.12g, got %.12g"):format(want, got), 2) end
end
local function runtime() return must(combat:newRuntime()) end
local function grant(rt, owner, name)
  return must(rt:grantAbility(owner, name:find(":") and name or "combat-ability:" .. name)).grantId
end
local function swap(text, old, new)
  local from, to = text:find(old, 1, true)
  return text:sub(1, assert(from, old) - 1) .. new .. text:sub(to + 1)
end
local function timeline(action, ms, splitsMs, tracks)
  local splits = {}
  for i, split in ipairs(splitsMs) do splits[i] = split * 1000000 end
  return ([[{"schema":"eve.action.timeline","schemaVersion":4,"actionId":"%s","durationNs":%d,
    "animationUri":"","animationSections":[],"splitTimestampsNs":[%s],"tracks":[%s],"metadata":{},
    "montage":{"basePlayRate":1,"looping":false,"footIk":false,"animationLayer":0,
    "defaultBlendInNs":0,"defaultBlendOutNs":0,"blendOutOffsetNs":0,"rootMotionHorizontal":true,
    "rootMotionVertical":true,"rootMotionRotation":true}}]]):format(
    action, ms * 1000000, table.concat(splits, ","), tracks or "")
end
local function track(id, notifies, states)
  return ('{"id":"%s","label":"","kind":"gameplay","muted":false,"locked":false,"notifies":[%s],"states":[%s]}')
    :format(id, table.concat(notifies, ","), table.concat(states or {}, ","))
end
local function notify(id, ms, payload)
  return ('{"id":"%s","type":"game:event","timeNs":%d,"payload":%s,"enabled":true}')
    :format(id, ms * 1000000, payload or "{}")
end
local function window(id, fromMs, toMs)
  return ('{"id":"%s","type":"game:window","startNs":%d,"endNs":%d,"payload":{},"enabled":true}')
    :format(id, fromMs * 1000000, toMs * 1000000)
end

local function register(rt, json, trigger, instancing)
  return rt:registerTimelineAbility("skill:cut", json, 0, instancing or "per-execution", "independent", trigger or "")
end
-- One letter per 100 ms: windup, active, recover, completed.
local function phases(json)
  local rt, seen = runtime(), ""
  must(register(rt, json))
  must(rt:activateAbility(grant(rt, "hero", "skill:cut"), 0))
  for tick = 1, 50 do
    seen = seen .. must(rt:advanceAbilities(tick, 0.1)).advances[1].phase:sub(1, 1)
    if seen:sub(-1) == "c" then break end
  end
  return seen
end
local function refused(json, path)
  local rt = runtime()
  fails(register(rt, json), "invalid_argument", path)
  fails(rt:grantAbility("hero", "skill:cut"), "not_found")
end

case("registration reports the action, its length and its sections", function()
  local d = must(register(runtime(), timeline("move:cut", 900, { 300, 500 })))
  assert(d.definitionId == "skill:cut" and d.actionId == "move:cut" and d.sectionCount == 3)
  near(d.durationSeconds, 0.9)
end)

case("the first two splits bound the phases and later ones do not", function()
  assert(phases(timeline("move:cut", 400, {})) == "aaac")
  assert(phases(timeline("move:cut", 600, { 300 })) == "wwaaac")
  assert(phases(timeline("move:cut", 900, { 300, 500 })) == "wwaarrrrc")
  assert(phases(timeline("move:cut", 900, { 300, 500, 600, 800 })) == "wwaarrrrc")
  assert(phases(timeline("move:cut", 0, {})) == "c")
end)

case("montage play rate and looping leave phase timing alone", function()
  local json = swap(timeline("move:cut", 400, {}), '"basePlayRate":1,"looping":false', '"basePlayRate":2.5,"looping":true')
  assert(phases(json) == "aaac")
end)

case("a version 1 timeline is still read", function()
  assert(phases([[{"schema":"eve.action.timeline","schemaVersion":1,"actionId":"move:old",
    "durationNs":300000000,"animationUri":"","tracks":[],"metadata":{}}]]) == "aac")
end)

case("splits rise strictly and lie strictly inside", function()
  refused(timeline("move:cut", 500, { 0 }), "splitTimestampsNs[0]")
  refused(timeline("move:cut", 500, { 100, 500 }), "splitTimestampsNs[1]")
  refused(timeline("move:cut", 500, { 200, 200 }), "splitTimestampsNs[1]")
end)

case("a bad document names the field and registers nothing", function()
  local good = timeline("move:cut", 500, {})
  refused(swap(good, "eve.action.timeline", "other"), "schema")
  refused(swap(good, '"schemaVersion":4', '"schemaVersion":5'), "schemaVersion")
  refused(swap(good, "move:cut", "cut"), "actionId")
  refused(swap(good, "500000000", "0.5"), "durationNs")
  refused(swap(good, '"basePlayRate":1', '"basePlayRate":0'), "montage.basePlayRate")
  refused(swap(good, '"metadata"', '"extra"'), "metadata")
  fails(register(runtime(), good:sub(1, -2)), "parse_error")
end)

case("track items are in range, in order and uniquely named", function()
  local function with(...) return timeline("move:cut", 500, {}, track("lane:main", ...)) end
  refused(with { notify("n:a", 501) }, "tracks[0].notifies[0].timeNs")
  refused(with { notify("n:a", 200), notify("n:b", 100) }, "tracks[0].notifies[1].timeNs")
  refused(with({ notify("n:a", 100) }, { window("n:a", 0, 100) }), "tracks[0].states[0].id")
  refused(with({}, { window("w:a", 100, 100) }), "tracks[0].states[0]")
  refused(swap(with { notify("n:a", 1) }, ',"enabled":true', ""), "tracks[0].notifies[0].enabled")
end)

case("bad settings register nothing, and an id is taken once", function()
  local rt, good, bad = runtime(), timeline("move:cut", 500, {}), "invalid_argument"
  fails(rt:registerTimelineAbility("cut", good, 0, "per-owner", "independent", ""), bad, "definitionId")
  fails(rt:registerTimelineAbility("skill:cut", good, -1, "per-owner", "independent", ""), bad, "cooldown")
  fails(rt:registerTimelineAbility("skill:cut", good, 0, "shared", "independent", ""), bad, "instancing")
  fails(rt:registerTimelineAbility("skill:cut", good, 0, "per-owner", "exclusive", ""), bad, "activationGroup")
  fails(register(rt, good, "Event..X"), bad, "triggerTag")
  must(register(rt, good))
  fails(register(rt, good), "already_exists")
  fails(rt:registerTimelineAbility("combat-ability:dash", good, 0, "per-owner", "independent", ""), "already_exists")
end)

case("a non-instanced ability has instance 0 and runs once per grant", function()
  local rt = runtime()
  must(register(rt, timeline("move:cut", 500, {}), "", "non-instanced"))
  local g = grant(rt, "hero", "skill:cut")
  assert(must(rt:activateAbility(g, 0)).instanceId == 0)
  fails(rt:activateAbility(g, 0), "conflict", "grantId")
end)

case("a trigger matches its exact tag, for one owner, and activates nothing", function()
  local rt = runtime()
  must(register(rt, timeline("move:cut", 500, {}), "Event.Hit"))
  for _, owner in ipairs { "hero", "rival", "hero" } do grant(rt, owner, "skill:cut") end
  local function matches(owner, tag) return table.concat(must(rt:matchingAbilities(owner, tag)), ",") end
  assert(matches("hero", "Event.Hit") == "1,3" and matches("nobody", "Event.Hit") == "")
  for _, tag in ipairs { "Event", "Event.Hit.Head", "event.hit" } do assert(matches("hero", tag) == "") end
  fails(rt:matchingAbilities("hero", "Event."), "invalid_argument", "eventTag")
  assert(must(rt:advanceAbilities(1, 0)).activeCount == 0)
end)

case("timeline events fire once, in order, and feed applyTimelineDamage", function()
  local rt = runtime()
  must(rt:registerFighter(B, "dummy", 0, 0, 50, 10, 1, 1))
  must(register(rt, timeline("move:cut", 400, { 100, 300 }, track("lane:main",
    { notify("n:start", 0), notify("n:hit", 200, '{"damageType":"Damage.Cut","amount":14}'), notify("n:end", 400) },
    { window("a:blade", 100, 200) }))))
  must(rt:activateAbility(grant(rt, "hero", "skill:cut"), 0))
  local log = {}
  for tick, seconds in ipairs { 0, 0, 0.2, 5 } do
    for _, e in ipairs(must(rt:advanceAbilities(tick, seconds)).advances[1].events) do
      log[#log + 1] = ("%d %s %s"):format(tick, e.kind, e.itemId)
      if e.itemId == "n:hit" then
        assert(e.trackId == "lane:main" and e.type == "game:event")
        near(e.timeSeconds, 0.2)
        must(rt:applyTimelineDamage(A, B, e.payloadJson))
      end
    end
  end
  assert(table.concat(log, "; ")
    == "1 notify n:start; 3 state_enter a:blade; 3 state_exit a:blade; 3 notify n:hit; 4 notify n:end")
  assert(must(rt:state(B)).health == 36)
end)
