-- Pindian: a player and some others each put forward a hand card, and the higher number wins.

local native, shared = ...

local room, logic = native.room, native.room.logic

--- Where a contestant's card is kept: a table and a key.
local function place_of(contest, player)
  if player == contest.from then return contest, "fromCard" end
  return contest.results[player], "toCard"
end

local function card_of(contest, player)
  local holder, key = place_of(contest, player)
  return holder and holder[key]
end

local function contestants(contest) return { contest.from, table.unpack(contest.tos) } end

--- Each card is replaced by a virtual one, so that a change to its number ends with the contest.
local function gather_cards(contest)
  local ids = {}
  for _, player in ipairs(contestants(contest)) do
    local holder, key = place_of(contest, player)
    local card = holder[key] or not player:isKongcheng()
      and Fk:getCardById(native.choose_cards(player, contest.reason, "#askForPindian", false, player.hand, 1, 1)[1])
    if card then
      holder[key] = card:clone(card.suit, card.number)
      holder[key].subcards = { card:getEffectiveId() }
      table.insertTableIfNeed(ids, holder[key].subcards)
    end
  end
  return ids
end

local function compare(contest, opponent)
  local result = contest.results[opponent]
  local own, theirs = contest.fromCard, result.toCard
  if not (own and theirs) then return end
  if own.number ~= theirs.number then result.winner = own.number > theirs.number and contest.from or opponent end
  logic:trigger(fk.PindianResultConfirmed, nil, SinglePindianData:new {
    from = contest.from, to = opponent, fromCard = own, toCard = theirs, winner = result.winner, reason = contest.reason,
  })
end

local function main(event)
  local contest = event.data
  for _, opponent in ipairs(contest.tos) do contest.results[opponent] = contest.results[opponent] or {} end
  logic:trigger(fk.StartPindian, contest.from, contest)
  local ids = gather_cards(contest)
  logic:trigger(fk.PindianCardsDisplaying, nil, contest)
  ids = table.filter(ids, function(id) return room:getCardArea(id) ~= Card.Processing end)
  room:moveCardTo(ids, Card.Processing, nil, fk.ReasonPindian, contest.reason, nil, true)
  logic:trigger(fk.PindianCardsDisplayed, nil, contest)
  for _, opponent in ipairs(contest.tos) do compare(contest, opponent) end
  logic:trigger(fk.PindianFinished, contest.from, contest)
end

local function clear(event)
  local ids = {}
  for _, player in ipairs(contestants(event.data)) do
    table.insertTableIfNeed(ids, room:filterCardsByArea(card_of(event.data, player), Card.Processing))
  end
  room:moveCardTo(ids, Card.DiscardPile, nil, fk.ReasonPindian)
end

Fk:addGameEvent("Pindian", nil, main, clear)

Room.pindian = shared.modern(function(_, contest)
  local results = {}
  for player, result in pairs(contest.results or {}) do results[shared.player_of(player)] = result end
  contest.class, contest.tos, contest.results = PindianData, shared.players_of(contest.tos), results
  GameEvent.Pindian:create(contest):exec()
end)

function Player:pindian(opponents, skill_name, card)
  local contest = { from = self, tos = opponents, reason = skill_name, fromCard = card }
  room:pindian(contest)
  return contest
end

Room.changePindianNumber = shared.modern(function(_, contest, player, amount)
  local card = card_of(contest, player)
  if card then card.number = math.max(1, math.min(card.number + amount, 13)) end
end)
