-- The pick that some skills begin with. A client would show it as a box; here it is a list of options.

local native, shared = ...

UI = {}

for maker, kind in pairs {
  ComboBox = "combo", CardNameBox = "cardname", Spin = "spin", CheckBox = "checkbox", OptionBox = "optionbox",
  ExpandItems = "expandItems", ToBeDecided = "ToBeDecided",
} do
  UI[maker] = function(box)
    box.type = kind
    return box
  end
end

-- An option is text or a number, so one that stands for several choices lists them.
local SEVERAL, BETWEEN = "all of: ", " + "
local MOST_OPTIONS = 256

local function combinations(choices, fewest, most)
  local options = {}
  local function extend(picked, first)
    if #picked >= fewest then options[#options + 1] = SEVERAL .. table.concat(picked, BETWEEN) end
    for index = first, #picked < most and #choices or 0 do
      if #options < MOST_OPTIONS then extend(table.connect(picked, { choices[index] }), index + 1) end
    end
  end
  extend({}, 1)
  return options
end

local function choices_of(box) return box.choices or {} end

local options_of = { combo = choices_of, cardname = choices_of }

function options_of.spin(box)
  local numbers = {}
  for number = box.from, math.min(box.to, box.from + MOST_OPTIONS) do numbers[#numbers + 1] = number end
  return numbers
end

function options_of.checkbox(box) return combinations(box.choices or {}, box.min_num or 1, box.max_num or 1) end

function options_of.optionbox(box)
  if box.single ~= false or box.direct_send then return box.options or {} end
  return combinations(box.options or {}, box.min_num or 1, box.max_num or box.min_num or 1)
end

function options_of.ToBeDecided(_, skill, player)
  local wanted = skill.filterPattern and skill:filterPattern(player, nil, {})
  if not (wanted and wanted.names) then return skill.all_choices and (skill.choices or skill.all_choices) end
  return table.filter(wanted.names, function(name)
    return not table.contains(wanted.ban_names or {}, shared.true_name(name))
  end)
end

--- What the rules offer for a skill's interaction, or nothing if it has none just now.
function shared.interaction_options(skill, player)
  local box = skill.interaction(skill, player)
  if not box then return nil end
  local options = options_of[box.type] or error(("an interaction of the type `%s` is not supported"):format(box.type))
  return options(box, skill, player)
end

--- Calling the result gives the box, and its `data` is the pick, which is the game's to keep.
function shared.make_interaction(skill, box)
  return setmetatable({}, {
    __call = function(_, _, player) return shared.evaluate(box, skill, player) end,
    __index = function(_, key)
      if key ~= "data" or not native.is_playing() then return nil end
      local picked = native.interaction_of(skill)
      if type(picked) ~= "string" or picked:sub(1, #SEVERAL) ~= SEVERAL then return picked end
      return picked == SEVERAL and {} or picked:sub(#SEVERAL + 1):split(BETWEEN)
    end,
    __newindex = function(_, key, value)
      if key ~= "data" then error(("an interaction's `%s` is not supported"):format(key), 2) end
      native.set_interaction(skill, value)
    end,
  })
end
