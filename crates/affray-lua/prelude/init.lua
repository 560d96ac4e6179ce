-- Loads the prelude, and gives the host its entry points.
local native = ...
local shared, at_end_of_load = {}, {}

function shared.at_end_of_load(f) at_end_of_load[#at_end_of_load + 1] = f end

for name in ([[
  sandbox proxies packages freeze
  base/class base/tables base/sort base/strings base/json base/misc base/util
  constants rules/util rules/timings
  content/engine skills/skill skills/usable skills/modifiers skills/interaction skills/effects skills/skeleton
  skills/listeners skills/callbacks skills/describe content/cards content/packages content/stand_ins registry
  rules/classes rules/patterns rules/cards rules/marks rules/players rules/room rules/cues rules/data rules/targets
  rules/events rules/logic rules/moves rules/flows rules/pindian rules/changes
  rules/ask rules/ask_arrange rules/ask_use rules/requests
  legacy/views legacy/groups legacy/records legacy/questions legacy/methods legacy/triggers legacy/picks
  legacy/constructors
  testing/assertions testing/cases testing/fk_test
]]):gmatch("%S+") do
  native.prelude(name .. ".lua")(native, shared)
end

local entries = { redo_writes = shared.redo_writes, end_step = shared.end_step }
local end_loading = shared.begin_loading()

function entries.load(names, with_tests)
  -- Packages write to embedded skills as they do to their own, so these must be frozen too.
  native.prelude("content/embedded.lua")(native, shared)
  for position, name in ipairs(names) do
    shared.enter_package(position - 1)
    local package = shared.run_package(name)
    if package then shared.add_package(package, name) end
  end
  for position, name in ipairs(with_tests and names or {}) do
    shared.enter_package(position - 1)
    shared.load_tests(name)
  end
  for _, f in ipairs(at_end_of_load) do f() end
  return shared.describe()
end

function entries.seal(skill_names, description)
  end_loading(description, skill_names)
  shared.fix_members()
  native.anchor(description.codes, "codes")
  native.anchor(entries, "prelude")
end

function entries.test_names() return table.map(shared.tests, function(test) return test.name end) end

function entries.run_test(position) shared.tests[position].run() end

return entries
