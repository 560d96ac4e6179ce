-- Skills that are used with picks of cards and targets: active skills, view-as skills, and what cards do.

local native, shared = ...

local evaluate = shared.evaluate
local EXTRA_TARGETS, EXTRA_REACH = native.timing("ExtraTargets"), native.timing("ExtraReach")

local function nothing() end
local function never() return false end

--- What a bound is when none is given.
shared.UNBOUNDED = 999

ButtonSkill = shared.skill_class("ButtonSkill", UsableSkill)

function ButtonSkill:initialize(name, frequency)
  UsableSkill.initialize(self, name, frequency)
  self.min_card_num, self.max_card_num = 0, shared.UNBOUNDED
  self.min_target_num, self.max_target_num = 0, shared.UNBOUNDED
end

function ButtonSkill:getMinCardNum(player) return evaluate(self.card_num or self.min_card_num, self, player) end
function ButtonSkill:getMaxCardNum(player) return evaluate(self.card_num or self.max_card_num, self, player) end
function ButtonSkill:getMinTargetNum(player) return evaluate(self.target_num or self.min_target_num, self, player) end

function ButtonSkill:getMaxTargetNum(player, card)
  local most = evaluate(self.target_num or self.max_target_num, self, player, card)
  return self.cardSkill and player and most + native.sum_skill_modifiers(EXTRA_TARGETS, player, self, card) or most
end

function ButtonSkill:cardFilter(player) return self:getMaxCardNum(player) > 0 end
function ButtonSkill:prompt() return "" end
ButtonSkill.targetFilter = never
for _, method in ipairs { "fixTargets", "onCost", "onUse", "cardTip", "targetTip" } do ButtonSkill[method] = nothing end

function ButtonSkill:feasible(player, targets, cards, card)
  return self:getMinTargetNum(player) <= #targets and #targets <= self:getMaxTargetNum(player, card)
    and self:getMinCardNum(player) <= #cards and #cards <= self:getMaxCardNum(player)
end

function ButtonSkill:getPile(player)
  local pile = player and evaluate(self.expand_pile, self, player)
  return type(pile) == "string" and player:getPile(pile) or pile or {}
end

--- Completes a use with what `onCost` says of it.
function ButtonSkill:handleCostData(player, use, terms)
  local cost = self:onCost(player, use, terms) or {}
  for _, field in ipairs { "from", "cards", "tos", "interaction_data", "extra_data" } do
    if cost[field] then use[field] = cost[field] end
  end
  cost.history_branch = cost.history_branch or evaluate(self.history_branch, self, player, use, terms)
  use.cost_data = cost
  return use
end

ActiveSkill = shared.skill_class("ActiveSkill", ButtonSkill)

function ActiveSkill:canUse(player, card)
  return self:isEffectable(player) and self:withinTimesLimit(player, Player.HistoryPhase, card)
end

-- In the legacy API, any active skill may be a card's.
ActiveSkill.modTargetFilter = never
for _, method in ipairs { "onAction", "aboutToEffect", "onEffect", "onNullified" } do ActiveSkill[method] = nothing end

function ActiveSkill:getDistanceLimit(player, card, to)
  return (self.distance_limit or 0) + native.sum_skill_modifiers(EXTRA_REACH, player, self, card, to)
end

function ActiveSkill:withinDistanceLimit(player, is_attack, card, to)
  card = card or Fk:cloneCard((self.name:gsub("_skill$", "")))
  return to ~= nil and native.is_card_within_reach(self, player, is_attack, card, to)
end

CardSkill = shared.skill_class("CardSkill", ActiveSkill)
CardSkill.cardSkill = true
CardSkill.cardFilter = never

ViewAsSkill = shared.skill_class("ViewAsSkill", ButtonSkill)

function ViewAsSkill:initialize(name, frequency)
  ButtonSkill.initialize(self, name, frequency)
  self.pattern = ""
end

ViewAsSkill.feasible = never
for _, method in ipairs { "viewAs", "filterPattern", "beforeUse", "afterUse" } do ViewAsSkill[method] = nothing end

function ViewAsSkill:enabledAtPlay(player) return self:isEffectable(player) end
function ViewAsSkill:enabledAtResponse(player) return self:isEffectable(player) end
function ViewAsSkill:enabledAtNullification(player) return self:enabledAtResponse(player, false) end
function ViewAsSkill:afterResponse(player, response) return self:afterUse(player, response) end

--- Whether the card that results would do as an answer is for the rules to say.
function ViewAsSkill:cardFilter(player, id, picked)
  local wanted = self.filter_pattern
  if type(wanted) ~= "table" then
    local made = self:viewAs(player, table.connect(picked, { id }))
    wanted = self:filterPattern(player, made and made.name, picked)
  end
  return wanted ~= nil and not wanted.subcards and #picked < wanted.max_num
    and Fk:getCardById(id):matchPattern(wanted.pattern)
end

--- Gives the use of the card, or the text with which `beforeUse` refuses it.
function ViewAsSkill:onUse(_, picks, card)
  if not card then return "" end
  local use = UseCardData:new { from = picks.from, card = card, tos = picks.tos }
  local refusal = self:beforeUse(picks.from, use)
  return type(refusal) == "string" and refusal or use
end

function Util.CardTargetFilter(skill, player, to, picked, _, card, terms)
  if card then return native.accepts_target(player, to, picked, card, terms) end
  return #picked < skill:getMaxTargetNum(player) and skill:modTargetFilter(player, to, picked, card, terms)
end

function Util.CanUseFixedTarget(_, player, card, terms) return native.has_fixed_target(player, card, terms) end
Util.CanUseToSelf = Util.CanUseFixedTarget

local function open_targets(player, card, with_user)
  return table.filter(player.room:getAlivePlayers(), function(to)
    return (with_user or to ~= player) and not (card and player:isProhibited(to, card))
  end)
end

function Util.GlobalCanUse(_, player, card) return #open_targets(player, card, true) > 0 end
function Util.AoeCanUse(_, player, card) return #open_targets(player, card, false) > 0 end

function Util.AoeCardOnUse(_, _, use, with_user)
  if #(native.read(use, "tos") or {}) == 0 then
    native.put(use, "tos", open_targets(native.read(use, "from"), use.card, with_user))
  end
end
