-- `Exppattern`: a card pattern, kept as its text. The engine parses and matches it.

local native, shared = ...

Exppattern = class("Exppattern")

local PARTS = { "trueName", "number", "suit", "place", "name", "cardType", "id" }

--- Takes text, or one alternative as lists by the names of its parts.
function Exppattern:initialize(spec)
  if type(spec) == "table" then
    spec = table.concat(table.map(PARTS, function(part) return spec[part] and table.concat(spec[part], ",") or "." end), "|")
  end
  self.text = spec or ""
end

function Exppattern:Parse(text) return setmetatable({ class = Exppattern, text = text }, Exppattern.__instanceDict) end
function Exppattern:__tostring() return self.text end
function Exppattern:match(card) return native.matches(shared.as_card(card), self.text) end

function Exppattern:matchExp(other)
  return native.patterns_overlap(self.text, type(other) == "string" and other or other.text)
end
