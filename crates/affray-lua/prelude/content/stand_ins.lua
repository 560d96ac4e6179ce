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
