-- Invented content in the legacy API, with one general in today's to sit at the same table.
local orchard, produce = Package:new("orchard"), Package:new("orchard_cards", Package.CardPack)

local function note(room, ...)
  room:setTag("notes", table.connect(room:getTag("notes") or {}, { table.concat({ ... }, ":") }))
end

local function add(skill)
  Fk:addSkill(skill)
  return skill
end

local function always(name, events, on_use, can_trigger)
  return add(fk.CreateTriggerSkill {
    name = name, frequency = Skill.Compulsory, events = events, on_use = on_use, can_trigger = can_trigger,
  })
end

local function owner(self, _, _, player) return player:hasSkill(self) end

-- A Slash also goes to the seat after its first target.
local spread = always("spread", { fk.AfterCardTargetDeclared }, function(_, _, _, player, use)
  table.insert(use.tos, { player.room:getPlayerById(use.tos[1][1]):getNextAlive().id })
end, function(self, _, target, player, use)
  return target == player and player:hasSkill(self) and use.from == player.id and use.card.trueName == "slash"
end)

always("prune", { fk.CardUsing }, function(_, _, _, _, use) TargetGroup:removeTarget(use.tos, use.tos[1][1]) end)

-- A card that is aimed at the owner goes to the next seat instead.
always("deflect", { fk.TargetConfirming }, function(_, _, _, player, aim)
  AimGroup:cancelTarget(aim, aim.to)
  AimGroup:addTargets(player.room, aim, player.next.id)
end)

always("netting", { fk.TargetConfirmed }, function(_, _, _, player, aim)
  table.insert(aim.nullifiedTargets, player.id)
end)

always("ripen", { fk.PreCardUse, fk.TargetSpecified }, function(_, _, _, _, data)
  data.additionalDamage = (data.additionalDamage or 0) + 1
end)

always("hail", { fk.TargetSpecified }, function(_, _, _, _, aim)
  aim.fixedResponseTimes = aim.fixedResponseTimes or {}
  aim.fixedResponseTimes.jink = 2
end)

always("frost", { fk.CardUsing }, function(_, _, _, player, use)
  use.disresponsiveList = use.disresponsiveList or {}
  table.insert(use.disresponsiveList, player.next.id)
end)

always("scarecrow", { fk.AskForCardUse, fk.AskForCardResponse }, function(_, event, _, player, request)
  local jink = Fk:cloneCard(request.cardName)
  request.result = event == fk.AskForCardResponse and jink or { from = player.id, card = jink }
  return true
end)

always("tally", { fk.AfterCardsMove }, function(_, _, _, player, moves)
  for _, move in ipairs(moves) do note(player.room, move.from or "-", move.to or "-", move.proposer or "-") end
end, owner)

always("windfall", { fk.BeforeCardsMove }, function(_, _, _, player, moves)
  local diverted = table.clone(moves[1])
  diverted.to, moves[1].moveInfo = player.id, {}
  table.insert(moves, diverted)
end, owner)

always("almanac", { fk.EventPhaseChanging }, function(_, _, _, player, change)
  note(player.room, change.from, change.to)
  return change.to == Player.Draw
end)

always("apprentice", { fk.EventAcquireSkill }, function(self, _, _, player, skill)
  note(player.room, skill.name, tostring(skill == self))
end)

always("gossip", { "market day", fk.EnterDying }, function(_, event, _, player, data)
  note(player.room, event == "market day" and data.price or data.who)
end)

-- Gives a card to a seat within a distance of one, which then draws as many as was picked.
local share = fk.CreateActiveSkill {
  name = "share", card_num = 1, target_num = 1,
  interaction = function() return UI.Spin { from = 1, to = Self.hp } end,
  can_use = function(self, player) return player:usedSkillTimes(self.name, Player.HistoryPhase) == 0 end,
  card_filter = function(_, id, picked) return #picked == 0 and table.contains(Self:getCardIds("h"), id) end,
  target_filter = function(_, id, picked)
    return #picked == 0 and Self:distanceTo(Fk:currentRoom():getPlayerById(id)) == 1
  end,
  on_use = function(self, room, use)
    room:obtainCard(use.tos[1], use.cards[1], false, fk.ReasonGive, use.from)
    room:getPlayerById(use.tos[1]):drawCards(self.interaction.data, self.name)
  end,
}

local graft = fk.CreateViewAsSkill {
  name = "graft$", pattern = "jink",
  card_filter = function(_, id, picked) return #picked == 0 and table.contains(Self:getCardIds("h"), id) end,
  view_as = function(_, ids)
    if #ids ~= 1 then return end
    local jink = Fk:cloneCard("jink")
    jink:addSubcard(ids[1])
    return jink
  end,
}

local blight = add(fk.CreateFilterSkill {
  name = "blight",
  card_filter = function(self, card, player) return player:hasSkill(self) and card.name == "peach" end,
  view_as = function(_, card) return Fk:cloneCard("slash", card.suit, card.number) end,
})

local ladder = fk.CreateDistanceSkill {
  name = "#ladder_skill", attached_equip = "ladder",
  correct_func = function(self, from) return from:hasSkill(self) and -2 or 0 end,
}

-- The user's two neighbours each draw a card.
local bushel = fk.CreateActiveSkill {
  name = "bushel_skill", can_use = Util.CanUse, mod_target_filter = Util.TrueFunc,
  on_use = function(_, room, use)
    local user = room:getPlayerById(use.from)
    if #TargetGroup:getRealTargets(use.tos) == 0 then use.tos = { { user.next.id }, { user:getLastAlive().id } } end
  end,
  on_effect = function(self, room, effect) room:getPlayerById(effect.to):drawCards(1, self.name) end,
}

produce:addCards {
  fk.CreateTrickCard { name = "bushel", suit = Card.Heart, number = 5, skill = bushel },
  fk.CreateTreasure { name = "ladder", suit = Card.Club, number = 9, equip_skill = ladder },
}

local picker, grafter = General:new(orchard, "picker", "wu", 4), General:new(orchard, "grafter", "wei", 3)
picker:addSkill(spread)
picker:addSkill(share)
grafter:addSkill(graft)
grafter:addSkill(blight)

local ledger = fk.CreateSkill { name = "ledger", tags = { Skill.Compulsory } }:addEffect(fk.CardUseFinished, {
  can_trigger = owner,
  on_use = function(_, _, _, player, use)
    player:setMark("ledger", { use.from.seat, table.map(use.tos, function(to) return to.seat end) })
  end,
})
orchard:loadSkillSkels { ledger }
General:new(orchard, "cooper", "qun", 4):addSkill("ledger")

return { orchard, produce }
