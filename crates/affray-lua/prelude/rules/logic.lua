-- `room.logic`: raising timings, the stack of events, and searches of their history.

local native, shared = ...

local read, find_parent, search, NOW = native.read, native.find_parent, shared.search_events, math.maxinteger

GameLogic = class("GameLogic")

local logic = GameLogic:new()
logic.room = native.room
rawset(native.room, "logic", logic)

function GameLogic:trigger(timing, target, data, is_refresh_only)
  if type(timing) ~= "table" or not timing.topic then error("this is no timing", 2) end
  return native.raise(timing.topic, target, data, is_refresh_only)
end

function GameLogic:addTriggerSkill(skill) native.add_room_skill(nil, skill) end
function GameLogic:getCurrentEvent() return native.current_event() end
function GameLogic:getMostRecentEvent(class, includes_current) return find_parent(nil, class.kind, includes_current ~= false) end
function GameLogic:breakEvent() native.shut_down(native.current_event()) end

function GameLogic:breakTurn()
  local turn = self:getMostRecentEvent(GameEvent.Turn)
  if turn then turn:shutdown() end
end

function GameLogic:getCurrentSkillName()
  local event = find_parent(nil, GameEvent.SkillEffect.kind, true, 0)
  local skill = event and read(event, "data").skill
  return skill and (skill.main_skill or skill).name
end

--- Whether the damage under way is a card's own effect, and unless `by_user` is false, dealt by that card's user.
function GameLogic:damageByCardEffect(by_user)
  local event = self:getMostRecentEvent(GameEvent.Damage)
  local cause = event and event:findParent(GameEvent.CardEffect, false, 2)
  if not cause then return false end
  local damage, effect = read(event, "data"), read(cause, "data")
  return not damage.chain and damage.card == effect.card
    and (by_user == false or damage.from ~= nil and damage.from == read(effect, "from"))
end

local SCOPES = { GameEvent.Phase.kind, GameEvent.Turn.kind, GameEvent.Round.kind, GameEvent.Game.kind }

--- The id of the event with which a scope began, if one is under way.
local function start_of(scope)
  local event = find_parent(nil, SCOPES[scope], true)
  return event and event.id
end

function GameLogic:getEventsOfScope(class, most, test, scope)
  local first = start_of(scope or Player.HistoryTurn)
  return first and search(class, first, NOW, 1, most, test) or {}
end

function GameLogic:getEventsByRule(class, most, test, after, scope)
  after = scope and start_of(scope) or after or native.current_event().id
  return search(class, after + 1, NOW, -1, most, test)
end

--- Damage that was really dealt, in the order of dealing; or, with an id to stop at and no scope, in the reverse.
function GameLogic:getActualDamageEvents(most, test, scope, after)
  local is_reversed, found, orders = after and not scope, {}, {}
  local first = is_reversed and after + 1 or start_of(scope or Player.HistoryTurn)
  if not first then return found end
  local dealt = search(GameEvent.Damage, first, NOW, 1, NOW, function(event)
    orders[event] = read(event, "data").dealtRecorderId
    return orders[event]
  end)
  table.sort(dealt, function(one, other) return orders[one] < orders[other] end)
  for _, event in ipairs(is_reversed and table.reverse(dealt) or dealt) do
    if #found >= (most or 1) then break end
    if not test or test(event) then found[#found + 1] = event end
  end
  return found
end

--- Those of some cards that have not moved since an event, by default the move under way.
function GameLogic:moveCardsHoldingAreaCheck(ids, after)
  after = after or (self:getMostRecentEvent(GameEvent.MoveCards) or {}).id
  if not after then return {} end
  local still = table.simpleClone(ids)
  search(GameEvent.MoveCards, after + 1, NOW, 1, 1, function(event)
    for _, move in ipairs(read(event, "data")) do
      for _, moved in ipairs(move.moveInfo) do table.removeOne(still, moved.cardId) end
    end
    return #still == 0
  end)
  return still
end

logic.event_recorder = setmetatable({}, { __index = function(_, class) return native.history(class.kind) end })

logic.all_game_events = setmetatable({}, {
  __len = function() return native.last_event_id() end,
  __index = function(_, id)
    if id == 1 then return find_parent(nil, GameEvent.Game.kind, true) end
    for _, class in pairs(shared.event_classes) do
      local event = search(class, id, id, 1)[1]
      if event then return event end
    end
  end,
})

function GameLogic:__index(key)
  if key == "current_event_id" then return native.last_event_id() end
end
