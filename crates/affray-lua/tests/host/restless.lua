-- Skills that keep state in every way that a package can. Whatever they read goes into a tag, and so into the
-- checksum.
local extension = Package:new("restless")

local ledger = { uses = 0, seats = {} }
Tally = 0

local function mix(room, ...)
  local digest = room:getTag("digest") or 0
  for _, value in ipairs { ... } do
    for _, byte in ipairs { tostring(value):byte(1, -1) } do digest = (digest * 31 + byte) % 1000003 end
  end
  room:setTag("digest", digest)
end

local wander = fk.CreateTriggerSkill {
  name = "wander",
  events = { fk.TurnStart, fk.Damaged },
  on_cost = function(self, _, _, player)
    mix(player.room, self.cost_data and self.cost_data.roll or "first")
    self.cost_data = { roll = math.random(6), other = table.random(player.room.alive_players) }
    return player.room:askForSkillInvoke(player, self.name)
  end,
  on_use = function(self, _, _, player)
    local room = player.room
    Tally, ledger.uses = Tally + self.cost_data.roll, ledger.uses + 1
    table.insert(ledger.seats, player.seat)
    mix(room, room:askForChoice(player, { "left", "right" }, self.name), Tally, ledger.uses, #ledger.seats)
    room:addPlayerMark(self.cost_data.other, "steps-round", self.cost_data.roll)
    if Tally % 3 == 0 then room:damage { from = player, to = self.cost_data.other, damage = 1 } end
  end,
}

local recall = fk.CreateSkill { name = "recall" }
recall:addEffect(fk.TurnEnd, {
  on_cost = function(self, event, _, player)
    event:setCostData(self, { order = table.random({ 1, 2, 3, 4, 5 }, 5) })
    return player.room:askToSkillInvoke(player, { skill_name = recall.name })
  end,
  on_use = function(self, event, _, player)
    local room, by_player = player.room, {}
    for _, other in ipairs(room.alive_players) do by_player[other] = other:getMark("steps-round") end
    for other, steps in pairs(by_player) do mix(room, other.seat, steps) end
    for name in pairs { north = 1, east = 2, south = 3, west = 4, [0.5] = 5, [true] = 6 } do mix(room, name) end
    room.logic:getEventsOfScope(GameEvent.Damage, 99, function(damage)
      mix(room, damage.data.to.seat, damage.data.damage)
    end, Player.HistoryRound)
    room:addTableMark(player, "orders", event:getCostData(self).order)
    mix(room, #player:getTableMark("orders"), player:usedSkillTimes(recall.name, Player.HistoryGame), math.random())
    room:loseHp(player, 1)
  end,
})
extension:loadSkillSkels { recall }

local rover = General:new(extension, "rover", "qun", 4)
rover:addSkill(wander)
rover:addSkill("recall")

return extension
