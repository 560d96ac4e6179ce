-- `Util`: the small functions that packages pass to `table.map` and the like.

function Util.IdMapper(object) return object.id end
function Util.NameMapper(object) return object.name end
function Util.Id2CardMapper(id) return Fk:getCardById(id) end
function Util.Id2PlayerMapper(id) return RoomInstance:getPlayerById(id) end
function Util.Name2GeneralMapper(name) return Fk.generals[name] end
function Util.Name2SkillMapper(name) return Fk.skills[name] end
function Util.TranslateMapper(key) return Fk:translate(key) end

function Util.array2hash(list)
  local set = {}
  for _, item in ipairs(list) do set[item] = true end
  return set
end

--- A function from each name to its number, counted from `first`, and from each number to its name.
local function both_ways(first, template, names)
  local other = {}
  for name in names:gmatch("%S+") do
    other[first], other[template:format(name)] = template:format(name), first
    first = first + 1
  end
  return function(key) return other[key] end
end

Util.convertSubtypeAndEquipSlot =
  both_ways(Card.SubtypeWeapon, "%sSlot", "Weapon Armor DefensiveRide OffensiveRide Treasure")
Util.PhaseStrMapper = both_ways(1, "phase_%s", "roundstart start judge draw play discard finish notactive phasenone")
Util.moveReasonMapper = both_ways(1, "reason_%s",
  "justmove draw discard give put put_in_discard prey exchange use response judge recast pindian")

function Util.getSuitFromString(text)
  for suit, word in ipairs { "spade", "club", "heart", "diamond" } do
    if text:find(word) then return suit end
  end
  return Card.NoSuit
end
