-- One skill for each way of defining content, with its cases.
local pack, deck = Package:new("workshop"), Package:new("workshop_cards", Package.CardPack)

local function skill(name, spec)
  spec = spec or {}
  spec.name = name
  local skeleton = fk.CreateSkill(spec)
  pack:loadSkillSkels { skeleton }
  return skeleton
end

local function hit(victim) victim.room:damage { to = victim, damage = 1 } end
local function count(_, _, _, player) player.room:addPlayerMark(player, "count") end
local function is_own(self, _, target, player) return target == player and player:hasSkill(self) end

local function play(room, me, replies)
  FkTest.setNextReplies(me, replies)
  me:gainAnExtraTurn(false, "test", { Player.Play })
end

local ration = skill("ration", { tags = { Skill.Compulsory }, max_game_use_time = 2 })
ration:addEffect(fk.Damaged, { can_trigger = is_own, on_use = count }, { check_skill_limit = true })
ration:addTest(function(room, me)
  room:handleAddLoseSkills(me, "ration")
  for _ = 1, 3 do hit(me) end
  lu.assertEquals({ me:getMark("count"), ration:getRemainUseTime(me, Player.HistoryGame) }, { 2, 0 })
end)

local fork = skill("fork", { max_branches_use_time = { left = { [Player.HistoryGame] = 1 } } })
fork:addEffect(fk.Damaged, {
  can_trigger = function(...)
    return is_own(...) and fork:withinBranchTimesLimit(select(4, ...), "left", Player.HistoryGame)
  end,
  on_cost = function(self, event)
    event:setCostData(self, { history_branch = "left" })
    return true
  end,
  on_use = count,
})
fork:addTest(function(room, me)
  room:handleAddLoseSkills(me, "fork")
  hit(me)
  hit(me)
  lu.assertEquals({ me:getMark("count"), me:usedSkillTimes("fork", Player.HistoryGame, "left") }, { 1, 1 })
end)

local dawn = skill("dawn", { tags = { Skill.Wake } })
dawn:addEffect(fk.Damaged, {
  can_trigger = is_own,
  can_wake = function(_, _, _, player) return player.hp == 2 end,
  on_use = count,
})
dawn:addTest(function(room, me)
  room:handleAddLoseSkills(me, "dawn")
  for _ = 1, 3 do hit(me) end
  lu.assertEquals(me:getMark("count"), 1)
  lu.assertEquals({ Fk.skills.dawn:hasTag(Skill.Limited), Fk.skills.dawn:hasTag(Skill.Limited, false) },
    { true, false })
end)

local cellar = skill("cellar", { derived_piles = "casks", attached_skill_name = "cellar&" })
skill("cellar&")
cellar:addAcquireEffect(function(_, player) player:addToPile("casks", player.room:getNCards(2)) end)
cellar:addLoseEffect(function(_, player) player.room:setPlayerMark(player, "left", #player:getPile("casks") + 1) end)
cellar:addTest(function(room, me)
  local other = room.players[2]
  room:handleAddLoseSkills(me, "cellar")
  lu.assertEquals({ #me:getPile("casks"), me:hasSkill("cellar&"), other:hasSkill("cellar&") }, { 2, false, true })
  room:handleAddLoseSkills(me, "-cellar")
  lu.assertEquals({ me:getMark("left"), #room.discard_pile, other:hasSkill("cellar&") }, { 1, 2, false })
end)

local stilts = skill("stilts")
stilts:addEffect("distance", { correct_func = function(_, _, to) return to:hasSkill("stilts") and 2 or 0 end })
stilts:addEffect("atkrange", { final_func = function(self, player) return player:hasSkill(self) and 5 or nil end })
stilts:addEffect("maxcards", { fixed_func = function(self, player) return player:hasSkill(self) and 9 or nil end })
stilts:addEffect("targetmod", { fix_times_func = function(self, player) return player:hasSkill(self) and 3 or nil end })
stilts:addTest(function(room, me)
  local other, slash = room.players[2], Fk:cloneCard("slash")
  room:handleAddLoseSkills(me, "stilts")
  lu.assertEquals({ other:distanceTo(me), me:distanceTo(other), me:getAttackRange(), me:getMaxCards() }, { 3, 1, 5, 9 })
  lu.assertEquals(slash.skill:getMaxUseTime(me, Player.HistoryPhase, slash), 3)
  lu.assertEquals(slash.skill:getMaxUseTime(other, Player.HistoryPhase, slash), 1)
end)

local dye = skill("dye")
dye:addEffect("filter", {
  card_filter = function(self, card, player) return player:hasSkill(self) and card.name == "peach" end,
  view_as = function(_, _, card) return Fk:cloneCard("jink", card.suit, card.number) end,
})
dye:addTest(function(room, me)
  local id = room:printCard("peach", Card.Heart, 3).id
  room:handleAddLoseSkills(me, "dye")
  room:obtainCard(me, id)
  lu.assertEquals({ Fk:getCardById(id).name, Fk:getCardById(id).skillName }, { "jink", "dye" })
end)

local dial = skill("dial")
dial:addEffect("active", {
  max_phase_use_time = 1,
  card_num = 0,
  interaction = function() return UI.Spin { from = 1, to = 3 } end,
  fix_targets = function(_, player) return { player } end,
  on_use = function(self, _, use) use.tos[1]:drawCards(self.interaction.data, "dial") end,
})
dial:addTest(function(room, me)
  room:handleAddLoseSkills(me, "dial")
  play(room, me, { { card = { skill = "dial", subcards = {} }, interaction_data = 3 } })
  lu.assertEquals(me:getHandcardNum(), 3)
end)

skill("whittle"):addEffect("viewas", {
  pattern = "slash",
  filter_pattern = { min_num = 1, max_num = 1, pattern = ".|.|black" },
  view_as = function(_, _, cards)
    if #cards ~= 1 then return nil end
    local card = Fk:cloneCard("slash")
    card:addSubcards(cards)
    assert(card.color == Card.Black, "only black cards are offered")
    return card
  end,
  before_use = function(_, player) player.room:addPlayerMark(player, "count") end,
}):addAI(Fk.Ltk.AI.newActiveStrategy { think = error })

-- A card that borrows its rules of targeting from the embedded Slash.
local slash_skill, pebble = Fk.skills.slash_skill, skill("pebble_skill")
pebble:addEffect("cardskill", {
  target_num = 1,
  can_use = slash_skill.canUse,
  mod_target_filter = slash_skill.modTargetFilter,
  target_filter = slash_skill.targetFilter,
  on_effect = function(_, room, effect) room:loseHp(effect.to, 1) end,
})
deck:loadCardSkels {
  fk.CreateCard { name = "pebble", type = Card.TypeBasic, skill = "pebble_skill" },
  fk.CreateCard {
    name = "&sling", type = Card.TypeEquip, sub_type = Card.SubtypeWeapon, equip_skill = "ration",
    dynamic_attack_range = function(_, player) return player and player.hp end,
  },
}
deck:addCardSpec("pebble", Card.Club, 4)
deck:addCardSpec("sling", Card.Spade, 1)
pebble:addTest(function(room, me)
  local card, near, far = Fk:cloneCard("pebble"), room.players[2], room.players[5]
  lu.assertEquals({ not me:canUseTo(card, near), not me:canUseTo(card, far) }, { false, true })
  room:useCard { from = me, card = room:printCard("sling"), tos = { me } }
  lu.assertEquals({ me:getAttackRange(), me:hasSkill("ration"), not me:canUseTo(card, far) }, { 4, true, false })
  room:useCard { from = me, card = card, tos = { far } }
  lu.assertEquals(far.hp, 3)
end)

local ladder = skill("ladder")
ladder:addEffect("targetmod", {
  residue_func = function(self, player, _, _, _, to) return player:hasSkill(self) and to.hp == 1 and 1 or 0 end,
  distance_limit_func = function(self, player) return player:hasSkill(self) and 2 or 0 end,
})
ladder:addTest(function(room, me)
  local slash, weak = Fk:cloneCard("slash"), room.players[4]
  room:handleAddLoseSkills(me, "ladder")
  me.phase, weak.hp = Player.Play, 1
  lu.assertEquals(#slash:getAvailableTargets(me), 6)
  me:addCardUseHistory("slash")
  lu.assertEquals(slash:getAvailableTargets(me), { weak })
  room:useCard { from = me, card = room:printCard("crossbow"), tos = { me } }
  local function is_unlimited(passive) return passive:bypassTimesCheck(me, slash.skill, Player.HistoryPhase, slash) end
  lu.assertEquals(#table.filter(room.status_skills[TargetModSkill], is_unlimited), 1)
  lu.assertTrue(table.contains(room.status_skills[TargetModSkill], Fk.skills.ladder))
end)
ladder:addTest(function(room, me)
  local jink = UseCardData:new { from = me, card = Fk:cloneCard("jink"), tos = {} }
  lu.assertEquals(jink:getExtraTargets(), {})
end)

local echo = skill("echo", { tags = { Skill.Compulsory } })
echo:addEffect(fk.CardShown, {
  trigger_times = function(self, event) return math.min(event.invoked_times[self.name] + 1, 3) end,
  on_use = count,
})
echo:addTest(function(room, me)
  room:handleAddLoseSkills(me, "echo")
  fk.CardShown:new(room, me, {}):exec()
  lu.assertEquals(me:getMark("count"), 3)
end)

General:new(pack, "joiner", "wei", 4):addSkills { "dial", "whittle", "ration", "stilts" }
General:new(pack, "vintner", "god", 3, 4, General.Female):addSkills { "cellar", "dye", "dawn", "fork" }
General:new(pack, "apprentice", "wu", 3).hidden = true
Fk:loadTranslationTable { joiner = "木匠", vintner = "酒商" }
Fk:loadTranslationTable({ joiner = "Joiner" }, "en_US")

return { pack, deck }
