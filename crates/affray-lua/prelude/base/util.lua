-- Stock functions that packages put where a callback is wanted. The rules recognise them, and need not call them.

Util = { DummyTable = setmetatable({}, { __newindex = function() error("`Util.DummyTable` must stay empty", 2) end }) }

function Util.DummyFunc() end
function Util.TrueFunc() return true end
function Util.FalseFunc() return false end
