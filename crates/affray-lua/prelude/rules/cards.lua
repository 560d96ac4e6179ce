-- Cards in play.

local native, shared = ...

local read, put, is_proxy, new_card = native.read, native.put, native.is_proxy, native.new_card
local members = shared.serve("Card", Card)

-- A record's class is that of its kind.
members.class = nil

--- The card that a prototype stands for in this game. Anything else stays as it is.
local function as_card(card)
  if type(card) ~= "table" or is_proxy(card) or not card.trueName then return card end
  if card.id ~= 0 then return native.card_by_id(nil, card.id) end
  local made = new_card(card.name, card.suit, card.number)
  for _, name in ipairs(card.skillNames) do made.skillName = name end
  return made
end
shared.as_card = as_card

Engine.getCardById, Engine.filterCard = native.card_by_id, native.filter_card

function Engine:cloneCard(name, suit, number, skill_name, subcards)
  if not native.is_playing() then return shared.clone_kind(name, suit, number) end
  local card = new_card(name, suit, number)
  if skill_name then card.skillName = skill_name end
  if subcards then
    native.add_subcards(card, subcards)
    card.suit, card.number = suit or card.suit, number or card.number
  end
  return card
end

function Card:clone(suit, number)
  if not native.is_playing() then return shared.clone_prototype(self, suit, number) end
  local card = new_card(self.name, suit, number)
  if self.skill ~= card.skill then card.skill = self.skill end
  return card
end

members.subcards = { get = native.subcards, set = shared.listed("subcards").set }
members.mark = { get = native.marks_of, set = shared.listed("mark").set }
members.skillNames, members.fake_subcards = shared.listed("skillNames"), shared.listed("fake_subcards")

members.skillName = {
  get = function(card)
    local names = read(card, "skillNames")
    return names and names[#names] or ""
  end,
  set = function(card, name)
    local names = read(card, "skillNames")
    if not names then return put(card, "skillNames", { name }) end
    table.removeOne(names, name)
    names[#names + 1] = name
  end,
}

rawset(Card, "getIdList", native.id_list)

function Card:isVirtual() return self.id == 0 end
function Card:isRuleVirtual() return self.id == 0 and #self.subcards == 0 end
function Card:isConverted() return self.id == 0 and #self.subcards > 0 end
function Card:isCommonTrick() return self.type == Card.TypeTrick and self.sub_type ~= Card.SubtypeDelayedTrick end
function Card:getSkill() return self.skill end

function Card:getEffectiveId()
  local id = self.id
  if id ~= 0 then return id end
  return self.subcards[1]
end

function Card:addSubcard(part)
  native.add_subcards(self, part)
  if type(part) ~= "number" then
    for _, name in ipairs(read(part, "skillNames") or {}) do self.skillName = name end
  end
end

function Card:addSubcards(parts)
  if type(parts[1]) ~= "table" then return native.add_subcards(self, parts) end
  for _, part in ipairs(parts) do self:addSubcard(part) end
end

function Card:clearSubcards() self.subcards, self.color, self.number = {}, Card.NoColor, 0 end
function Card:addFakeSubcards(parts) table.insertTable(self.fake_subcards, Card:getIdList(parts)) end
Card.addFakeSubcard = Card.addFakeSubcards

for name, method in pairs {
  getMark = native.mark, getTableMark = native.table_mark, setMark = native.set_mark, addMark = native.add_mark,
  matchPattern = native.matches,
} do
  members[name] = method
  Card[name] = function(card, ...) return method(as_card(card), ...) end
end

--- A card whose subcards are yet to be picked could have any face.
function Card:setVSPattern(skill_name)
  if skill_name then self.skillName = skill_name end
  self.is_undecided = true
end

function Card:matchVSPattern(pattern)
  return (self.is_undecided and native.may_match or native.matches)(as_card(self), pattern)
end

local SUITS, COLORS = { "spade", "club", "heart", "diamond", "nosuit" }, { "black", "red", "nocolor" }
local TYPES = { "basic", "trick", "equip" }
local SUBTYPES = { false, "delayed_trick", "weapon", "armor", "defensive_ride", "offensive_ride", "treasure" }
local LETTERS = { [0] = "X", [1] = "A", [11] = "J", [12] = "Q", [13] = "K", X = 0, A = 1, J = 11, Q = 12, K = 13 }

function Card:getSuitString(as_symbol) return (as_symbol and "log_" or "") .. (SUITS[self.suit] or "unknown") end
function Card:getColorString() return COLORS[self.color] or "unknown" end
function Card:getTypeString() return TYPES[self.type] or "notype" end
function Card:getNumberStr(number) return LETTERS[number or self.number] or tostring(number or self.number) end
function Card:strToNumber(text) return LETTERS[text] or tonumber(text) end
function Card:getSuitCompletedString(as_symbol) return Fk:translate(self:getSuitString(as_symbol)) .. self:getNumberStr() end
function Card:getNameLength() return utf8.len(Fk:translate(self.trueName, "zh_CN")) end
function Card:toLogString() return self.name end

function Card:getSubtypeString()
  return SUBTYPES[self.sub_type] or self.type == Card.TypeTrick and "normal_trick" or "basic"
end

--- A card that lacks the trait is neither like nor unlike any other.
local function comparison(trait, lacking)
  return function(card, other, wants_unlike)
    local own, theirs = card[trait], other[trait]
    if card ~= other and (own == lacking or theirs == lacking) then return false end
    return (own == theirs) == not wants_unlike
  end
end

Card.compareSuitWith = comparison("suit", Card.NoSuit)
Card.compareColorWith = comparison("color", Card.NoColor)
Card.compareNumberWith = comparison("number", 0)

function Card:getFixedTargets(player, terms) return native.fixed_targets_of(as_card(self), player, terms) end

--- The first player who could be picked after `first`.
local function second_target(card, player, first, terms)
  return table.find(native.other_players(nil, first), function(second)
    return native.can_target(player, second, { first }, card, terms)
  end)
end

function Card:getAvailableTargets(player, terms)
  local card = as_card(self)
  if not native.can_use_card(player, card, terms) then return {} end
  local is_paired = card.skill:getMinTargetNum(player) == 2
  return native.fixed_targets_of(card, player, terms) or table.filter(native.living_players(nil, false), function(to)
    return native.can_target(player, to, nil, card, terms) and (not is_paired or second_target(card, player, to, terms))
  end)
end

function Card:getDefaultTarget(player, terms)
  local targets, fewest = self:getAvailableTargets(player, terms), self.skill:getMinTargetNum(player)
  if fewest == 0 or #targets == 0 then return targets end
  if fewest ~= 2 then return table.random(targets, fewest) end
  local first = table.random(targets)
  return { first, second_target(as_card(self), player, first, terms) }
end
