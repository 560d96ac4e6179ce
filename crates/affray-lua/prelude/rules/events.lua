-- `GameEvent`: a class for each kind of event, with the engine's number for it in `kind`. An event is a record.

local native, shared = ...

local read, room, find_parent = native.read, native.room, native.find_parent

GameEvent = class("GameEvent")

--- The classes by their kinds.
local classes, next_kind = {}, 1
shared.event_classes = classes

-- A class that extends another kind of event is of that kind.
function GameEvent.static:subclassed(class)
  if self == GameEvent then
    if native.is_playing() then error("a kind of event can only be defined while its package loads", 3) end
    classes[next_kind], next_kind = class, next_kind + 1
  end
  rawset(class, "kind", self == GameEvent and next_kind - 1 or self.kind)
end

local function define(name)
  rawset(GameEvent, name, GameEvent:subclass("GameEvent." .. name))
  return GameEvent[name]
end

for name in ([[Game Round Turn Phase DrawInitial ChangeHp Damage LoseHp Recover ChangeMaxHp Dying Death MoveCards UseCard
  RespondCard CardEffect SkillEffect Judge]]):gmatch("%S+") do
  define(name)
end
-- The engine keeps the numbers below this for itself.
next_kind = 32

function Engine:addGameEvent(name, prepare, main, clear, exit)
  local class = define(name)
  class.prepare, class.main, class.clear, class.exit = prepare, main, clear, exit
end

-- Until it runs, an event that Lua makes is a plain instance.

function GameEvent.static:create(...) return self:new(self, ...) end
function GameEvent.static:getBaseClass() return classes[self.kind] or self end

function GameEvent:initialize(class, ...)
  self.event, self.room, self.data = class, room, select("#", ...) == 1 and ... or { ... }
end

for _, part in ipairs { "prepare", "main", "clear", "exit" } do GameEvent[part] = Util.DummyFunc end

--- Says whether the event was broken off, and what its main part gave.
function GameEvent:exec()
  local class, result = self.class, nil
  if self:prepare() then return true end
  local event = native.perform(class.kind, self.data, function(event)
    native.put(event, "class", class)
    result = class.main(event)
  end, class.clear)
  class.exit(event)
  self.id, self.end_id, self.interrupted = event.id, event.end_id, event.interrupted
  return event.interrupted == true, result
end

for name, flow in pairs {
  Turn = "take_turn", Phase = "take_phase", ChangeHp = "change_hp", Damage = "deal", Recover = "recover",
  Dying = "enter_dying", Death = "kill", UseCard = "use_card", RespondCard = "respond", CardEffect = "take_effect",
  Judge = "judge",
} do
  GameEvent[name].exec = function(pending) return false, native[flow](pending.data) end
end

local Event = native.members("Event")

local function class_of(event) return classes[event.kind] end

Event.event, Event.room = { get = class_of }, shared.constant(room)
Event.class = { get = function(event) return read(event, "class") or class_of(event) end }
Event.status = { get = function(event) return event.end_id == -1 and "running" or "exited" end }
-- The rules walk up from an event, and would never get to the top of a ring.
Event.parent = { set = function() error("an event's `parent` cannot be changed", 2) end }
Event.isInstanceOf, Event.shutdown = GameEvent.isInstanceOf, native.shut_down

function Event:addCleaner(action) native.add_cleaner(self, action) end
function Event:addExitFunc(action) native.add_cleaner(self, action, true) end
Event.prependExitFunc = Event.addExitFunc

function Event:findParent(class, includes_self, depth) return find_parent(self, class.kind, includes_self, depth) end

--- Up to `most` of the events of a class with ids from `first` to `last` that pass a test. A `step` of -1 finds the
--- newest first.
function shared.search_events(class, first, last, step, most, test)
  local kind, found = class.kind, {}
  local from, to = native.history_up_to(kind, first - 1) + 1, native.history_up_to(kind, last)
  if from > to then return found end
  if step < 0 then from, to = to, from end
  local events = native.history(kind)
  for index = from, to, step do
    local event = events[index]
    if not test or test(event) then
      found[#found + 1] = event
      if #found >= (most or 1) then break end
    end
  end
  return found
end

function Event:searchEvents(class, most, test, last_event)
  local last = last_event and last_event.id or self.end_id
  return shared.search_events(class, self.id, last == -1 and math.maxinteger or last, 1, most, test)
end
