-- Cards as they are defined. These are prototypes: the cards of a game are records, which look up in the prototype of
-- their kind whatever they do not hold themselves.

local native, shared = ...

local colors = {
  [Card.Spade] = Card.Black, [Card.Club] = Card.Black, [Card.Heart] = Card.Red, [Card.Diamond] = Card.Red,
}

local function give_face(card, suit, number)
  card.suit, card.number, card.color = suit or Card.NoSuit, number or 0, colors[suit] or Card.NoColor
  card.id, card.subcards, card.fake_subcards, card.skillNames, card.skillName, card.mark = 0, {}, {}, {}, "", {}
  return card
end

--- A name that starts with `&` is that of a card which starts out of play.
function Card:initialize(name, suit, number)
  self.name, self.is_derived = name:gsub("^&", ""), name:sub(1, 1) == "&" or nil
  self.trueName, self.type, self.sub_type = shared.true_name(self.name), self.class.family, self.class.subfamily
  give_face(self, suit, number)
end

function shared.clone_prototype(card, suit, number)
  local copy = card.class:allocate()
  for key, value in pairs(card) do copy[key] = value end
  return give_face(copy, suit, number)
end

local classes = {}

local function card_class(name, super, family, subfamily)
  local kind = super:subclass(name)
  kind.static.family, kind.static.subfamily = family, subfamily or Card.SubtypeNone
  classes[family] = classes[family] or {}
  classes[family][kind.subfamily], _G[name] = kind, kind
end

card_class("BasicCard", Card, Card.TypeBasic)
card_class("TrickCard", Card, Card.TypeTrick)
card_class("DelayedTrickCard", TrickCard, Card.TypeTrick, Card.SubtypeDelayedTrick)
card_class("EquipCard", Card, Card.TypeEquip)
for _, name in ipairs { "Weapon", "Armor", "DefensiveRide", "OffensiveRide", "Treasure" } do
  card_class(name, EquipCard, Card.TypeEquip, Card["Subtype" .. name])
end

function shared.card_class(spec)
  local family = classes[spec.type] or {}
  return family[spec.sub_type or Card.SubtypeNone] or error(("the card `%s` has no known type"):format(spec.name), 0)
end

function EquipCard:getEquipSkills(player)
  local skills = self.dynamicEquipSkills and self:dynamicEquipSkills(player)
  return skills and skills[1] and skills or self.equip_skills or { self.equip_skill }
end

local function fit_skills(card, room, player, sign)
  for _, skill in ipairs(card:getEquipSkills(player)) do
    room:handleAddLoseSkills(player, sign .. skill.name, nil, false, skill:isEquipmentSkill())
  end
end

function EquipCard:onInstall(room, player) fit_skills(self, room, player, "") end
function EquipCard:onUninstall(room, player) fit_skills(self, room, player, "-") end

function Weapon:initialize(name, suit, number, range)
  Card.initialize(self, name, suit, number)
  self.attack_range = range or 1
end

function Weapon:getAttackRange(player)
  return player and self.dynamicAttackRange and self:dynamicAttackRange(player) or self.attack_range
end

function Weapon:AvailableAttackRange(player)
  return not native.any_modifier(native.timing("VoidsWeaponRange"), player, self)
end

local renamed = {
  dynamic_equip_skills = "dynamicEquipSkills", dynamic_attack_range = "dynamicAttackRange", on_install = "onInstall",
  on_uninstall = "onUninstall", dynamic_desc = "dynamicDesc", dynamic_name = "dynamicName",
}
for field in ([[special_skills is_damage_card damage_type multiple_targets stackable_delayed is_passive extra_data
  attack_range]]):gmatch("%S+") do
  renamed[field] = field
end

local function skill_of(card, skill)
  if type(skill) ~= "string" then return skill end
  return Fk.skills[skill] or error(("the card `%s` needs the skill `%s`, which is missing"):format(card.name, skill), 0)
end

function shared.new_card(kind, spec)
  local name = spec.name or spec.class_name
  if type(name) ~= "string" then error("a card needs a `name`", 0) end
  local card = kind:new(name, spec.suit, spec.number)
  for key, value in pairs(spec) do
    if renamed[key] then card[renamed[key]] = value end
  end
  local default = card.type == Card.TypeEquip and "default_equip_skill" or "default_card_skill"
  card.skill = skill_of(card, spec.skill or default)
  card.skill.cardSkill = true
  local worn = spec.equip_skill
  if worn then
    card.equip_skills = table.map((type(worn) == "string" or worn.class) and { worn } or worn, function(skill)
      return skill_of(card, skill)
    end)
    card.equip_skill = card.equip_skills[1]
  end
  return card
end

CardSkeleton = class("CardSkeleton")

function CardSkeleton:initialize(spec) self.spec = spec end
function CardSkeleton:createCardPrototype() return shared.new_card(shared.card_class(self.spec), self.spec) end
function fk.CreateCard(spec) return CardSkeleton:new(spec) end

--- `Fk:cloneCard` while there is no game.
function shared.clone_kind(name, suit, number)
  local kind = Fk.all_card_types[name] or error(("there is no card named `%s`"):format(name), 3)
  return shared.clone_prototype(kind, suit, number)
end

Card.clone = Card.clone or shared.clone_prototype
function Engine:cloneCard(...) return shared.clone_kind(...) end

--- The kinds in the order of their first registration, which is their position in the rules' catalog.
shared.kind_names = {}

function shared.add_kind(card)
  if not Fk.all_card_types[card.name] then table.insert(shared.kind_names, card.name) end
  Fk.all_card_types[card.name] = card
  for _, skill in ipairs { card.skill, table.unpack(card.equip_skills or {}) } do
    local known = Fk.skills[skill.name]
    if known == nil or known.is_embedded and not skill.is_embedded then Fk:addSkill(skill) end
  end
end
