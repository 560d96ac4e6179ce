-- Legacy active, view-as and card skills, whose callbacks take ids and find the player who picks in the global `Self`.

local native, shared = ...
local legacy, as_legacy, class_of = shared.legacy, native.as_legacy, native.class_of
local id_of, ids_of, player_of, players_of = legacy.id_of, legacy.ids_of, legacy.player_of, legacy.players_of

local globals, raw_get, rawset = _G, shared.raw_get, rawset

--- The rules know who picks while they ask, but a skill may also be consulted about anyone at any time.
local function as_self(player, callback, ...)
  local outer = raw_get(globals, "Self")
  rawset(globals, "Self", player or outer)
  local result = callback(...)
  rawset(globals, "Self", outer)
  return result
end

-- A callback that was stopped has left its player behind.
local end_step = shared.end_step
function shared.end_step()
  rawset(globals, "Self", nil)
  return end_step()
end

--- When the rules have fixed a card's targets, as for a rescue, its own conditions are not asked.
local function is_imposed(terms) return terms and terms.fix_targets and true end

--- For each method, what makes an author's callback into one with today's signature.
local adapters = {}

function adapters.cardFilter(filter)
  return function(self, player, id, picked) return as_self(player, filter, self, id, picked, {}) end
end

function adapters.targetFilter(filter)
  return function(self, player, to, picked, cards, card, terms)
    return as_self(player, filter, self, to.id, ids_of(picked), cards, card, terms)
  end
end

function adapters.modTargetFilter(filter)
  return function(self, player, to, picked, card, terms)
    local is_bounded = not (terms and terms.bypass_distances)
    return is_imposed(terms) or as_self(player, filter, self, to.id, ids_of(picked), player.id, card, is_bounded)
  end
end

function adapters.feasible(test)
  return function(self, player, targets, cards, card)
    return as_self(player, test, self, ids_of(targets), cards, player, card)
  end
end

function adapters.canUse(test)
  return function(self, player, card, terms)
    return card and is_imposed(terms) or as_self(player, test, self, player, card, terms)
  end
end

function adapters.viewAs(make)
  return function(self, player, cards) return as_self(player, make, self, table.slice(cards)) end
end

function adapters.onUse(effect)
  return function(self, room, use)
    if self.cardSkill then return effect(self, room, use) end
    local player = player_of(use.from)
    local picks = { from = id_of(player), cards = table.slice(use.cards or {}), tos = ids_of(use.tos or {}) }
    return as_self(player, effect, self, room, picks)
  end
end

local function for_player(callback)
  return function(self, player, ...) return as_self(player, callback, self, player, ...) end
end

for method in ([[enabledAtPlay enabledAtResponse beforeUse expand_pile card_num min_card_num max_card_num target_num
  min_target_num max_target_num]]):gmatch("%S+") do
  adapters[method] = for_player
end

local function boxed(make)
  return function(self, player)
    local box = as_self(player, make, self)
    -- A box of a package's own drawing still offers its `choices`.
    return box and box.choices and box.type ~= "checkbox" and { type = "combo", choices = box.choices } or box
  end
end

function legacy.adapt_picks(skill, spec)
  for _, noun in ipairs { "card", "target" } do
    local numbers = spec[noun .. "_num_table"]
    if numbers then skill["min_" .. noun .. "_num"], skill["max_" .. noun .. "_num"] = numbers[1], numbers[#numbers] end
  end
  for method, adapt in pairs(adapters) do
    local callback = rawget(skill, method)
    if type(shared.code_of(callback)) == "function" then
      skill[method] = adapt(callback)
      shared.guards_like[skill[method]] = callback
    end
  end
  if spec.interaction then
    skill.interaction = shared.make_interaction(skill, boxed(function() return shared.evaluate(spec.interaction, skill) end))
  end
end

--- For each method, what turns the arguments of a legacy call into today's.
local callers = {
  cardFilter = function(id, picked) return Self, id, picked end,
  viewAs = function(cards) return Self, cards end,
  feasible = function(targets, cards, player, card) return player or Self, players_of(targets), cards, card end,
  targetFilter = function(to, picked, ...) return Self, player_of(to), players_of(picked), ... end,
  modTargetFilter = function(to, picked, user, card, is_bounded)
    return player_of(user), player_of(to), players_of(picked), card, { bypass_distances = not is_bounded }
  end,
}

--- Lets code of either generation call a skill's methods. A call of today's starts with a player.
function legacy.accept_both_signatures(skill)
  local is_legacy = skill.is_legacy or false
  for method, translate in pairs(callers) do
    local modern = skill[method]
    skill[method] = modern and function(self, first, ...)
      if class_of(first) == "Player" then return as_legacy(is_legacy, modern, self, first, ...) end
      return as_legacy(is_legacy, modern, self, translate(first, ...))
    end
  end
  for _, method in ipairs { "canUse", "onUse", "onEffect", "onNullified" } do
    local own = not skill.is_embedded and rawget(skill, method)
    if own then skill[method] = function(...) return as_legacy(is_legacy, own, ...) end end
  end
end

function Util.CanUse(_, player, card) return not player:prohibitUse(card) end

function Util.TargetFilter(skill, to, picked, cards, card, terms)
  return Util.CardTargetFilter(skill, Self, player_of(to), players_of(picked), cards, card, terms)
end

function Util.AoeOnUse(skill, _, use) Util.AoeCardOnUse(skill, nil, use, false) end
function Util.GlobalOnUse(skill, _, use) Util.AoeCardOnUse(skill, nil, use, true) end
