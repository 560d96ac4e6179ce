-- Setting off the engine's flows: health, cards, judgements, turns and the end of the game.

local native, shared = ...

local read, room, logic, as_card = native.read, native.room, native.room.logic, shared.as_card

for name, flow in pairs {
  damage = "deal", recover = "recover", enterDying = "enter_dying", killPlayer = "kill", judge = "judge",
  useCard = "use_card", doCardUseEffect = "resolve_use", responseCard = "respond", doCardEffect = "take_effect",
} do
  local run = native[flow]
  Room[name] = function(_, data)
    if not native.is_proxy(data) then data.card = as_card(data.card) end
    return run(data)
  end
end

Room.loseHp, Room.changeMaxHp = native.lose_hp, native.change_max_hp

function Room:changeHp(player, amount, reason, skill_name, damage)
  return native.change_hp { who = player, num = amount, reason = reason, skillName = skill_name, damageEvent = damage }
end

--- Leaves out the targets that are prohibited, and gives the use if any was left.
function Room:useVirtualCard(name, subcards, from, targets, skill_name, is_extra, extra_data)
  local card = Fk:cloneCard(name, nil, nil, skill_name, subcards)
  targets = table.filter(shared.players_of(targets), function(to) return not from:isProhibited(to, card) end)
  if #targets == 0 or from:prohibitUse(card) then return nil end
  local use = { from = from, tos = targets, card = card, extraUse = is_extra, extra_data = extra_data }
  native.use_card(use)
  return use
end

function Room:useSkill(player, skill, effect, picks)
  picks = picks or { from = player, cards = {}, tos = {} }
  local is_broken = native.use_skill(player, skill, effect or Util.DummyFunc, picks)
  return { who = player, skill = skill, skill_data = picks, trigger_break = is_broken }
end

function Room:changeJudge(change)
  if not change.card then return end
  local reason = change.response and fk.ReasonResponse or fk.ReasonJustMove
  native.retrial(change.data, change.card, change.player, reason, change.skillName, change.exchange)
end

function Room:retrial(card, player, judge, skill_name, exchanges)
  self:changeJudge { card = card, player = player, data = judge, skillName = skill_name, exchange = exchanges }
end

local function cause(data) return data and data.reason or logic:getCurrentSkillName() or "game_rule" end

function Player:turnOver(data) return native.turn_over(self, cause(data)) end
function Player:setChainState(is_chained, data) return native.set_chained(self, is_chained, cause(data)) end

function Player:reset()
  if self.dead then self.chained, self.faceup = false, true end
  if self.chained then self:setChainState(false) end
  if not self.faceup then self:turnOver() end
end

--- Voids this player's armour for the rest of a card's use.
function Player:addQinggangTag(data)
  local use = logic:getMostRecentEvent(GameEvent.UseCard)
  if not use or data.qinggang_used then return end
  data.qinggang_used = true
  self:addMark(MarkEnum.MarkArmorNullified)
  use:addCleaner(function() self:removeMark(MarkEnum.MarkArmorNullified) end)
end

-- Turns and phases

local function under_way(class)
  local event = logic:getMostRecentEvent(class)
  return event and read(event, "data")
end

Player.skip = native.skip_phase

function Player:canSkip(phase)
  local turn = under_way(GameEvent.Turn)
  return turn ~= nil and table.find(turn.phase_table, function(stage, index)
    return index > turn.phase_index and stage.phase == phase and not stage.skipped
  end) ~= nil
end

function Player:endCurrentPhase() (under_way(GameEvent.Phase) or {}).phase_end = true end

function Player:endPlayPhase()
  if self.phase == Player.Play then self:endCurrentPhase() end
end

function Room:endTurn()
  self.current:endCurrentPhase();
  (under_way(GameEvent.Turn) or {}).turn_end = true
end

function Player:gainAnExtraPhase(phase, skill_name, is_delayed, extra_data)
  local turn = is_delayed ~= false and under_way(GameEvent.Turn)
  if turn then return turn:gainAnExtraPhase(phase, skill_name, self, extra_data) end
  native.take_phase { who = self, reason = skill_name or "game_rule", phase = phase, extra_data = extra_data }
end

function Player:gainAnExtraTurn(is_delayed, skill_name, phases, extra_data)
  local turn = native.new_turn(self, skill_name or cause(), phases)
  turn.extra_data = extra_data
  if is_delayed == false then native.take_turn(turn) else table.insert(room.extra_turn_list, 1, turn) end
end

function Player:getCurrentExtraTurnReason()
  local turn = under_way(GameEvent.Turn)
  return turn and read(turn, "who") == self and turn.reason or "game_rule"
end

function Player:insideExtraTurn() return self:getCurrentExtraTurnReason() ~= "game_rule" end

--- The winners are players, or roles with `+` between them.
function Room:gameOver(winners)
  local roles = type(winners) == "string" and winners:split("+")
  native.end_game(roles and table.filter(self.players, function(one) return table.contains(roles, one.role) end) or winners)
end
