-- `FkTest`. The host runs each test in a fresh rehearsal, so there is no room to set up, enter or clear.

local native = ...

local function nothing() end

FkTest = { room = native.room, initRoom = nothing, clearRoom = nothing }

function FkTest.runInRoom(action)
  if action then action() end
end

--- There is no client, and the room's state is the only one.
FkTest.runInClient = FkTest.runInRoom

--- The legacy API writes compound replies as JSON text, and the skill's part as JSON text within that.
local function decoded(reply)
  if type(reply) == "string" and reply:find("^%s*[%[{]") then reply = json.decode(reply) end
  if type(reply) ~= "table" then return reply end
  reply = table.clone(reply)
  reply.card = decoded(reply.card)
  return reply
end

function FkTest.setNextReplies(player, replies) native.put(player, "replies", table.map(replies, decoded)) end
function FkTest.cleanNextReplies(player) FkTest.setNextReplies(player, {}) end

for _, name in ipairs { "setRoomBreakpoint", "resumeRoom" } do
  FkTest[name] = function()
    error(("FkTest.%s is not supported: a test cannot pause the room at a question"):format(name), 2)
  end
end

function FkTest.RunAddSkills(player, names) native.room:handleAddLoseSkills(player, names) end

--- A function that is true at its `count`th call only.
function FkTest.CreateClosure(count)
  return function()
    count = count - 1
    return count == 0
  end
end

local function reply(card, targets)
  return { card = card, targets = table.map(targets or {}, function(target) return target.id end) }
end

function FkTest.ReplyCard(card, targets) return reply(card.id, targets) end
function FkTest.ReplyUseSkill(name, targets, cards) return reply({ skill = name, subcards = cards or {} }, targets) end
function FkTest.ReplyChoosePlayer(targets) return FkTest.ReplyUseSkill("choose_players_skill", targets) end
function FkTest.ReplyChooseCards(cards) return FkTest.ReplyUseSkill("choose_cards_skill", nil, cards) end
function FkTest.ReplyDiscard(cards) return FkTest.ReplyUseSkill("discard_skill", nil, cards) end

function FkTest.ReplyChooseCardAndPlayers(targets, cards)
  return FkTest.ReplyUseSkill("ex__choose_skill", targets, cards)
end
