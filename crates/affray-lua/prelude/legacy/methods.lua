-- Methods and properties of the room and its players that today's API has dropped, or has changed.

local native, shared = ...
local legacy, read, room = shared.legacy, native.read, native.room
local ids_of, player_of, players_of = legacy.ids_of, legacy.player_of, legacy.players_of

-- What was dropped is there for both generations.

function Room:sortPlayersByAction(ids, are_groups)
  local first, seats = self.current.id, #self.players
  local function rank(item) return (player_of(are_groups and item[1] or item).id - first) % seats end
  table.sort(ids, function(one, other) return rank(one) < rank(other) end)
end

function Room:getUseExtraTargets(data, ignores_distance)
  if native.class_of(data) == "Effect" then data = read(data, "use") end
  if not data.getExtraTargets then data = native.as_use(legacy.modern_use(table.simpleClone(data))) end
  if data.card.skill:getMinTargetNum(read(data, "from")) > 1 then return {} end
  return ids_of(data:getExtraTargets { bypass_distances = ignores_distance })
end

function Room:broadcastSkillInvoke(...) self.current:broadcastSkillInvoke(...) end

--- Puts a command whose data is JSON text, and leaves each reply with its player as such.
local function request(command, players, text, most_winners)
  local asking = Request:new(players, command, most_winners)
  for _, player in ipairs(players) do asking:setData(player, json.decode(text or player.request_data)) end
  asking:ask()
  return asking.winners[1]
end

function Room:doBroadcastRequest(command, players, text) request(command, players or self.players, text) end
function Room:doRaceRequest(command, players, text) return request(command, players or self.players, text, 1) end

function Room:doRequest(player, command, text)
  request(command, { player }, text)
  return player.client_reply
end

local trigger = GameLogic.trigger

function GameLogic:trigger(event, ...)
  if type(event) ~= "string" and type(event) ~= "number" then return trigger(self, event, ...) end
  local timing = legacy.timing_of(event)
  return timing and trigger(self, timing, ...)
end

--- A legacy turn or phase is made from its player, and then its data or its number.
local function accept_arguments(class, make)
  local exec = class.exec
  function class.exec(pending)
    local arguments = native.class_of(pending.data) == "Player" and { pending.data } or pending.data
    if native.class_of(arguments[1]) == "Player" then pending.data = make(arguments[1], arguments[2]) end
    return exec(pending)
  end
end

local function proper_phases(turn)
  return table.filter(turn and turn.phase_table or {}, function(phase)
    return phase ~= Player.RoundStart and phase ~= Player.NotActive
  end)
end

accept_arguments(GameEvent.Phase, function(player, phase) return native.new_stage(player, "game_rule", phase) end)
accept_arguments(GameEvent.Turn, function(player, turn)
  return native.new_turn(player, turn and turn.reason or "game_rule", proper_phases(turn))
end)

-- What was changed depends on the generation of the skill that is running.

local room_members, player_members = native.members("Room", true), native.members("Player", true)

for _, name in ipairs { "useCard", "doCardUseEffect" } do
  room_members[name] = function(self, use) return Room[name](self, legacy.modern_use(use)) end
end

function room_members:responseCard(response)
  if native.class_of(response.responseToEvent) ~= "Effect" then response.responseToEvent = nil end
  return Room.responseCard(self, response)
end

function room_members:doCardEffect(effect)
  if native.class_of(effect) ~= "Effect" then
    effect.use = native.as_use(legacy.modern_use {
      from = effect.from, card = effect.card, tos = effect.tos, nullifiedTargets = effect.nullifiedTargets,
      disresponsiveList = effect.disresponsiveList, unoffsetableList = effect.unoffsetableList,
    })
    effect.tos, effect.subTargets = read(effect.use, "tos"), players_of(effect.subTargets)
  end
  return Room.doCardEffect(self, effect)
end

function room_members:deadPlayerFilter(ids) return table.filter(ids, function(id) return not player_of(id).dead end) end
function room_members:canMoveCardInBoard(...) return ids_of(Room.canMoveCardInBoard(self, ...)) end

local tag, banner = native.tag, native.banner

function room_members:getTag(name)
  if name == "RoundCount" then return banner(self, name) end
  return tag(self, name)
end

function player_members:gainAnExtraPhase(phase, is_delayed) Player.gainAnExtraPhase(self, phase, nil, is_delayed) end

function player_members:gainAnExtraTurn(is_delayed, skill_name, turn)
  Player.gainAnExtraTurn(self, is_delayed, skill_name, proper_phases(turn))
end

--- The data of a player's own turn or phase, if that is under way.
local function own(player, class)
  local event = room.logic:getMostRecentEvent(class)
  local data = event and read(event, "data")
  return data and read(data, "who") == player and data or nil
end

function player_members:skip(phase)
  if own(self, GameEvent.Turn) then Player.skip(self, phase) end
end

local function skipped_phases(player)
  local turn, skipped = own(player, GameEvent.Turn), {}
  for _, stage in ipairs(turn and read(turn, "phase_table") or {}) do skipped[stage.phase] = stage.skipped or nil end
  return setmetatable(skipped, { __newindex = function(_, phase,
    is_skipped) if is_skipped then player:skip(phase) end end })
end

native.members("Player").skipped_phases = { get = skipped_phases }

native.members("Player")._phase_end = {
  get = function(player) return (own(player, GameEvent.Phase) or {}).phase_end end,
  set = function(player, has_ended) (own(player, GameEvent.Phase) or {}).phase_end = has_ended end,
}
