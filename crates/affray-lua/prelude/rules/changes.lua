-- Changes to a player that the engine has no flow for: general, kingdom, shield, revival and sealed areas.

local native, shared = ...

local read, room, logic = native.read, native.room, native.room.logic

--- Defines a kind of event whose main part takes the player and the data, and gives the function that runs one.
local function flow(name, data_class, player_field, main)
  Fk:addGameEvent(name, nil, function(event) return main(read(event, "data")[player_field], read(event, "data")) end)
  return function(spec) return select(2, GameEvent[name]:create(data_class:new(spec)):exec()) end
end

local function skills_of_generals(player)
  local names = {}
  for _, general in ipairs { player.general, player.deputyGeneral } do
    table.insertTableIfNeed(names, Fk.generals[general] and Fk.generals[general]:getSkillNameList(true) or {})
  end
  return names
end

local function entitlements(player)
  return table.filter(skills_of_generals(player), function(name) return player:canAttachSkill(name) end)
end

local PROPERTIES = {
  { "role", "roleChange" }, { "general", "generalChange" }, { "deputyGeneral", "deputyChange" },
  { "gender", "genderChange" }, { "kingdom", "kingdomChange" },
}

local change_properties = flow("ChangeProperty", PropertyChangeData, "from", function(player, change)
  change.results = {}
  logic:trigger(fk.BeforePropertyChange, player, change)
  if logic:trigger(fk.PropertyChange, player, change) then return end
  local before = entitlements(player)
  for _, property in ipairs(PROPERTIES) do
    local old, new = player[property[1]], change[property[1]]
    if new and new ~= old then player[property[1]], change.results[property[2]] = new, { old, new } end
  end
  local after, changes = entitlements(player), {}
  for _, name in ipairs(before) do
    if not table.removeOne(after, name) then changes[#changes + 1] = "-" .. name end
  end
  room:handleAddLoseSkills(player, table.connect(changes, after))
  logic:trigger(fk.AfterPropertyChange, player, change)
end)

for method, property in pairs { changeKingdom = "kingdom", changeGender = "gender", changeRole = "role" } do
  Room[method] = function(_, player, value)
    if player[property] ~= value then change_properties { from = player, [property] = value } end
  end
end

local function ask_for_kingdom(player, general)
  local kingdoms = Fk:getKingdomsNeedToChoose(general)
  return room:askToChoice(player, { choices = kingdoms, skill_name = "kingdom" }) or Fk.generals[general].kingdom
end

function Room:askToChooseKingdom(players)
  for _, player in ipairs(players or self.alive_players) do player.kingdom = ask_for_kingdom(player, player.general) end
end

local function fit_health(player, is_restored, changes_maximum)
  if changes_maximum ~= false then
    player.maxHp = player:getGeneralMaxHp() + (player.role == "lord" and #room.players > 4 and 1 or 0)
  end
  player.hp = is_restored and player.maxHp or math.min(player.hp, player.maxHp)
end

function Room:changeHero(player, name, is_restored, is_deputy, _, changes_maximum, changes_kingdom)
  local general = Fk.generals[name] or error(("there is no general named `%s`"):format(name), 2)
  change_properties(is_deputy and { from = player, deputyGeneral = name } or {
    from = player, general = name, gender = general.gender,
    kingdom = changes_kingdom ~= false and ask_for_kingdom(player, name) or nil,
  })
  fit_health(player, is_restored, changes_maximum)
end

function Room:removeDeputy(player, options)
  if player.deputyGeneral == "" then return end
  change_properties { from = player, deputyGeneral = "" }
  fit_health(player, options and options.recover, options and options.change_max_hp)
end

function Room:setPlayerGeneral(player, name, changes_kingdom)
  local general = Fk.generals[name]
  if not general then return end
  player.general, player.gender = name, general.gender
  if changes_kingdom then player.kingdom = general.kingdom end
end

function Room:setDeputyGeneral(player, name) player.deputyGeneral = Fk.generals[name] and name or player.deputyGeneral end

local function possible_shield_change(player, amount)
  return math.max(-player.shield, math.min(amount, player:getMaxShield() - player.shield))
end

local change_shield = flow("ChangeShield", ShieldChangedData, "who", function(player, change)
  logic:trigger(fk.BeforeShieldChanged, player, change)
  change.num = possible_shield_change(player, change.num)
  if change.prevented or change.num == 0 then return false end
  player.shield = player.shield + change.num
  logic:trigger(fk.ShieldChanged, player, change)
  return true
end)

function Room:changeShield(player, amount)
  amount = possible_shield_change(player, amount)
  return amount ~= 0 and change_shield { who = player, num = amount }
end

local revive = flow("Revive", ReviveData, "who", function(player, revival)
  player.dead, player.dying, player.hp = false, false, player.maxHp
  room.alive_players = room:getAlivePlayers(false)
  logic:trigger(fk.AfterPlayerRevived, player, revival)
end)

function Room:revivePlayer(player, _, reason)
  if player.dead then revive { who = player, reason = reason or "" } end
end

local function slot_list(slots) return type(slots) == "string" and { slots } or slots end

--- The cards that the open slots of one kind no longer hold, once `count` more of those are sealed.
local function displaced(player, slot, count)
  if slot == Player.JudgeSlot then return player:getCardIds("j") end
  local subtype = Util.convertSubtypeAndEquipSlot(slot)
  return table.slice(player:getEquipments(subtype), native.open_slots(player, subtype) - count + 1)
end

function Room:abortPlayerArea(player, slots)
  local open, sealed, counts, dropped = player:getAvailableEquipSlots(), {}, {}, {}
  if not player:isJudgeAreaSealed() then open[#open + 1] = Player.JudgeSlot end
  for _, slot in ipairs(slot_list(slots)) do
    if slot == Player.HandSlot then error("sealing `Player.HandSlot` is not supported", 2) end
    if table.removeOne(open, slot) then
      sealed[#sealed + 1], counts[slot] = slot, (counts[slot] or 0) + 1
      table.insertTableIfNeed(dropped, displaced(player, slot, counts[slot]))
    end
  end
  if #sealed == 0 then return end
  self:moveCardTo(dropped, Card.DiscardPile, nil, fk.ReasonPutIntoDiscardPile, "gamerule_aborted")
  table.insertTable(player.sealedSlots, sealed)
  logic:trigger(fk.AreaAborted, player, { slots = sealed })
end

function Room:resumePlayerArea(player, slots)
  local resumed = {}
  for _, slot in ipairs(table.simpleClone(slot_list(slots))) do
    while table.removeOne(player.sealedSlots, slot) do resumed[#resumed + 1] = slot end
  end
  if #resumed > 0 then logic:trigger(fk.AreaResumed, player, { slots = resumed }) end
end

function Room:addPlayerEquipSlots(player, slots) table.insertTable(player.equipSlots, slot_list(slots)) end
function Room:setPlayerEquipSlots(player, slots) player.equipSlots = slots end

function Room:removePlayerEquipSlots(player, slots)
  for _, slot in ipairs(slot_list(slots)) do table.removeOne(player.equipSlots, slot) end
end
