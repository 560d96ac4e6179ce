-- The grid provider. No case depends on how equal routes are ranked.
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
local function kinds(r)
  local out = {}
  for i, e in ipairs(must(r).events) do out[i] = e.kind end
  return table.concat(out, " ")
end
local function grid(rows) -- first row is y = 0; "#" is blocked
  local map = must(combat:newPathfinder(#rows[1], #rows))
  for y, row in ipairs(rows) do
    for x in row:gmatch("()#") do must(map:setBlocked(x - 1, y - 1, true)) end
  end
  return map
end

local function walker(rows, x, z)
  local rt, map = runtime(), grid(rows)
  must(rt:setNavigationProvider(must(combat:newPathfinderNavigation(map, 0, 0, 1))))
  must(rt:registerFighter(B, "bot", x, z, 10, 10, 1, 1000))
  return rt, map
end

case("a fighter follows the only corridor, cell by cell, and arrives", function()
  local rt = walker({ ".#..", ".#.#", "...#" }, 0.5, 0.5)
  must(rt:navigateTo(B, 3.5, 0.5, 0.01))
  for tick, cell in ipairs { { 0, 1 }, { 0, 2 }, { 1, 2 }, { 2, 2 }, { 2, 1 }, { 2, 0 }, { 3, 0 } } do
    assert(kinds(rt:advance(tick, 1)) == (tick < 7 and "moved" or "moved arrived"))
    at(must(rt:state(B)).position, cell[1] + 0.5, cell[2] + 0.5)
  end
end)

case("origin and cell size project world to grid, and the aim is the next cell's centre", function()
  local rt = runtime()
  must(rt:setNavigationProvider(must(combat:newPathfinderNavigation(grid { "..." }, -20, -8, 8))))
  must(rt:registerFighter(B, "bot", -12.5, -1.375, 10, 10, 1, 1000)) -- cell (0, 0); next centre (-8, -4)
  must(rt:navigateTo(B, 3, -7, 0))
  must(rt:advance(1, 0.5))
  local length = math.sqrt(4.5 ^ 2 + 2.625 ^ 2)
  at(must(rt:state(B)).velocity, 4.5 / length, -2.625 / length)
end)

case("inside the goal's cell the aim is the goal itself", function()
  local rt = walker({ "." }, 0.1, 0.1)
  must(rt:navigateTo(B, 0.7, 0.9, 0))
  must(rt:advance(1, 0.5))
  at(must(rt:state(B)).position, 0.4, 0.5)
end)

case("blocking and unblocking take effect on the very next step", function()
  local rt, map = walker({ ".....", ".###.", "....." }, 0.5, 0.5)
  must(rt:navigateTo(B, 4.5, 0.5, 0))
  must(rt:advance(1, 0.125))
  at(must(rt:state(B)).velocity, 1, 0)
  must(map:setBlocked(3, 0, true))
  assert(map:isWalkable(3, 0) == false and map:isWalkable(2, 0) == true and map:isWalkable(-1, 0) == false)
  must(rt:advance(2, 0.125))
  assert(must(rt:state(B)).velocity.z > 0.9)
  must(map:setBlocked(3, 0, false))
  must(rt:advance(3, 0.125))
  assert(must(rt:state(B)).velocity.x > 0.9)
end)

case("a cost change reroutes only once the detour is cheaper", function()
  local rt, map = walker({ ".....", ".###.", "....." }, 0.5, 0.5)
  must(rt:navigateTo(B, 4.5, 0.5, 0))
  must(map:setCellCost(2, 0, 4.5)) -- straight 7.5, detour 8
  must(rt:advance(1, 0.01))
  at(must(rt:state(B)).velocity, 1, 0)
  must(map:setCellCost(2, 0, 5.5)) -- straight 8.5
  must(rt:advance(2, 0.01))
  assert(must(rt:state(B)).velocity.z > 0.9)
end)

case("ortho8 takes diagonals but never cuts a corner", function()
  for corner, want in pairs { ["."] = { 0.5 ^ 0.5, 0.5 ^ 0.5 }, ["#"] = { 0, 1 } } do
    local rt, map = walker({ "." .. corner, ".." }, 0.5, 0.5)
    must(map:setTopology("ortho8"))
    must(rt:navigateTo(B, 1.5, 1.5, 0))
    must(rt:advance(1, 0.1))
    at(must(rt:state(B)).velocity, want[1], want[2])
  end
end)

case("an unreachable goal is not_found and freezes the whole frame until a way opens", function()
  local rt, map = walker({ ".#." }, 0.5, 0.5)
  must(rt:registerFighter(A, "hero", 0, 0, 10, 10, 1, 1000))
  must(rt:setMoveIntent(A, -1, 0, 1))
  must(rt:navigateTo(B, 2.5, 0.5, 0))
  fails(rt:advance(1, 1), "not_found", B)
  at(must(rt:state(A)).position, 0, 0)
  assert(must(rt:state(B)).navigating)
  must(map:setBlocked(1, 0, false))
  assert(kinds(rt:advance(1, 1)) == "moved moved")
  at(must(rt:state(A)).position, -1, 0) -- direct intents ignore the grid
end)

case("a blocked or outside goal is unreachable, unless already within the radius", function()
  local rt = walker({ ".#" }, 0.5, 0.5)
  for _, goal in ipairs { { 1.5, 0.5 }, { -0.25, 0.5 }, { 0.5, 1 } } do
    must(rt:navigateTo(B, goal[1], goal[2], 0.1))
    fails(rt:advance(1, 1), "not_found")
  end
  must(rt:navigateTo(B, 1.5, 0.5, 1))
  assert(kinds(rt:advance(1, 1)) == "arrived")
end)

case("bad grids and projections are refused", function()
  local map = grid { ".." }
  fails(combat:newPathfinder(0, 4), "invalid_argument")
  fails(map:setBlocked(2, 0, true), "invalid_argument")
  fails(map:setTopology("spiral"), "invalid_argument")
  fails(combat:newPathfinderNavigation(map, 0, 0, 0), "invalid_argument", "config")
  fails(combat:newPathfinderNavigation(map, 0 / 0, 0, 1), "invalid_argument", "config")
end)
