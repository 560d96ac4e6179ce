-- A stable merge sort in place of Lua's own, whose pivots come from the clock and would break replays.

local move = table.move

local function ascending(left, right) return left < right end

local function merge(from, into, first, middle, last, precedes)
  local left, right = first, middle + 1
  for index = first, last do
    if left > middle or (right <= last and precedes(from[right], from[left])) then
      into[index], right = from[right], right + 1
    else
      into[index], left = from[left], left + 1
    end
  end
end

function table.sort(list, precedes)
  local length = #list
  local from, into, width = move(list, 1, length, 1, {}), {}, 1
  while width < length do
    for first = 1, length, 2 * width do
      local middle, last = math.min(first + width - 1, length), math.min(first + 2 * width - 1, length)
      merge(from, into, first, middle, last, precedes or ascending)
    end
    from, into, width = into, from, 2 * width
  end
  move(from, 1, length, 1, list)
end
