-- Describes the callbacks of active, view-as and card skills.

local native, shared = ...

local overridden, room = shared.overridden, native.room

local function code(skill, method) return shared.code_of(overridden(skill, method)) end

--- A method whose first argument is the room, as a code.
local function in_room(skill, method)
  local run = code(skill, method)
  if type(run) ~= "function" then return run end
  return function(self, ...) return run(self, room, ...) end
end

local function bound(skill, method, exact, field) return overridden(skill, method) or skill[exact] or skill[field] end

local function fewest(skill, ...)
  local number = bound(skill, ...)
  return number ~= 0 and number or nil
end

local function extra_cards(self, player)
  local ids = self:getPile(player)
  return self.handly_pile and table.connect(ids, player:getHandlyIds(false)) or ids
end

local function describe_cards(skill, callbacks, filter, most)
  if skill.interaction then callbacks.Interaction = shared.interaction_options end
  if filter == false or most == 0 then return end
  if filter == true or filter == nil then
    callbacks.MaxCards = most or shared.UNBOUNDED
  else
    callbacks.CardFilter, callbacks.MaxCards = filter, most
  end
  if skill.expand_pile or skill.handly_pile then callbacks.ExtraCards = extra_cards end
end

--- An active skill's effect, for one that fixes its targets or has a cost or a branch.
local function prepared_use(self, use)
  local player = use.from
  if #use.tos == 0 then
    use.tos = self:fixTargets(player, use.cards) or use.tos
    room:sortByAction(use.tos)
  end
  local branch = self:handleCostData(player, use).cost_data.history_branch
  if branch then player:addSkillBranchUseHistory(self.skeleton.name, branch) end
  self:onUse(room, use)
end

local function describe_limit(skill, description)
  local limit = skill.max_use_time[Player.HistoryPhase]
  local shares_count = table.find(skill.related_skills, function(other)
    return other.main_skill and other:isInstanceOf(TriggerSkill)
  end)
  -- The rules count the uses of a whole skill, but this limit is one effect's.
  if type(limit) == "function" or limit and shares_count then return skill.canUse end
  description.limits = { limit }
end

local function describe_active(skill, description, callbacks)
  callbacks.CanUse = code(skill, "canUse")
  if callbacks.CanUse == nil then callbacks.CanUse = describe_limit(skill, description) end
  local card_filter, target_filter = code(skill, "cardFilter"), code(skill, "targetFilter")
  local most_cards = bound(skill, "getMaxCardNum", "card_num", "max_card_num")
  local most_targets = bound(skill, "getMaxTargetNum", "target_num", "max_target_num")
  callbacks.Feasible = code(skill, "feasible")
  if callbacks.Feasible == nil then
    callbacks.MinCards = fewest(skill, "getMinCardNum", "card_num", "min_card_num")
    callbacks.MinTargets = fewest(skill, "getMinTargetNum", "target_num", "min_target_num")
  else
    -- `feasible` takes the place of the numbers.
    most_cards, most_targets = card_filter == nil and most_cards or nil, shared.UNBOUNDED
  end
  describe_cards(skill, callbacks, card_filter, most_cards)
  if target_filter and most_targets ~= 0 then
    callbacks.TargetFilter, callbacks.MaxTargets = target_filter ~= true and target_filter or nil, most_targets
  end
  local is_prepared = overridden(skill, "fixTargets") or overridden(skill, "onCost") or skill.history_branch
  callbacks.OnUse = is_prepared and prepared_use or in_room(skill, "onUse")
end

--- The price of a view-as skill that has an `onUse` of its own, which makes the use anew or gives it up.
local function custom_use(self, player, use, picks)
  local branch = self:handleCostData(player, picks).cost_data.history_branch
  if branch then player:addSkillBranchUseHistory(self.skeleton.name, branch) end
  local made = self:onUse(room, picks, use.card)
  if type(made) ~= "table" then return self.name end
  for key, value in pairs(made) do use[key] = value end
end

local function can_answer(self, player, is_response, effect)
  local is_nullifying = effect and not is_response and room.response_pattern == "nullification"
  return self:enabledAtResponse(player, is_response) and (not is_nullifying or self:enabledAtNullification(player, effect))
end

local function describe_view_as(skill, description, callbacks)
  description.pattern = skill.pattern
  callbacks.CanUse = code(skill, "enabledAtPlay")
  callbacks.CanAnswer = overridden(skill, "enabledAtNullification") and can_answer or code(skill, "enabledAtResponse")
  local filter = code(skill, "cardFilter")
  if filter == nil then filter = overridden(skill, "filterPattern") and skill.cardFilter or false end
  describe_cards(skill, callbacks, filter)
  callbacks.ViewAs = skill.sub_cards and shared.unsupported("sub_cards") or code(skill, "viewAs")
  local is_custom = overridden(skill, "onUse") or overridden(skill, "onCost") or skill.history_branch
  callbacks.BeforeUse = is_custom and custom_use or code(skill, "beforeUse")
  callbacks.AfterUse = code(skill, "afterUse")
  if code(skill, "feasible") then callbacks.BeforeUse = shared.unsupported("feasible") end
end

local function describe_card(skill, description, callbacks)
  description.limits, description.distance_limit = skill.max_use_time, skill.distance_limit
  local can_use, filter = code(skill, "canUse"), code(skill, "targetFilter")
  if can_use ~= Util.CanUseFixedTarget then callbacks.CanUse = can_use end
  if filter ~= Util.CardTargetFilter then callbacks.TargetFilter = filter end
  local suits = code(skill, "modTargetFilter")
  if suits ~= true then callbacks.Suits = suits end
  callbacks.Feasible = code(skill, "feasible")
  callbacks.MinTargets = fewest(skill, "getMinTargetNum", "target_num", "min_target_num")
  callbacks.MaxTargets = bound(skill, "getMaxTargetNum", "target_num", "max_target_num")
  callbacks.OnUse, callbacks.OnAction = in_room(skill, "onUse"), in_room(skill, "onAction")
  callbacks.AboutToEffect, callbacks.OnEffect = in_room(skill, "aboutToEffect"), in_room(skill, "onEffect")
  callbacks.OnNullified = in_room(skill, "onNullified")
  if overridden(skill, "fixTargets") then callbacks.CanUse = shared.unsupported("fix_targets") end
  if overridden(skill, "preEffect") then callbacks.AboutToEffect = shared.unsupported("offset_func") end
  if skill.interaction then callbacks.CanUse = shared.unsupported("interaction") end
end

--- Fills in a description's sort, limits and callbacks.
function shared.describe_picks(skill, description)
  local sort, describe
  if skill.cardSkill then
    sort, describe = "Card", describe_card
  elseif skill:isInstanceOf(ViewAsSkill) then
    sort, describe = "ViewAs", describe_view_as
  elseif skill:isInstanceOf(ActiveSkill) then
    sort, describe = "Active", describe_active
  end
  description.sort = sort or "Passive"
  if describe then describe(skill, description, description.callbacks) end
end
