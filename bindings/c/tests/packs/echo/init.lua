-- A skill that sets itself off for ever, through as much C stack as Lua allows.
local extension = Package:new("echo")
local echo = fk.CreateSkill { name = "echo" }
local function resound(_, _, _, player)
  string.gsub("x", ".", function() player.room:damage { to = player, damage = 1 } end)
end
echo:addEffect(fk.EventPhaseEnd, { on_use = resound })
echo:addEffect(fk.DamageInflicted, { on_cost = function() return true end, on_use = resound })
extension:loadSkillSkels { echo }
General:new(extension, "caller", "qun", 4):addSkill("echo")
return extension
