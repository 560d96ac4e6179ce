-- Questions whose answers are words, players or cards. Each takes a player and a table of parameters.

local native, shared = ...

local room, CARD_VISIBLE = native.room, native.timing("CardVisible")

--- Makes one of the engine's questions take its reason and its prompt from a table of parameters.
local function question(choose)
  return function(player, params, is_optional, options, min, max)
    return choose(player, params.skill_name, params.prompt, is_optional, options, min, max)
  end
end

local pick_options, pick_players = question(native.choose_options), question(native.choose_players)
local pick_cards = question(native.choose_cards)
shared.pick_options, shared.pick_players, shared.pick_cards = pick_options, pick_players, pick_cards

--- Most questions may be declined unless their parameters say otherwise.
local function is_optional(params) return params.cancelable ~= false end

--- In a rehearsal one reply answers all the picks of a compound question. Gives its parts, or nothing if it declines.
function shared.rehearsed_picks(player)
  local reply = native.reply(player)
  local card = type(reply) == "table" and reply.card
  return card and {
    cards = Card:getIdList(type(card) == "number" and card or card.subcards),
    targets = shared.players_of(reply.targets), interaction = reply.interaction_data,
  } or nil
end

-- Words and numbers

function Room:askToSkillInvoke(player, params) return native.confirm(player, params.skill_name, params.prompt) end

function Room:askToChoice(player, params)
  local choices = params.choices or params.options
  if params.cancelable then choices = table.connectIfNeed(choices, { "Cancel" }) end
  return pick_options(player, params, false, choices, 1, 1)[1]
end

function Room:askToChoices(player, params)
  return pick_options(player, params, is_optional(params), params.choices
    or params.options, params.min_num, params.max_num)
end

function Room:askToJointChoice(_, params)
  local choices, answers = params.choices or params.options, {}
  for index, player in ipairs(params.players) do
    answers[player] =
      pick_options(player, params, false, type(choices[1]) == "table" and choices[index] or choices, 1, 1)[1]
  end
  return answers
end

Room.askToOption, Room.askToOptions, Room.askToJointOption = Room.askToChoice, Room.askToChoices, Room.askToJointChoice

function Room:askToNumber(player, params)
  local numbers = {}
  for number = params.min, params.max do numbers[#numbers + 1] = number end
  return pick_options(player, params, params.cancelable, numbers, 1, 1)[1]
end

function Room:askToChooseGeneral(player, params)
  local count = params.n or 1
  local names =
    pick_options(player, { skill_name = "general", prompt = params.prompt }, false, params.generals, count, count)
  return #names == 1 and names[1] or names
end

-- Players

function Room:askToChoosePlayers(player, params)
  if params.max_num < 1 then return {} end
  return pick_players(player, params, is_optional(params), params.targets, params.min_num, params.max_num)
end

-- One's own cards

local function matching(ids, pattern) return (pattern or "") == "" and ids or native.matching(ids, pattern) end

--- The ids in `expand_pile`, which is a list or the name of one of the player's piles. The player sees them.
function shared.expansion(player, params)
  local pile = params.expand_pile or params.extra_data and params.extra_data.expand_pile
  local ids = type(pile) == "string" and player:getPile(pile) or pile or {}
  if pile then native.reveal(ids, player) end
  return ids
end

local function own_cards(player, params, with_equipment, is_discarded)
  local ids = player:getCardIds(with_equipment and "he" or "h")
  table.insertTableIfNeed(ids, shared.expansion(player, params))
  ids = matching(ids, params.pattern)
  return is_discarded and table.filter(ids, function(id) return not player:prohibitDiscard(id) end) or ids
end

local function pick_own_cards(player, params, is_discarded)
  local ids = own_cards(player, params, params.include_equip, is_discarded)
  if is_discarded and #ids <= params.min_num and not is_optional(params) then return ids end
  return params.max_num < 1 and {} or pick_cards(player, params, is_optional(params), ids, params.min_num,
    params.max_num)
end

function Room:askToCards(player, params) return pick_own_cards(player, params, false) end

function Room:askToDiscard(player, params)
  local ids = pick_own_cards(player, params, true)
  if not params.skip then self:throwCard(ids, params.skill_name, player) end
  return ids
end

function Room:askToJointCards(_, params)
  local answers = {}
  for _, player in ipairs(params.players) do answers[player] = pick_own_cards(player, params, params.will_throw) end
  return answers
end

--- Gives the targets, the cards, and whether the player answered.
function Room:askToChooseCardsAndPlayers(player, params)
  local ids, may_decline = own_cards(player, params, true, params.will_throw), is_optional(params)
  local fewest, most, min, max = params.min_card_num, params.max_card_num, params.min_num, params.max_num
  if native.is_rehearsal() then
    local picks = shared.rehearsed_picks(player)
    if picks then return picks.targets, picks.cards, true end
    if may_decline then return {}, {}, false end
    return table.slice(params.targets, 1, min + 1), table.slice(ids, 1, fewest + 1), false
  end
  if params.equal then fewest, most = math.max(fewest, min), math.min(most, max, #params.targets) end
  if may_decline and #params.targets < min then return {}, {}, false end
  local cards = pick_cards(player, params, may_decline, ids, fewest, most)
  if #cards == 0 and fewest > 0 then return {}, {}, false end
  if params.equal then min, max = #cards, #cards end
  local targets = pick_players(player, params, may_decline and #cards == 0, params.targets, min, max)
  return targets, cards, #targets + #cards > 0
end

-- Others' cards

--- The ids that a `flag` offers: the letters of the target's areas, or `card_data`, a list of `{ title, ids }`. The
--- player sees the latter, except those that `visible_data` hides and those given as -1, which are in the target's
--- hand.
local function offered_cards(player, target, flag)
  if type(flag) == "string" then
    local ids = target:getCardIds(flag)
    if native.is_heard(CARD_VISIBLE) then
      native.reveal(table.filter(ids, function(id) return player:cardVisible(id) end), player)
    end
    return ids
  end
  local ids, has_unseen = {}, false
  for _, row in ipairs(flag.card_data) do
    for _, id in ipairs(row[2]) do
      has_unseen = has_unseen or id == -1
      if id ~= -1 then table.insertIfNeed(ids, id) end
      if (flag.visible_data or {})[tostring(id)] ~= false then native.reveal(id, player) end
    end
  end
  if has_unseen and not target then error("cards that are given as -1, with no owner, are not supported", 0) end
  return has_unseen and table.connectIfNeed(ids, target:getCardIds("h")) or ids
end
shared.offered_cards = offered_cards

function Room:askToChooseCard(player, params)
  return pick_cards(player, params, false, offered_cards(player, params.target, params.flag), 1, 1)[1]
end

function Room:askToChooseCards(player, params)
  local ids = matching(offered_cards(player, params.target, params.flag), params.pattern)
  if #ids <= params.min and not params.cancelable then return ids end
  return pick_cards(player, params, params.cancelable, ids, params.min, params.max)
end

function Room:askToAG(player, params)
  local ids = Card:getIdList(params.id_list)
  native.reveal(ids, player)
  if #ids == 1 and not params.cancelable then return ids[1] end
  return pick_cards(player, params, params.cancelable, ids, 1, 1)[1] or ""
end

--- One of the `choices` goes with some of the cards, and one of the `cancel_choices` with none.
function Room:askToChooseCardsAndChoice(player, params)
  local choices, ways_out, min = params.choices or { "OK" }, params.cancel_choices or {}, params.min_num or 1
  native.reveal(params.all_cards or params.cards, player)
  if native.is_rehearsal() then
    local reply = native.reply(player)
    if reply then return Card:getIdList(reply.cards), reply.choice end
    return choices[1] and table.slice(params.cards, 1, min + 1) or {}, choices[1] or ways_out[1]
  end
  local choice =
    pick_options(player, params, false, table.connect(#params.cards >= min and choices or {}, ways_out), 1, 1)[1]
  if table.contains(ways_out, choice) then return {}, choice end
  return pick_cards(player, params, false, params.cards, min, params.max_num or 1), choice
end

function Room:askToViewCardsAndChoice(player, params)
  native.reveal(params.cards, player)
  return pick_options(player, params, false, params.choices or { "OK" }, 1, 1)[1]
end

function Room:viewCards(player, params) native.reveal(params.cards, player) end

-- Cards on the board

function Room:askToMoveCardInBoard(player, params)
  local one, other, ids = params.target_one, params.target_two, {}
  for _, pair in ipairs { { one, other }, { other, one } } do
    if (params.move_from or pair[1]) == pair[1] then
      table.insertTable(ids, shared.movable_cards(pair[1], pair[2], params.flag, params.exclude_ids))
    end
  end
  local id = pick_cards(player, params, false, ids, 1, 1)[1]
  if not id then return nil end
  local card, from = shared.standing_card(id), self:getCardOwner(id)
  local to = from == one and other or one
  if not params.skip then
    self:moveCardTo(card, self:getCardArea(id), to, fk.ReasonPut, params.skill_name, nil, true, player)
  end
  return { card = card, from = from, to = to }
end

function Room:askToChooseToMoveCardInBoard(player, params)
  local function takers(from)
    return table.filter(params.tos or room.alive_players, function(to)
      return from:canMoveCardsInBoardTo(to, params.flag, params.exclude_ids)
    end)
  end
  if native.is_rehearsal() then
    local picks = shared.rehearsed_picks(player)
    if picks or is_optional(params) then return picks and picks.targets or {} end
    return self:canMoveCardInBoard(params.flag, params.froms, params.exclude_ids, params.tos)
  end
  local givers = table.filter(params.froms or room.alive_players, function(from) return takers(from)[1] end)
  local from = pick_players(player, params, is_optional(params), givers, 1, 1)[1]
  return from and { from, pick_players(player, params, false, takers(from), 1, 1)[1] } or {}
end
