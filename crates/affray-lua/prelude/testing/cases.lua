-- Collects a package's test cases in `shared.tests`, each as `{ name, run }`.

local native, shared = ...

shared.tests = {}

local counts = {}

--- A case given to `skill:addTest`. It is named after its skill and its place among that skill's cases.
function shared.add_test(skill_name, case)
  counts[skill_name] = (counts[skill_name] or 0) + 1
  table.insert(shared.tests, {
    name = ("%s %d"):format(skill_name, counts[skill_name]),
    source = native.source_of(case),
    run = function() case(native.room, native.players[1]) end,
  })
end

local function test_names(entries)
  local names = {}
  for name in pairs(entries) do
    if type(name) == "string" and name:find("^[Tt]est") then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

local function add_case(name, case, suite, is_legacy)
  local steps = { suite.setup or suite.setUp or false, case, suite.tearDown or suite.teardown or false }
  table.insert(shared.tests, {
    name = name,
    source = native.source_of(case),
    run = function()
      for _, step in ipairs(steps) do
        if step then native.as_legacy(is_legacy, step, suite) end
      end
    end,
  })
end

local function add_suite(name, suite, is_legacy)
  if type(suite) == "function" then return add_case(name, suite, {}, is_legacy) end
  for _, method in ipairs(type(suite) == "table" and test_names(suite) or {}) do
    if type(suite[method]) == "function" then add_case(name .. "." .. method, suite[method], suite, is_legacy) end
  end
end

--- Runs a package's `test/test_*.lua`, and adds the global `Test*` tables and functions that they define. The cases
--- of a package with legacy skills see data as those skills do.
function shared.load_tests(package_name)
  local folder = ("packages/%s/test"):format(package_name)
  local files = table.filter(FileIO.isDir(folder) and FileIO.ls(folder) or {}, function(file)
    return file:find("^test_.*%.lua$")
  end)
  table.sort(files)
  for _, file in ipairs(files) do
    local earlier = test_names(_G)
    dofile(folder .. "/" .. file)
    for _, name in ipairs(test_names(_G)) do
      if not table.contains(earlier, name) then add_suite(name, _G[name], shared.is_legacy_package(package_name)) end
    end
  end
end
