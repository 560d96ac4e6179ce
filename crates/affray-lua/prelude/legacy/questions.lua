-- `room:askForX(player, a, b, ...)`, each put as today's `room:askToX(player, { ... })`. Packages of both generations
-- call them.

local native, shared = ...
local legacy, as_legacy = shared.legacy, native.as_legacy
local id_of, ids_of, players_of = legacy.id_of, legacy.ids_of, legacy.players_of

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

--- `signature` names the parameter that each argument after the player becomes; `_` drops one. `adapt` may change the
--- parameters, and `answer` turns today's results into the legacy ones.
local function question(name, modern_name, signature, adapt, answer)
  local keys = words(signature)
  local function ask(room, player, ...)
    local parameters, values = {}, { ... }
    for index = 1, #keys do parameters[keys[index]] = values[index] end
    parameters._ = nil
    if adapt then adapt(parameters, player) end
    return as_legacy(false, room[modern_name], room, player, parameters)
  end
  Room[name] = answer and function(...) return answer(ask(...)) end or ask
end

local function optional(parameters)
  if parameters.cancelable == nil then parameters.cancelable = true end
end

local function among_ids(parameters)
  optional(parameters)
  parameters.targets = players_of(parameters.targets)
end

question("askForSkillInvoke", "askToSkillInvoke", "skill_name _ prompt")
question("askForChoice", "askToChoice", "choices skill_name prompt detailed all_choices")
question("askForChoices", "askToChoices", "choices min_num max_num skill_name prompt cancelable detailed all_choices",
  optional)
question("askForGeneral", "askToChooseGeneral", "generals n no_convert")
question("askForAG", "askToAG", "id_list cancelable skill_name", function(parameters)
  parameters.cancelable = parameters.cancelable or false
end)
question("askForPoxi", "askToPoxi", "poxi_type data extra_data cancelable", optional)
question("askForCustomDialog", "askToCustomDialog", "skill_name qml_path extra_data")
question("askForMiniGame", "askToMiniGame", "skill_name game_type data_table")

question("askForDiscard", "askToDiscard", "min_num max_num include_equip skill_name cancelable pattern prompt skip",
  optional)
question("askForCard", "askToCards", "min_num max_num include_equip skill_name cancelable pattern prompt expand_pile",
  optional)
question("askForCardChosen", "askToChooseCard", "target flag skill_name prompt")
question("askForCardsChosen", "askToChooseCards", "target min max flag skill_name prompt")
question("askForGuanxing", "askToGuanxing", "cards top_limit bottom_limit skill_name skip area_names")
question("askForExchange", "askToExchange", "piles piles_name skill_name")
question("askForArrangeCards", "askToArrangeCards",
  "skill_name card_map prompt free_arrange box_size max_limit min_limit pattern poxi_type default_choice")

question("askForChoosePlayers", "askToChoosePlayers", "targets min_num max_num prompt skill_name cancelable",
  among_ids, ids_of)

question("askForChooseCardAndPlayers", "askToChooseCardsAndPlayers",
  "targets min_num max_num pattern prompt skill_name cancelable",
  function(parameters)
    among_ids(parameters)
    parameters.min_card_num, parameters.max_card_num = 1, 1
  end,
  function(targets, cards) return ids_of(targets), cards[1] end)

question("askForChooseCardsAndPlayers", "askToChooseCardsAndPlayers",
  "min_card_num max_card_num targets min_num max_num pattern prompt skill_name cancelable _ _ extra_data",
  function(parameters)
    among_ids(parameters)
    parameters.expand_pile = parameters.extra_data and parameters.extra_data.expand_pile
  end,
  function(targets, ...) return ids_of(targets), ... end)

question("askForYiji", "askToYiji", "cards targets skill_name min_num max_num prompt expand_pile skip single_max")

question("askForMoveCardInBoard", "askToMoveCardInBoard", "target_one target_two skill_name flag move_from exclude_ids",
  nil, function(moved) return moved and { card = moved.card, from = id_of(moved.from), to = id_of(moved.to) } end)
question("askForChooseToMoveCardInBoard", "askToChooseToMoveCardInBoard",
  "prompt skill_name cancelable flag _ exclude_ids", optional, ids_of)

question("askForUseActiveSkill", "askToUseActiveSkill", "skill_name prompt cancelable extra_data",
  function(parameters)
    optional(parameters)
    parameters.skip = parameters.extra_data and parameters.extra_data.skipUse
  end,
  function(is_answered, picks)
    return is_answered, picks and { cards = picks.cards, targets = ids_of(picks.targets), interaction = picks.interaction }
  end)
Room.askForUseViewAsSkill = Room.askForUseActiveSkill

local CARD_REQUEST = "skill_name pattern prompt cancelable extra_data event_data"

local function for_card(parameters)
  optional(parameters)
  parameters.pattern = parameters.pattern or parameters.skill_name or "nullification"
end

question("askForUseCard", "askToUseCard", CARD_REQUEST, for_card)
question("askForNullification", "askToNullification", CARD_REQUEST, for_card)
question("askForResponse", "askToResponse", CARD_REQUEST, for_card, function(response)
  return response and response.card
end)

Room.askForChooseKingdom = Room.askToChooseKingdom
