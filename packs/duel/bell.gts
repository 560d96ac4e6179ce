// A custom event lets definitions work together without knowing of each other: some ring the bell
// with `:emitCustomEvent(BellTolls)`, and others answer it with `on BellTolls`.
export const BellTolls = customEvent("starter/bellTolls");
