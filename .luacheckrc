std = "lua54"
max_line_length = 120
include_files = { "crates/**/*.lua", "bindings/**/*.lua", "packs/**/*.lua" }
-- Callbacks list the arguments that they are given, used or not.
unused_args = false

local function may_define(names)
  local globals = {}
  for name in names:gmatch("%S+") do globals[#globals + 1] = name end
  return globals
end

-- The prelude's globals are FreeKill's API. It also replaces and extends Lua's library.
files["crates/affray-lua/prelude"] = {
  allow_defined_top = true,
  ignore = { "131" }, -- a global that only packages use
  globals = may_define [[
    collectgarbage debug dofile ipairs load loadfile math next os pairs pcall print rawget rawset require setmetatable
    string table xpcall
  ]],
}

-- These the prelude defines from lists of names, or works out when they are read.
stds.computed = {
  globals = may_define [[
    AimData CardEffectData DamageData EquipCard FilterSkill HpLostData JudgeData MaxHpChangedData MoveCardsData
    PindianData PropertyChangeData RecoverData RespondCardData ReviveData Self ShieldChangedData SinglePindianData
    TargetModSkill TrickCard TurnData UseCardData Weapon
  ]],
}
files["crates/affray-lua"] = { std = "+computed" }

-- The arena's host, and the scripts that test it.
files["crates/affray-lua/src"] = { globals = may_define "eve dofile load loadfile print" }
files["crates/affray-cli/tests/scripts"] = {
  read_globals = { "eve" },
  max_line_length = 130,
  ignore = { "581" }, -- `not (a <= b)`, which unlike `a > b` holds for NaN
}
files["crates/affray-lua/tests/odd_arguments.lua"] = { read_globals = may_define "combat crowd methods subject" }

-- Packages that test the FreeKill host.
local package = { allow_defined_top = true, ignore = { "131" }, read_globals = { "table" }, std = "+computed" }
files["crates/affray-lua/tests/*/**/*.lua"] = package
files["crates/affray-cli/tests/packages"] = package
files["crates/affray/tests/saves/packs"] = package
files["bindings/c/tests/packs"] = package
files["crates/affray-cli/tests/packages/lantern_*/**/*.lua"] = { max_line_length = 130 }
