local room = FkTest.room

local function seat(number) return room.players[number] end
local function give(number, names) room:handleAddLoseSkills(seat(number), names) end
local function notes() return table.concat(room:getTag("notes") or {}, " ") end
local function health() return table.concat(table.map(room.players, function(player) return player.hp end)) end

local function hand(number, name)
  local card = room:printCard(name, Card.Heart, 3)
  room:obtainCard(number, card)
  return card.id
end

local function use(name, ...)
  local made = { from = 1, card = Fk:cloneCard(name), tos = { ... } }
  room:useCard(made)
  return made
end

local function reply(number, ...) FkTest.setNextReplies(seat(number), table.map({ ... }, json.encode)) end

TestTargets = {}

function TestTargets.testOneIsAdded()
  give(1, "spread")
  local slash = use("slash", { 2 })
  lu.assertEquals({ health(), slash.tos, slash.damageDealt }, { "43344444", { { 2 }, { 3 } }, { [2] = 1, [3] = 1 } })
end

function TestTargets.testOneIsRemoved()
  give(1, "prune")
  use("slash", { 2 }, { 5 })
  lu.assertEquals(health(), "44443444")
end

function TestTargets.testOneIsExchangedWhileAiming()
  give(2, "deflect")
  lu.assertEquals({ use("slash", { 2 }, { 5 }).tos, health() }, { { { 3 }, { 5 } }, "44343444" })
end

function TestTargets.testOneIsSpared()
  give(2, "netting")
  use("slash", { 2 }, { 3 })
  lu.assertEquals(health(), "44344444")
end

function TestTargets.testCompanionsStayWithTheirTarget()
  give(1, "prune")
  lu.assertEquals(use("slash", { 2, 7 }, { 3, 6 }).tos, { { 3, 6 } })
end

function TestTargets.testTodaysSkillSeesPlayers()
  give(1, "spread")
  give(4, "ledger")
  use("slash", { 2 })
  lu.assertEquals(seat(4):getMark("ledger"), { 1, { 2, 3 } })
end

function TestTargets.testACardNamesItsOwn()
  lu.assertEquals(use("bushel").tos, { { 2 }, { 8 } })
  lu.assertEquals({ seat(1):getHandcardNum(), seat(8):getHandcardNum() }, { 0, 1 })
end

function TestTargets.testAnEmbeddedCardIsAskedWithIds()
  local slash = Fk:cloneCard("slash")
  lu.assertEquals(table.filter({ 1, 2, 4 },
    function(id) return slash.skill:modTargetFilter(id, {}, 1, slash, true) end), { 2 })
  lu.assertEquals(room:getUseExtraTargets(use("slash", { 2 })), { 8 })
  room:setTag("planned", { from = 1, card = slash, tos = { { 2 } } })
  lu.assertEquals(room:getUseExtraTargets(room:getTag("planned")), { 8 })
end

TestAnswers = {}

function TestAnswers.testBonusesAddUp()
  give(1, "ripen")
  use("slash", { 2 })
  lu.assertEquals(seat(2).hp, 1)
end

function TestAnswers.testTwoAreNeeded()
  give(1, "hail")
  reply(2, { card = hand(2, "jink") })
  reply(3, { card = hand(3, "jink") }, { card = hand(3, "jink") })
  use("slash", { 2 }, { 3 })
  lu.assertEquals(health(), "43444444")
end

function TestAnswers.testNoneIsAllowed()
  give(1, "frost")
  reply(2, { card = hand(2, "jink") })
  use("slash", { 2 })
  lu.assertEquals({ seat(2).hp, seat(2):getHandcardNum() }, { 3, 1 })
end

function TestAnswers.testASkillSuppliesOne()
  give(2, "scarecrow")
  use("slash", { 2 })
  use("archery_attack")
  lu.assertEquals({ health(), room:askForResponse(seat(2), "slash").name }, { "44333333", "slash" })
end

function TestAnswers.testAViewAsSkillMakesOne()
  give(2, "graft")
  reply(2, { card = json.encode { skill = "graft", subcards = { hand(2, "peach") } } })
  use("slash", { 2 })
  lu.assertEquals({ seat(2).hp, seat(2):getHandcardNum(), Fk.skills.graft.lordSkill }, { 4, 0, true })
end

TestData = {}

function TestData.testMovesHoldIds()
  local id = hand(2, "jink")
  give(1, "tally")
  room:throwCard(id, "tally", seat(2), seat(3))
  lu.assertEquals(notes(), "2:-:3")
end

function TestData.testACopyOfAMoveIsMade()
  give(1, "windfall")
  seat(2):drawCards(2)
  lu.assertEquals({ seat(1):getHandcardNum(), seat(2):getHandcardNum() }, { 2, 0 })
end

function TestData.testPhasesChangeUpToTheEndOfTheTurn()
  give(1, "almanac")
  seat(1):gainAnExtraTurn(false)
  lu.assertEquals({ notes(), seat(1):getHandcardNum() }, { "1:2 2:3 3:4 4:5 5:6 6:7 7:8", 0 })
end

function TestData.testTheSkillThatIsGainedIsTheData()
  give(1, "apprentice")
  give(1, "hail")
  lu.assertEquals(notes(), "apprentice:true hail:false")
end

function TestData.testMadeUpTimingsAndDying()
  give(3, "gossip")
  room.logic:trigger("market day", seat(3), { price = 9 })
  room.logic:trigger("a day that nobody keeps", seat(3), {})
  room:loseHp(seat(3), 4)
  lu.assertEquals(notes(), "9 3")
end

function TestData.testAnEventHoldsItsArguments()
  use("slash", { 2 })
  local function first(class)
    return room.logic:getEventsOfScope(class, 1, Util.TrueFunc, Player.HistoryGame)[1].data
  end
  lu.assertEquals({ first(GameEvent.UseCard)[1].from, first(GameEvent.Damage)[1].to }, { 1, seat(2) })
  lu.assertEquals(table.slice(first(GameEvent.ChangeHp), 1, 4), { seat(2), -1, "damage" })
end

function TestData.testAPindiansResultsAreById()
  hand(1, "jink")
  room:obtainCard(2, room:printCard("jink", Card.Heart, 9))
  lu.assertIs(seat(1):pindian({ seat(2) }, "wager").results[2].winner, seat(2))
end

TestPicks = {}

function TestPicks.testAnActiveSkillGetsIds()
  reply(1, { card = { skill = "share", subcards = { hand(1, "jink") } }, targets = { 2 }, interaction_data = 2 })
  local is_answered, picks = room:askForUseActiveSkill(seat(1), "share")
  lu.assertEquals({ is_answered, picks.targets, seat(2):getHandcardNum() }, { true, { 2 }, 3 })
end

function TestPicks.testPlayersAreChosenById()
  reply(1, { card = { subcards = {} }, targets = { 7, 3 } })
  local ids = room:askForChoosePlayers(seat(1), { 2, 3, 7 }, 1, 2, "", "share")
  room:setCurrent(seat(2))
  room:sortPlayersByAction(ids)
  lu.assertEquals({ ids, room:askForChoosePlayers(seat(1), { 2 }, 1, 1) }, { { 3, 7 }, {} })
end

function TestPicks.testModifiersAndEquipment()
  give(1, "blight")
  lu.assertEquals(Fk:getCardById(hand(1, "peach")).name, "slash")
  room:useCard { from = 1, card = Fk:getCardById(hand(1, "ladder")) }
  lu.assertEquals(seat(1):distanceTo(seat(5)), 2)
end
