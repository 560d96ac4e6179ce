-- What a player is, has and may do.

local native, shared = ...

local room, players, as_card = native.room, native.players, shared.as_card
local members = shared.serve("Player", Player)

local PROHIBIT_PINDIAN, CARD_VISIBLE = native.timing("ProhibitPindian"), native.timing("CardVisible")

for name, value in pairs(Player.__instanceDict) do
  if type(value) ~= "function" and not name:find("^__") then members[name] = shared.constant(value) end
end

members.deputyGeneral, members.rest = shared.defaulted("deputyGeneral", ""), shared.constant(0)
members.flag, members.buddy_list = shared.listed("flag"), shared.listed("buddy_list")
members.next = { get = function(player) return players[player.seat % #room.players + 1] end }
members.player_cards = { get = function(player) return { player.hand, player.equips, player.judges } end }

for name, method in pairs {
  hasSkill = "has_skill", hasShownSkill = "has_skill", canAttachSkill = "is_entitled", getCardIds = "card_ids",
  getPile = "pile", getPileNameOfId = "pile_name", getHandlyIds = "handy_ids", getHandcardNum = "hand_size",
  isKongcheng = "has_no_hand", isNude = "has_nothing_held", isAllNude = "has_nothing", isWounded = "is_wounded",
  getEquipments = "equipment", getMaxCards = "hand_limit", getAttackRange = "attack_range", isRemoved = "is_removed",
  inMyAttackRange = "is_in_range", prohibitDiscard = "prohibits_discard", bury = "bury",
} do
  Player[name] = native[method]
end

function Player:isAlive() return not self.dead end
function Player:getLostHp() return self.maxHp - math.max(self.hp, 0) end
function Player:getMaxShield() return math.max(0, 5 + self:getMark(MarkEnum.MaxShieldChanged)) end
function Player:toLogString() return self.general end
function Player:isMale() return self.gender == General.Male or self.gender == General.Bigender end
function Player:isFemale() return self.gender == General.Female or self.gender == General.Bigender end

function Player:compareGenderWith(other, wants_unlike)
  if self == other then return not wants_unlike end
  local as_male, as_female = other:isMale(), other:isFemale()
  if wants_unlike then as_male, as_female = as_female, as_male end
  return self:isMale() and as_male or self:isFemale() and as_female
end

function Player:getGeneralMaxHp()
  local main, deputy = Fk.generals[self.general], Fk.generals[self.deputyGeneral]
  return deputy and (main.maxHp + deputy.maxHp) // 2 or main.maxHp
end

function Player:hasFlag(flag) return table.contains(self.flag, flag) end
function Player:clearFlags() self.flag = {} end

function Player:setFlag(flag)
  if flag == "." then return self:clearFlags() end
  if flag:startsWith("-") then table.removeOne(self.flag, flag:sub(2)) else table.insertIfNeed(self.flag, flag) end
end

-- Skills

function Player:addSkill(skill) return native.set_skill(self, skill, true) and { Fk.skills[skill] or skill } or {} end
function Player:loseSkill(skill) return native.set_skill(self, skill, false) and { Fk.skills[skill] or skill } or {} end

function Player:getAllSkills()
  local all = table.simpleClone(self.player_skills)
  for _, skill in ipairs(self.player_skills) do table.insertTableIfNeed(all, skill.related_skills) end
  return all
end

function Player:getSkillNameList()
  return table.filter(table.map(self.player_skills, Util.NameMapper), function(name)
    return not (name:startsWith("#") or name:endsWith("&") or Fk.skills[name].skeleton.attached_equip)
  end)
end

-- In identity mode every general is face up, so no skill is concealed.
Player.isFakeSkill, Player.prohibitReveal, Player.revealBySkillName = Util.FalseFunc, Util.FalseFunc, Util.DummyFunc

-- Seats

--- The player who is some places on, in a direction, among the living.
local function neighbour(player, direction, with_removed, places)
  local circle = table.filter(room.players, function(other)
    return other == player or not other.dead and (with_removed or not other:isRemoved())
  end)
  return circle[(table.indexOf(circle, player) - 1 + direction * (places or 1)) % #circle + 1]
end

function Player:getNextAlive(...) return neighbour(self, 1, ...) end
function Player:getLastAlive(...) return neighbour(self, -1, ...) end

function Player:distanceTo(other, direction, with_dead, spent)
  if (direction or "both") == "both" and not with_dead then return native.distance(self, other, spent) end
  local circle = table.filter(room.players, function(player)
    return player == self or (with_dead or not player.dead) and not player:isRemoved()
  end)
  if self == other or not table.contains(circle, other) then return self == other and 0 or -1 end
  local right = (table.indexOf(circle, other) - table.indexOf(circle, self)) % #circle
  local steps = ({ right = right, left = #circle - right })[direction or "both"] or math.min(right, #circle - right)
  return native.adjusted_distance(self, other, steps, spent)
end

function Player:compareDistance(other, number, operator)
  local distance = self:distanceTo(other)
  if distance < 0 or number < 0 then return false end
  if distance == number then return operator == "==" or operator == "<=" or operator == ">=" end
  return operator == "~=" or operator:sub(1, 1) == (distance < number and "<" or ">")
end

local SIDES = { lord = "lord", loyalist = "lord", rebel = "rebel" }

function Player:isFriend(other) return self == other or SIDES[self.role] ~= nil and SIDES[self.role] == SIDES[other.role] end
function Player:isEnemy(other) return not self:isFriend(other) end

function Player:getFriends(with_self, with_dead)
  return table.filter(with_dead and room.players or room.alive_players, function(other)
    return self:isFriend(other) and (other ~= self or with_self ~= false)
  end)
end

function Player:getEnemies(with_dead)
  return table.filter(with_dead and room.players or room.alive_players, function(other) return self:isEnemy(other) end)
end

-- Equipment and delayed tricks

function Player:getVirtualEquip(id) return room:getCardOwner(id) == self and native.worn_card(id) or nil end
Player.getVirualEquip = Player.getVirtualEquip

function Player:addVirtualEquip(card) native.set_worn_card(card:getEffectiveId(), card) end

function Player:removeVirtualEquip(id)
  local worn = self:getVirtualEquip(id)
  if worn then native.set_worn_card(id, nil) end
  return worn
end

--- The card that one in an equipment or judgement area counts as.
function shared.standing_card(id) return native.worn_card(id) or Fk:getCardById(id) end
local standing_card = shared.standing_card

function Player:getEquipment(subtype) return self:getEquipments(subtype)[1] end
function Player:getEquipCards(subtype) return table.map(self:getEquipments(subtype), standing_card) end
function Player:isJudgeAreaSealed() return table.contains(self.sealedSlots, Player.JudgeSlot) end

function Player:getDelayedTrickCards(name)
  local cards = table.map(self:getCardIds("j"), standing_card)
  return table.filter(cards, function(card) return name == nil or card.trueName == name end)
end

function Player:hasDelayedTrick(name)
  return table.find(self:getDelayedTrickCards(), function(card) return card.name == name end) ~= nil
end

function Player:getAvailableEquipSlots(subtype)
  local wanted = subtype and Util.convertSubtypeAndEquipSlot(subtype)
  local slots = table.filter(self.equipSlots, function(slot) return not subtype or slot == wanted end)
  for _, sealed in ipairs(self.sealedSlots) do table.removeOne(slots, sealed) end
  return slots
end

function Player:hasEmptyEquipSlot(subtype)
  return (subtype and native.open_slots(self, subtype) or #self:getAvailableEquipSlots()) > #self:getEquipments(subtype)
end

function Player:canMoveCardIntoEquip(card, replaces)
  card = type(card) == "number" and Fk:getCardById(card) or card
  if self.dead or card.type ~= Card.TypeEquip or table.hasIntersection(Card:getIdList(card), self:getCardIds("e")) then
    return false
  end
  return self:hasEmptyEquipSlot(card.sub_type) or replaces ~= false and self:getEquipment(card.sub_type) ~= nil
end

function Player:canMoveCardInBoardTo(to, id)
  local card = standing_card(id)
  if self == to then return false end
  if card.type == Card.TypeEquip then return to:hasEmptyEquipSlot(card.sub_type) end
  return not to:isProhibitedTarget(card)
end

--- The ids of those of a player's cards on the board that could go to another.
function shared.movable_cards(from, to, areas, excluded)
  return table.filter(from:getCardIds(areas or "ej"), function(id)
    return not (type(excluded) == "table" and table.contains(excluded, id)) and from:canMoveCardInBoardTo(to, id)
  end)
end

function Player:canMoveCardsInBoardTo(...) return #shared.movable_cards(self, ...) > 0 end

-- What may be done

function Player:canUse(card, terms) return native.can_use_card(self, as_card(card), terms) end
function Player:prohibitUse(card) return native.prohibits_use(self, as_card(card)) end
function Player:prohibitResponse(card) return native.prohibits_response(self, as_card(card)) end
function Player:isProhibited(to, card) return native.is_prohibited(self, to, as_card(card)) end
function Player:isProhibitedTarget(card) return native.is_prohibited(nil, self, as_card(card)) end

function Player:canUseTo(card, to, terms)
  card, terms = as_card(card), table.simpleClone(terms or {})
  terms.fix_targets = { shared.player_of(to).id }
  return native.can_use_card(self, card, terms) and native.accepts_target(self, to, nil, card, terms)
end

function Player:canUseOrResponseInCurrent(card, terms)
  local pattern = room.response_pattern
  if pattern then return card:matchVSPattern(pattern) end
  return self:canUse(card, terms)
end

function Player:getViewAsCardNames(skill_name, names, subcards, banned, terms)
  return table.filter(names, function(name)
    local card = Fk:cloneCard(name, nil, nil, skill_name, subcards)
    if banned and (table.contains(banned, name) or table.contains(banned, card.trueName)) then return false end
    if not subcards then card:setVSPattern() end
    return self:canUseOrResponseInCurrent(card, terms)
  end)
end

function Player:canPindian(other, needs_no_own_card, needs_no_other_card)
  return self ~= other and (needs_no_own_card or not self:isKongcheng())
    and (needs_no_other_card or not other:isKongcheng()) and not native.any_modifier(PROHIBIT_PINDIAN, self, other)
end

function Player:filterHandcards()
  for _, id in ipairs(self:getCardIds("h")) do Fk:filterCard(id, self) end
end

-- What may be seen

function Player:addBuddy(other) table.insertIfNeed(self.buddy_list, shared.player_of(other).id) end
function Player:removeBuddy(other) table.removeOne(self.buddy_list, shared.player_of(other).id) end
function Player:roleVisible(other) return self == other or other.role_shown end

function Player:isBuddy(other)
  other = shared.player_of(other)
  return self == other or table.contains(self.buddy_list, other.id)
end

function Player:cardVisible(id)
  return native.is_known_to(self, id) or native.any_modifier(CARD_VISIBLE, self, Fk:getCardById(id))
end
