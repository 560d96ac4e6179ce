local extension = Package:new("lantern")

-- It asks three questions in one use, and keeps state between them.
local barter = fk.CreateSkill { name = "lantern_barter" }
barter:addEffect(fk.Damaged, {
  on_use = function(_, _, _, player)
    local room = player.room
    room:addPlayerMark(player, "@lantern_oil", 1)
    local way = room:askToChoice(player, { choices = { "keep", "share" }, skill_name = barter.name })
    player:drawCards(1, barter.name)
    if way == "share" then
      local options = { targets = room.alive_players, min_num = 1, max_num = 1, skill_name = barter.name }
      for _, chosen in ipairs(room:askToChoosePlayers(player, options)) do
        chosen:drawCards(math.random(2), barter.name)
      end
    end
  end,
})
extension:loadSkillSkels { barter }

for _, name in ipairs { "lantern_keeper", "lantern_maker", "lantern_bearer" } do
  General:new(extension, name, "qun", 3):addSkills { barter.name }
end

return extension
