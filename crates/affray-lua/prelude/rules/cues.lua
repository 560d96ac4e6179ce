-- Calls that only draw or play sound. They leave a cue in the trace, if that is on.

local native = ...

local is_tracing, cue = native.is_tracing, native.cue

local function flatten(words, value)
  if type(value) ~= "table" or native.class_of(value) == "Player" then
    words[#words + 1] = value
  else
    for _, item in ipairs(value) do
      if type(item) ~= "table" or native.class_of(item) == "Player" then words[#words + 1] = item end
    end
  end
end

local function note(name, ...)
  local words = {}
  for index = 1, select("#", ...) do flatten(words, (select(index, ...))) end
  cue(name, table.unpack(words, 1, math.min(#words, 9)))
end

local function give_cues(class, names)
  for name in names:gmatch("%S+") do
    class[name] = function(...)
      if is_tracing() then note(name, ...) end
    end
  end
end

give_cues(Player, "broadcastSkillInvoke chat hideEmotion")
give_cues(Room, [[doIndicate notifySkillInvoked setEmotion setCardEmotion doAnimate doSuperLightBox broadcastPlaySound
  sendLogEvent takeAG closeAG disableAG]])

function Room:sendLog(line)
  if is_tracing() then note("log", line.type, line.from, line.to, line.arg, line.arg2, line.arg3) end
end

function Room:fillAG(viewers, cards)
  native.reveal(cards, viewers)
  if is_tracing() then note("fillAG", viewers) end
end

-- These pace a client or bring it up to date. One here reads the state itself.
for name in ([[delay animDelay broadcastProperty notifyProperty notifyMoveFocus notifyMoveCards doBroadcastNotify
  syncDrawPile sendFootnote sendCardVirtName showVirtualCard updateAllLimitSkillUI syncPlayerClientCards
  playCardEmotionAndSound]]):gmatch("%S+") do
  Room[name] = Util.DummyFunc
end
Player.doNotify = Util.DummyFunc
