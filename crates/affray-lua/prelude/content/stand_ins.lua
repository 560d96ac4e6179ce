-- Packages also configure FreeKill's bots and its settings pages. Neither is a rule, so both are given something
-- that takes any member and any call.

local native, shared = ...

local inert = {}
local function itself() return inert end
setmetatable(inert, {
  -- With no items, so that a loop over it ends.
  __index = function(_, key) return type(key) == "string" and inert or nil end,
  __newindex = function() end,
  __call = itself,
})

Fk.Ltk, SmartAI, SkillAI, TriggerSkillAI = inert, inert, inert, inert
shared.modules["ui_emu.preferences"] = inert

-- Packages read this to learn where FreeKill's own are kept.
UsingNewCore = false

for _, level in ipairs { "qInfo", "qWarning", "qCritical" } do
  fk[level] = function(text) if not native.is_playing() then print(text) end end
end
