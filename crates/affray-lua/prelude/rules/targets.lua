-- The methods of a card's use, of its aims and of its effects.

local native, shared = ...

local read, put, list_at, players_of = native.read, native.put, shared.list_at, shared.players_of

AimData.Undone, AimData.Done, AimData.Cancelled = 1, 2, 3

--- The list of the players that go with each target, made as long as the list of targets.
local function companions_of(use)
  local companions = list_at(use, "subTos")
  for index = #companions + 1, #list_at(use, "tos") do companions[index] = {} end
  return companions
end

function UseCardData:getAllTargets() return table.simpleClone(read(self, "tos") or {}) end
function UseCardData:hasTarget(player) return table.contains(self:getAllTargets(), player) end
function UseCardData:removeAllTargets() self.tos, self.subTos = {}, {} end
function UseCardData:getSubTos(player) return companions_of(self)[table.indexOf(self.tos, player)] or {} end

function UseCardData:addTarget(players, companions)
  for _, player in ipairs(players_of(players)) do
    local all = companions_of(self)
    all[#all + 1] = players_of(companions or all[1])
    table.insert(self.tos, player)
  end
end

function UseCardData:removeTarget(players)
  local before = #self.tos
  for _, player in ipairs(players_of(players)) do
    local index = table.indexOf(self.tos, player)
    if index > 0 then
      table.remove(companions_of(self), index)
      table.remove(self.tos, index)
    end
  end
  return #self.tos < before
end

function UseCardData:isUsingHandcard(player)
  return self.from_hand == true and (player == nil or player == read(self, "from"))
end
RespondCardData.isUsingHandcard = UseCardData.isUsingHandcard

--- Those who could be further targets of a use, given the players that go with its first one.
local function extra_targets(use, companions, terms)
  local from, card, named = read(use, "from"), use.card, use:getAllTargets()
  if card.sub_type ~= Card.SubtypeNone then return {} end
  return table.filter(native.living_players(nil, false), function(to)
    if table.contains(named, to) or from:isProhibited(to, card) then return false end
    local picked = {}
    return table.every({ to, table.unpack(companions or {}) }, function(player)
      local suits = native.card_suits(from, player, picked, card, terms)
      picked[#picked + 1] = player
      return suits
    end)
  end)
end

function UseCardData:getExtraTargets(terms) return extra_targets(self, (read(self, "subTos") or {})[1], terms) end
function AimData:getExtraTargets(terms) return extra_targets(self.use, read(self, "subTargets"), terms) end

--- A card of another kind or face that stands for the same real ones.
local function remade(old, name, suit, number)
  local card = Fk:cloneCard(name or old.name, suit or old.suit, number or old.number)
  for key, value in pairs(old) do
    if key ~= "suit" and key ~= "number" and not (key == "color" and suit) then put(card, key, value) end
  end
  card.skillNames = table.simpleClone(old.skillNames)
  return card
end

function UseCardData:changeCard(name, suit, number, skill_name)
  self.card = remade(self.card, name, suit, number)
  if skill_name then self.card.skillName = skill_name end
end
AimData.changeCard = UseCardData.changeCard

function CardEffectData:changeCardSkill(name)
  self.card = remade(self.card)
  self.card.skill = Fk.skills[name] or error(("there is no skill named `%s`"):format(name), 2)
end

function AimData.static:initAimGroup(players) return { table.simpleClone(players), {}, {} } end
function AimData:getUndoneTargets() return self.tos[AimData.Undone] end
function AimData:getDoneTargets() return self.tos[AimData.Done] end
function AimData:getCancelledTargets() return self.tos[AimData.Cancelled] end
function AimData:getAllTargets() return table.connect(self:getUndoneTargets(), self:getDoneTargets()) end
function AimData:cancelTarget(players) native.cancel_target(self, players) end
function AimData:cancelAllTarget() native.cancel_target(self, self:getAllTargets()) end

function AimData:setTargetDone(player)
  if table.removeOne(self:getUndoneTargets(), player) then table.insert(self:getDoneTargets(), player) end
end

function AimData:addTarget(players, companions, is_done)
  for _, player in ipairs(players_of(players)) do
    companions_of(self.use)
    native.add_target(self, player)
    if companions then companions_of(self.use)[#self.use.tos] = players_of(companions) end
    if is_done then self:setTargetDone(player) end
  end
end

--- Unlike `cancelTarget`, this leaves the other times that the player is a target.
function AimData:cancelCurrentTarget()
  if self.cancelled then return false end
  self.cancelled = true
  return table.removeOne(self:getUndoneTargets(), self.to) and self.use:removeTarget(self.to)
end

CardEffectData.getAllTargets = UseCardData.getAllTargets
function CardEffectData:getSubTos(player) return self.use and self.use:getSubTos(player) or {} end

for _, class in ipairs { UseCardData, AimData, CardEffectData } do
  function class:isOnlyTarget(player)
    local targets = self:getAllTargets()
    return table.contains(targets, player) and table.every(targets, function(to) return to == player or to.dead end)
  end
end

for _, class in ipairs { AimData, CardEffectData } do
  function class:getResponseTimes(player) return (self.fixedResponseTimesList or {})[player or read(self, "to")] or 1 end

  function class:setResponseTimes(count, player)
    list_at(self, "fixedResponseTimesList")[player or read(self, "to")] = count
  end

  -- Each of these holds for a whole aim or effect by a flag, or for some players by a list of its use's.
  for state, list in pairs {
    Disresponsive = "disresponsiveList", Unoffsetable = "unoffsetableList", Nullified = "nullifiedTargets",
  } do
    local flag = state:lower()

    class["is" .. state] = function(data, player)
      return data[flag] or data.use ~= nil and table.contains(read(data.use, list) or {}, player or read(data, "to"))
    end

    class["set" .. state] = function(data, players)
      if not data.use then return put(data, flag, true) end
      table.insertTableIfNeed(list_at(data.use, list), players_of(players or read(data, "to")))
    end
  end
end
