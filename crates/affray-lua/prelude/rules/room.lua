-- The room: its players, piles and settings, and how packages reach it.

local native, shared = ...

local room = native.room
local members = shared.serve("Room", Room)

RoomInstance = room

function Engine:currentRoom() return room end

function Engine:__index(key)
  if key == "currentResponsePattern" and native.is_playing() then return room.response_pattern end
end

function Engine:__newindex(key, value)
  if key == "currentResponsePattern" then room.response_pattern = value else rawset(self, key, value) end
end

-- `Self` is the player at whose screen a skill's filters would run.
setmetatable(_G, {
  __index = function(_, name)
    if name == "Self" and native.is_playing() then return native.chooser() end
  end,
})

local SETTINGS = { gameMode = "aaa_role_mode", generalNum = 3, enableDeputy = false, disabledPack = {} }

for name, value in pairs {
  settings = SETTINGS, disabled_packs = {}, disabled_generals = {}, observers = {}, game_started = true, timeout = 15,
  owner_map = setmetatable({}, { __index = function(_, id) return (room:getCardOwner(id) or {}).id end }),
  card_place = setmetatable({}, { __index = function(_, id) return room:getCardArea(id) end }),
} do
  members[name] = shared.constant(value)
end
members.general_pile = shared.listed("general_pile")

function Room:getSettings(key) return SETTINGS[key] end
function Room:isGameMode(mode) return mode == "role_mode" end

for name, method in pairs {
  getPlayerById = "player_of", getPlayerBySeat = "player_of", getAllPlayers = "all_players",
  getAlivePlayers = "living_players", getOtherPlayers = "other_players", getCardArea = "card_area",
  getCardOwner = "card_owner", setCardArea = "set_card_area", filterCard = "filter_card", getNCards = "peek",
  shuffleDrawPile = "reshuffle", addSkill = "add_room_skill", hasSkill = "is_in_room",
} do
  Room[name] = native[method]
end

function Room:getLord() return table.find(self.players, function(player) return player.role == "lord" end) end
function Room:getCurrent() return self.current.phase ~= Player.NotActive and self.current or nil end
function Room:setCurrent(player) self.current = player end
function Room:setPlayerProperty(player, property, value) player[property] = value end
function Room:deadPlayerFilter(players) return table.filter(players, Player.isAlive) end

function Room:sortByAction(players, first)
  for index, player in ipairs(native.in_turn_order(players, first)) do players[index] = player end
end

function Room:handleAddLoseSkills(player, names, _, _, is_silent) native.change_skills(player, names, is_silent) end

function Room:random(...) return math.random(...) end
function Room:shuffleTable(list) table.shuffle(list) end
function Room:tableRandomPick(list, count) return table.random(list, count) end

-- Finding cards

function Room:checkCardInArea(cards, areas)
  return table.contains(type(areas) == "table" and areas or { areas }, self:getCardArea(cards))
end

function Room:filterCardsByArea(cards, areas)
  return table.filter(Card:getIdList(cards), function(id) return self:checkCardInArea(id, areas) end)
end

function Room:getSubcardsByRule(card, areas)
  return areas and areas[1] and self:filterCardsByArea(card, areas) or Card:getIdList(card)
end

function Room:getCardsFromPileByRule(pattern, count, pile)
  local found = native.matching(pile == "discardPile" and self.discard_pile or self.draw_pile, pattern)
  if pile == "allPiles" then table.insertTable(found, native.matching(self.discard_pile, pattern)) end
  return table.random(found, count or 1)
end

--- Two players between whom a card on the board could move, or none.
function Room:canMoveCardInBoard(areas, givers, excluded, takers)
  givers = givers or self.alive_players
  for _, from in ipairs(givers) do
    local to = table.find(takers or givers, function(to) return from:canMoveCardsInBoardTo(to, areas, excluded) end)
    if to then return { from, to } end
  end
  return {}
end

-- Cards from outside the deck

function Room:printCard(name, suit, number) return native.print_card(name, suit, number) end

--- Prints each `{ name, suit, number }` once in a game.
function Room:prepareDeriveCards(faces, key)
  if not self:getBanner(key) then
    self:setBanner(key, table.map(faces, function(face) return self:printCard(table.unpack(face, 1, 3)).id end))
  end
  return self:getBanner(key)
end

function Room:prepareUniversalCards()
  return self:prepareDeriveCards(table.map(Fk:getAllCardNames("btd"), function(name) return { name } end), "universal_cards")
end

function Room:getUniversalCards(families, as_true_names)
  local names = Fk:getAllCardNames(families, as_true_names)
  return table.filter(self:prepareUniversalCards(), function(id) return table.contains(names, Fk:getCardById(id).name) end)
end

-- The generals that nobody plays

function Room:findGenerals(suits, count)
  local found = {}
  for _, name in ipairs(table.simpleClone(self.general_pile)) do
    if #found >= (count or 1) then break end
    if suits(name) then found[#found + 1] = table.removeOne(self.general_pile, name) and name end
  end
  return found
end

function Room:findGeneral(name)
  local wanted = Fk.generals[name]
  return wanted and self:findGenerals(function(other) return Fk.generals[other].trueName == wanted.trueName end)[1]
end

function Room:getNGenerals(count, from)
  local pile, taken = self.general_pile, {}
  for index = 1, math.min(count, #pile) do taken[index] = table.remove(pile, from == "bottom" and #pile or 1) end
  return taken
end

function Room:returnToGeneralPile(names, to)
  local pile = self.general_pile
  for index, name in ipairs(names) do
    table.insert(pile, to == "top" and index or to == "bottom" and #pile + 1 or math.random(#pile + 1), name)
  end
  return true
end
