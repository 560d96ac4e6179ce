-- Questions whose answer is the use of a card or of a skill.

local native, shared = ...

local pick_cards, pick_options = shared.pick_cards, shared.pick_options

local function request(ask)
  return function(_, player, params)
    local terms, pattern = params.extra_data and table.simpleClone(params.extra_data), params.pattern or params.skill_name
    return ask(player, params.skill_name, params.prompt, params.cancelable ~= false, pattern, terms, params.event_data)
  end
end

Room.askToUseCard, Room.askToResponse = request(native.ask_to_use), request(native.ask_to_respond)

function Room:askToNullification(players, params) return native.ask_for_nullification(players, params.event_data) end

--- The terms of a use that a skill grants, which by default no limit binds and none counts.
local function granted_terms(params)
  local terms = table.simpleClone(params.extra_data or {})
  terms.bypass_times, terms.extraUse = terms.bypass_times ~= false, terms.extraUse ~= false
  return terms
end

local function conclude(player, params, terms, card, targets)
  local use = native.as_use { from = player, card = card, tos = targets, extraUse = terms.extraUse }
  if not params.skip then player.room:useCard(use) end
  return use
end

--- Asks for one of the options, then for the targets of the card that `make` makes of it. One that proves a dead end is
--- struck, and the question comes again.
local function ask_for_use(player, params, terms, pick, options, make)
  local is_optional = params.cancelable ~= false
  if native.is_rehearsal() then
    local picks = shared.rehearsed_picks(player)
    if not picks and (is_optional or #options == 0) then return nil end
    local named = picks and (pick == pick_cards and picks.cards[1] or picks.interaction)
    local card = make(named or options[1], picks and picks.cards)
    local targets = picks and picks.targets[1] and picks.targets or card and card:getDefaultTarget(player, terms)
    return card and conclude(player, params, terms, card, targets)
  end
  while true do
    local option = pick(player, params, is_optional, options, 1, 1)[1]
    if not option then return nil end
    local card = make(option)
    local targets = card and native.is_usable(player, card, terms)
      and native.choose_targets(player, params.skill_name, params.prompt, false, card, terms)
    if targets then return conclude(player, params, terms, card, targets) end
    table.removeOne(options, option)
  end
end

--- `pattern` may be a list of ids.
function Room:askToUseRealCard(player, params)
  local terms, pattern = granted_terms(params), params.pattern or "."
  local ids = table.connectIfNeed(player:getCardIds("h"), shared.expansion(player, params))
  ids = table.filter(type(pattern) == "string" and native.matching(ids, pattern) or ids, function(id)
    return (type(pattern) == "string" or table.contains(pattern, id)) and native.is_usable(player, id, terms)
  end)
  return ask_for_use(player, params, terms, pick_cards, ids, Util.Id2CardMapper)
end

--- The card stands for `subcards`, or for those that the player picks as `card_filter` describes.
function Room:askToUseVirtualCard(player, params)
  local terms, filter, given = granted_terms(params), params.card_filter or {}, params.subcards or {}
  local counts = type(filter.n) == "table" and filter.n or { filter.n or 0, filter.n or 0 }
  local is_picked = #given == 0 and counts[2] > 0
  local ids = is_picked and native.matching(
    filter.cards or table.connectIfNeed(player:getCardIds("he"), player:getHandlyIds(false)), filter.pattern or ".")
  local names = table.filter(type(params.name) == "table" and params.name or { params.name }, function(name)
    return native.is_usable(player, Fk:cloneCard(name, nil, nil, params.skill_name, given), terms)
  end)
  if #names == 0 or is_picked and #ids < counts[1] then return nil end
  return ask_for_use(player, params, terms, pick_options, names, function(name, rehearsed)
    local card = Fk:cloneCard(name, nil, nil, params.skill_name, given)
    if is_picked then
      native.reveal(ids, player)
      local add = filter.fake_subcards and card.addFakeSubcards or card.addSubcards
      add(card, rehearsed or pick_cards(player, params, false, ids, counts[1], counts[2]))
    end
    return card
  end)
end

--- Any card that could be used in the play phase, a skill's included.
function Room:askToPlayCard(player, params)
  local held, terms = player:getHandlyIds(), table.simpleClone(params.extra_data or {})
  local allowed = native.matching(params.cards or held, params.pattern or ".")
  local barred = table.filter(held, function(id) return not table.contains(allowed, id) end)
  terms.not_passive = true
  local pattern = #barred > 0 and (".|.|.|.|.|.|^(%s)"):format(table.concat(barred, ",")) or "."
  local use = native.ask_to_use(player, params.skill_name, params.prompt, true, pattern, terms)
  if use then use.extraUse = terms.extraUse end
  if use and not params.skip then self:useCard(use) end
  return use
end

--- FreeKill puts its plain questions as skills, and packages may ask for those by name.
local plain_questions = {}

function plain_questions.choose_cards_skill(player, params)
  local cards = player.room:askToCards(player, params)
  return #cards > 0 and { cards = cards, targets = {} }
end

function plain_questions.discard_skill(player, params)
  params.skip = true
  local cards = player.room:askToDiscard(player, params)
  return #cards > 0 and { cards = cards, targets = {} }
end

function plain_questions.choose_players_skill(player, params)
  params.min_c_num = (params.pattern or "") == "" and 0 or 1
  params.max_c_num, params.min_t_num, params.max_t_num = params.min_c_num, params.min_num, params.max_num
  return plain_questions.ex__choose_skill(player, params)
end

function plain_questions.ex__choose_skill(player, params)
  params.min_card_num, params.max_card_num = params.min_c_num, params.max_c_num
  params.min_num, params.max_num = params.min_t_num, params.max_t_num
  local targets, cards, is_answered = player.room:askToChooseCardsAndPlayers(player, params)
  return is_answered and { cards = cards, targets = targets }
end

--- Gives whether the player answered, and the picks. Unless told to `skip` it, an active skill then takes effect.
Room.askToUseActiveSkill = shared.modern(function(room, player, params)
  local name, terms = params.skill_name, params.extra_data or {}
  if plain_questions[name] then
    local asking = table.simpleClone(terms)
    asking.skill_name, asking.prompt, asking.cancelable = terms.skillName or terms.reason, params.prompt, params.cancelable
    asking.min_num, asking.max_num = terms.min_num or 1, terms.num or 1
    local picks = plain_questions[name](player, asking)
    return picks and true, picks or nil
  end
  local skill = Fk.skills[name] or error(("there is no skill named `%s`"):format(name), 0)
  -- A skill's filters find what they were asked with on the skill itself.
  for key, value in pairs(terms) do skill[key] = value end
  local use = native.ask_for_skill(player, terms.skillName or name, params.prompt, params.cancelable ~= false, skill, terms)
  if not use then return false end
  skill:handleCostData(player, use, terms)
  if not params.skip and skill:isInstanceOf(ActiveSkill) then skill:onUse(room, use) end
  return true, { cards = table.simpleClone(use.cards), targets = table.simpleClone(use.tos), interaction = use.interaction_data }
end)
