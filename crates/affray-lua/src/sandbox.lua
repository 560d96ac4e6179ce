-- Takes away what the base library offers of the outside world.
local write = ...
local concat, select, tostring, load_any = table.concat, select, tostring, load

dofile, loadfile = nil, nil

-- Lua does not check bytecode, so loading it could corrupt memory.
function load(chunk, name, _, ...)
  return load_any(chunk, name, "t", ...)
end

function print(...)
  local words = { ... }
  for index = 1, select("#", ...) do words[index] = tostring(words[index]) end
  write(concat(words, "\t") .. "\n")
end

-- Lua would seed this from the clock.
math.randomseed(0)
