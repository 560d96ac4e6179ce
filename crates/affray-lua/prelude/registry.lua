-- The end of loading: the deck is put together, and everything is described for register.rs.

local native, shared = ...

--- Takes what a package's init.lua returned: a package, a list of them, or nothing.
function shared.add_package(value, name)
  if type(value) ~= "table" then return end
  local packs = value.class and { value } or value
  for _, pack in ipairs(packs) do
    if type(pack) ~= "table" or not pack.install then
      error(("`%s` returns something that is no package"):format(name), 0)
    end
    pack:install(Fk)
  end
  table.insertIfNeed(Fk.extension_names, name)
  Fk.extensions[name] = table.map(packs, function(pack) return pack.name end)
end

local function each_package(visit)
  for _, name in ipairs(Fk.package_names) do visit(Fk.packages[name]) end
end

local function add_kinds(pack)
  for _, skeleton in ipairs(pack.card_skels) do
    local kind = skeleton:createCardPrototype()
    kind.package = pack
    shared.add_kind(kind)
  end
end

local function add_to_deck(pack)
  for _, spec in ipairs(pack.card_specs) do
    pack:addCard(shared.clone_kind(spec[1], spec[2], spec[3]))
    pack.cards[#pack.cards].extra_data = spec[4]
  end
  for _, card in ipairs(pack.type == Package.CardPack and pack.cards or {}) do
    -- The prototype of a kind must stay apart from the deck, for every card of that kind looks through to it.
    local kind = Fk.all_card_types[card.name]
    if kind == card then Fk.all_card_types[card.name] = shared.clone_prototype(card) end
    table.insert(Fk.cards, card)
    card.id = #Fk.cards
  end
end

local function family_of(card)
  if card.type == Card.TypeTrick then return card.sub_type == Card.SubtypeDelayedTrick and "d" or "t" end
  return card.type == Card.TypeBasic and "b" or "e"
end

local function list_kinds()
  shared.printed_kinds = { b = {}, t = {}, d = {}, e = {} }
  for _, card in ipairs(Fk.cards) do
    table.insertIfNeed(shared.printed_kinds[family_of(card)], Fk.all_card_types[card.name])
  end
  for position, name in ipairs(shared.kind_names) do
    native.card_kinds[position], Fk.all_card_names[position] = Fk.all_card_types[name], name
  end
end

local function finish_loading()
  each_package(add_kinds)
  each_package(add_to_deck)
  list_kinds()
  -- The list grows by related skills that were attached after their parent had been added.
  for _, name in ipairs(shared.skill_names) do
    local skill = Fk.skills[name]
    Fk:addSkills(table.filter(skill.related_skills, function(related) return not Fk.skills[related.name] end))
    if not skill.skeleton then shared.imply_skeleton(skill) end
  end
  for _, name in ipairs(shared.general_names) do
    local general = Fk.generals[name]
    if #general:getSkillNameList(true) > #general:getSkillNameList(false) then table.insert(Fk.lords, name) end
  end
  for _, action in ipairs(shared.after_load) do action() end
end

local function names_of(skills) return table.map(skills or {}, function(skill) return skill.name end) end

local function describe_kind(card, code)
  local is_dynamic = card.dynamicEquipSkills
  local function fitting(method)
    if not (is_dynamic or rawget(card, method)) then return nil end
    return code(function(_, worn, player) worn[method](worn, native.room, player) end)
  end
  local range = card.dynamicAttackRange and function(_, worn, player) return worn:getAttackRange(player) end
  return {
    key = card.name, name = shared.display_name(card.name), true_name = card.trueName, type = card.type,
    text = shared.display_text(card.name),
    sub_type = card.sub_type, skill = card.skill.name, other_uses = card.special_skills,
    equip_skills = names_of(card.equip_skills), range = code(range or card.attack_range),
    on_install = fitting("onInstall"), on_uninstall = fitting("onUninstall"), is_passive = card.is_passive,
    is_for_all = card.multiple_targets, deals_damage = card.is_damage_card,
  }
end

local function describe_general(general)
  local kingdoms = Fk:getKingdomsNeedToChoose(general.name)
  local missing = table.filter(general.other_skills, function(name) return not Fk.skills[name] end)
  -- Packages look these up, and take for granted that they exist.
  general.other_skills = table.filter(general.other_skills, function(name) return Fk.skills[name] end)
  return {
    key = general.name, name = shared.display_name(general.name), true_name = general.trueName,
    package = general.package.name, kingdoms = kingdoms[1] and kingdoms or { general.kingdom }, gender = general.gender,
    hp = general.hp, max_hp = general.maxHp, shield = general.shield, skills = general:getSkillNameList(true),
    missing_skills = missing, is_hidden = not Fk:canUseGeneral(general.name),
  }
end

local LISTENER_CODES = { "condition", "times", "offer", "cost", "effect" }

local function describe_skill(skill, code)
  local description = shared.describe_skill(skill)
  -- Nobody can have a skill that does not exist.
  description.listeners = table.filter(description.listeners, function(listener)
    return listener.owner == nil or Fk.skills[listener.owner]
  end)
  for _, listener in ipairs(description.listeners) do
    listener.topic = native.timing(listener.topic)
    for _, part in ipairs(LISTENER_CODES) do listener[part] = code(listener[part]) end
  end
  for name, callback in pairs(description.callbacks) do description.callbacks[name] = code(callback) end
  return description
end

--- In the result, a function has become `{ hosted = n }`, where it is `codes[n + 1]`.
function shared.describe()
  finish_loading()
  local all, numbers = { codes = {}, skills = {}, kinds = {}, deck = {}, generals = {} }, {}
  local function code(value)
    if type(value) ~= "function" then return value end
    if not numbers[value] then
      numbers[value] = { hosted = #all.codes }
      table.insert(all.codes, value)
    end
    return numbers[value]
  end
  local function describe_loaded(names, registry, descriptions, describe)
    for _, name in ipairs(names) do
      if not registry[name].is_embedded then table.insert(descriptions, describe(registry[name], code)) end
    end
  end
  local skill_names = table.filter(shared.skill_names, function(name) return name ~= "game_rule" end)
  describe_loaded(skill_names, Fk.skills, all.skills, describe_skill)
  describe_loaded(shared.kind_names, Fk.all_card_types, all.kinds, describe_kind)
  describe_loaded(shared.general_names, Fk.generals, all.generals, describe_general)
  all.deck = table.map(Fk.cards, function(card)
    return { key = card.name, suit = card.suit, number = card.number, set = card.package.name,
      is_derived = card.is_derived }
  end)
  return all
end
