-- Moving cards. A card always leaves from wherever it is, whatever its mover believes.

local native, shared = ...

local move_to, make_moves = native.move_to, native.make_moves

function Room:moveCards(...) return make_moves { ... } end
function Room:moveCardTo(...) move_to(...) end
function Room:drawCards(...) return native.draw(...) end
Player.drawCards = native.draw

function Room:obtainCard(player, cards, is_visible, reason, proposer, skill_name, mark, viewers)
  move_to(cards, Card.PlayerHand, player, reason, skill_name, nil, is_visible, proposer or player, mark, viewers)
end

function Room:throwCard(cards, skill_name, owner, thrower)
  move_to(cards, Card.DiscardPile, nil, fk.ReasonDiscard, skill_name, nil, nil, thrower or owner)
end

function Room:recastCard(cards, player, skill_name, mark)
  local count = #Card:getIdList(cards)
  skill_name = skill_name or "recast"
  move_to(cards, Card.DiscardPile, nil, fk.ReasonRecast, skill_name, nil, nil, player)
  return player.dead and {} or player:drawCards(count, skill_name, "top", mark)
end

function Room:cleanProcessingArea(cards, skill_name)
  local left = self:filterCardsByArea(cards or self.processing_area, Card.Processing)
  move_to(left, Card.DiscardPile, nil, fk.ReasonPutIntoDiscardPile, skill_name)
end

function Player:addToPile(pile, cards, is_visible, skill_name, proposer, viewers)
  move_to(cards, Card.PlayerSpecial, self, fk.ReasonJustMove, skill_name, pile, is_visible, proposer or self, nil, viewers)
end

function Player:throwAllCards(areas, skill_name)
  local ids = table.filter(self:getCardIds(areas or "hej"), function(id) return self.dead or not self:prohibitDiscard(id) end)
  self.room:throwCard(ids, skill_name or "game_rule", self)
end

function Player:clearPiles()
  local ids = {}
  for _, pile in pairs(self.special_cards) do table.insertTable(ids, pile) end
  move_to(ids, Card.DiscardPile, nil, fk.ReasonPutIntoDiscardPile)
end

Player.showCards = native.show_cards

function Room:showCards(cards, owner, proposer)
  if proposer or owner then return native.show_cards(proposer or owner, cards) end
  native.reveal(cards)
  self.logic:trigger(fk.CardShown, nil, { cardIds = Card:getIdList(cards) })
end

--- Takes cards out of moves that have yet to be made, and gives their ids.
function Room:cancelMove(moves, ids, is_doomed)
  local cancelled = {}
  for _, move in ipairs(moves) do
    move.moveInfo = table.filter(move.moveInfo, function(moved)
      local stays = ids and not table.contains(ids, moved.cardId) or is_doomed and not is_doomed(move, moved)
      if not stays then cancelled[#cancelled + 1] = moved.cardId end
      return stays
    end)
  end
  return cancelled
end

--- Gives a function that describes moves which share some of their traits.
local function moves_like(common)
  return function(move)
    for key, value in pairs(common) do
      if move[key] == nil then move[key] = value end
    end
    return move
  end
end

function Room:turnOverCardsFromDrawPile(player, ids, skill_name, is_visible, viewers)
  move_to(ids, Card.Processing, nil, fk.ReasonJustMove, skill_name, nil, is_visible ~= false, player, nil, viewers or player)
end

--- The move that leaves cards at one end of the draw pile, in their order.
local function onto_pile(ids, is_bottom)
  return { ids = is_bottom and ids or table.reverse(ids), toArea = Card.DrawPile, drawPilePosition = is_bottom and -1 or 1 }
end
shared.onto_pile, shared.moves_like = onto_pile, moves_like

function Room:returnCardsToDrawPile(player, ids, skill_name, place, is_visible, viewers)
  local move = moves_like {
    skillName = skill_name, proposer = player, moveVisible = is_visible ~= false, visiblePlayers = viewers or player,
  }
  self:moveCards(move(onto_pile(self:filterCardsByArea(ids, Card.Processing), place == "bottom")))
end

--- `shares` holds a list of ids under each receiver's id.
function Room:doYiji(shares, proposer, skill_name, mark)
  local move = moves_like {
    toArea = Card.PlayerHand, moveReason = fk.ReasonGive, proposer = proposer, skillName = skill_name, moveMark = mark,
  }
  local moves, given = {}, {}
  for receiver, ids in pairs(shares) do
    local to = shared.player_of(tonumber(receiver) or receiver)
    local held = to:getCardIds("h")
    moves[#moves + 1] = move { to = to, ids = table.filter(ids, function(id) return not table.contains(held, id) end) }
    table.insertTable(given, moves[#moves].ids)
  end
  make_moves(moves)
  return given
end

--- What does not fit is dropped. Gives the ids of what was equipped.
function Room:moveCardIntoEquip(player, cards, skill_name, replaces, proposer)
  local move = moves_like {
    toArea = Card.DiscardPile, moveReason = fk.ReasonPutIntoDiscardPile, skillName = skill_name, proposer = proposer,
  }
  local moves, equipped = {}, {}
  for _, card in ipairs((type(cards) == "number" or cards.trueName) and { cards } or cards) do
    card = type(card) == "number" and Fk:getCardById(card) or card
    if player:canMoveCardIntoEquip(card, replaces) then
      if not player:hasEmptyEquipSlot(card.sub_type) then
        local old = player:getEquipments(card.sub_type)
        if #old > 1 then old = native.choose_cards(proposer or player, skill_name, "#replaceEquip", false, old, 1, 1) end
        moves[#moves + 1] = move { ids = old }
      end
      moves[#moves + 1] = move { ids = card, to = player, toArea = Card.PlayerEquip, moveReason = fk.ReasonPut }
      equipped[#equipped + 1] = card:getEffectiveId()
    else
      moves[#moves + 1] = move { ids = card }
    end
  end
  make_moves(moves)
  return equipped
end

--- Whether there is room for a card that a swap brings, besides those that are `arriving` already.
local function has_room(player, area, card, arriving)
  if area == Card.PlayerHand then return true end
  if area == Card.PlayerJudge then return not player:isProhibitedTarget(card) end
  arriving[card.sub_type] = (arriving[card.sub_type] or #player:getEquipments(card.sub_type)) + 1
  return arriving[card.sub_type] <= native.open_slots(player, card.sub_type)
end

--- `sides` is two of `{ player, ids }`. The cards cross in the processing area.
function Room:swapCards(proposer, sides, skill_name, area)
  area = area or Card.PlayerHand
  local move = moves_like {
    moveReason = fk.ReasonExchange, proposer = proposer, skillName = skill_name, moveVisible = area ~= Card.PlayerHand,
  }
  local ids, forms, moves = table.connect(sides[1][2], sides[2][2]), {}, {}
  for _, id in ipairs(ids) do forms[id] = native.worn_card(id) end
  self:moveCards(move { ids = ids, toArea = Card.Processing })
  for index = 1, 2 do
    local to, plain, arriving = shared.player_of(sides[3 - index][1]), {}, {}
    for _, id in ipairs(to.dead and {} or self:filterCardsByArea(sides[index][2], Card.Processing)) do
      if has_room(to, area, forms[id] or Fk:getCardById(id), arriving) then
        if forms[id] then moves[#moves + 1] = move { ids = forms[id], to = to, toArea = area } else plain[#plain + 1] = id end
      end
    end
    moves[#moves + 1] = move { ids = plain, to = to, toArea = area }
  end
  make_moves(moves)
  self:cleanProcessingArea(ids, skill_name)
end

local AREAS = { h = Card.PlayerHand, e = Card.PlayerEquip, j = Card.PlayerJudge }

function Room:swapAllCards(proposer, players, skill_name, area)
  local sides = table.map(players, function(player) return { player, player:getCardIds(area or "h") } end)
  self:swapCards(proposer, sides, skill_name, AREAS[area or "h"])
end

--- `pile` is `Top`, `Bottom`, `discardPile`, or the name of one of the player's own.
function Room:swapCardsWithPile(player, given, taken, skill_name, pile, is_visible, proposer)
  proposer, is_visible = proposer or player, is_visible or false
  local move = moves_like {
    moveReason = fk.ReasonExchange, proposer = proposer, skillName = skill_name, moveVisible = is_visible,
    visiblePlayers = proposer,
  }
  local held, is_draw_pile = player:getCardIds("he"), pile == "Top" or pile == "Bottom"
  taken = table.filter(taken, function(id) return not table.contains(held, id) end)
  if not is_draw_pile then given = table.filter(given, function(id) return table.contains(held, id) end) end
  if not is_draw_pile and pile ~= "discardPile" then
    player:addToPile(pile, given, is_visible, skill_name)
    taken = player.dead and {} or self:filterCardsByArea(taken, Card.PlayerSpecial)
    self:moveCards(move { ids = taken, to = player, toArea = Card.PlayerHand })
    return
  end
  local all = table.connect(given, taken)
  self:moveCards(move { ids = all, toArea = Card.Processing })
  self:moveCards(
    move(onto_pile(is_draw_pile and self:filterCardsByArea(given, Card.Processing) or {}, pile == "Bottom")),
    move { ids = player.dead and {} or self:filterCardsByArea(taken, Card.Processing), to = player, toArea = Card.PlayerHand }
  )
  self:cleanProcessingArea(all, skill_name)
end
