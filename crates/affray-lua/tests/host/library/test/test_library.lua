local Vessel = class("Vessel")
Vessel.static.MATERIAL = "clay"
function Vessel:initialize(volume) self.volume = volume end
local Jug = Vessel:subclass("Jug")
function Vessel:holds() return self.volume end
Jug:include { pours = function() return true end, static = { HANDLES = 1 } }
local Urn = class("Urn", Vessel)
function Urn:__index(key) return "no " .. key end

--- The same list, held by the game.
local function stored(list)
  FkTest.room:setTag("list", list)
  return FkTest.room:getTag("list")
end

local function is_even(number) return number % 2 == 0 end

TestLibrary = {}

function TestLibrary.testClassesInheritWhatIsDeclaredLater()
  local jug = Jug(3)
  lu.assertEquals({ jug:holds(), jug:pours(), Jug.MATERIAL, Jug.HANDLES }, { 3, true, "clay", 1 })
  lu.assertEquals({ jug:isInstanceOf(Vessel), jug:isInstanceOf(Urn), Jug:isSubclassOf(Jug) }, { true, false, false })
  lu.assertNil(jug.MATERIAL)
end

function TestLibrary.testMethodsComeBeforeAClassesOwnIndex()
  lu.assertEquals({ Urn:new(2):holds(), Urn:new(2).lid }, { 2, "no lid" })
end

function TestLibrary.testAStoredInstanceKeepsItsMethods() lu.assertEquals(stored(Jug:new(5)):holds(), 5) end

function TestLibrary.testSearches()
  for _, list in ipairs { { 1, 2, 3, 4 }, stored { 1, 2, 3, 4 } } do
    lu.assertEquals({ table.find(list, is_even), table.indexOf(list, 9), table.contains(list, 3) }, { 2, -1, true })
    lu.assertEquals(table.filter(list, is_even), { 2, 4 })
    lu.assertEquals(table.map(list, function(number) return is_even(number) and -number or nil end), { -2, -4 })
    lu.assertEquals({ table.slice(list, 2, 4), table.slice(list, -1), table.slice(list, 3, 2) },
      { { 2, 3 }, { 4 }, {} })
    lu.assertTrue(table.isEqual(list, table.reverse(list)))
  end
end

function TestLibrary.testEdits()
  for _, list in ipairs { { 1, 2 }, stored { 1, 2 } } do
    table.insertTable(list, list)
    table.insertTableIfNeed(list, { 2, 3 })
    lu.assertEquals(table.removeTable(list, { 1, 7 }), { 1 })
    lu.assertEquals(list, { 2, 1, 2, 3 })
  end
end

function TestLibrary.testADeepCopyKeepsPlayers()
  local original = { { 1 }, FkTest.room.current }
  local copy = table.clone(original)
  lu.assertNotIs(copy[1], original[1])
  lu.assertIs(copy[2], original[2])
end

function TestLibrary.testRandomPicksAreDistinct()
  lu.assertItemsEquals(table.random({ 1, 2, 3 }, 5), { 1, 2, 3 })
  lu.assertNil(table.random {})
end

function TestLibrary.testSortingIsStable()
  local words = stored { "pear", "fig", "plum", "yew", "quince", "date", "ash" }
  table.sort(words, function(one, other) return #one < #other end)
  lu.assertEquals(table.concat(words, " "), "fig yew ash pear plum date quince")
end

function TestLibrary.testStringsCountCharacters()
  local word = "苹果a"
  lu.assertEquals({ word:len(), word[2], word[-1], word + "b", "ab" * 2 }, { 3, "果", "a", "苹果ab", "abab" })
  lu.assertEquals({ ("a||b"):split("|"), (""):split("|") }, { { "a", "", "b" }, {} })
  lu.assertEquals({ word:startsWith("苹"), word:endsWith(""), ("a"):endsWith("ba") }, { true, true, false })
  lu.assertError(function() return word[4] end)
end

function TestLibrary.testJson()
  local value = { ids = { 1, -2.5 }, text = 'a"\\\n\1', empty = {}, flag = false }
  lu.assertEquals(json.decode(json.encode(value)), value)
  lu.assertEquals(json.decode ' [ "\\u82f9\\ud83c\\udf4e" , null ] ', { "苹🍎" })
  for _, text in ipairs { "", "[1", "{1:2}", '"a', "1 2", "[1,]" } do
    lu.assertErrorMsgContains("invalid JSON", json.decode, text)
  end
end
