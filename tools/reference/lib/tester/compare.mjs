// Compares what the reference recorded with what the engine under test said.

/**
 * `ids` are the definitions that a difference concerns, and `owner` the one that holds the value.
 * @typedef {{ path: string, expected?: unknown, actual?: unknown, ids: number[], owner?: number }} Difference
 */

// Objects may carry extra keys, except these, whose keys are data.
const EXACT = new Set(["vars", "cost"]);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const idsOf = (list) => list.map((item) => item?.id);

export function differences(expected, actual, path = "", owner = null, found = []) {
  if (Array.isArray(expected) && Array.isArray(actual)) {
    const [wanted, got] = [idsOf(expected), idsOf(actual)];
    if ([...wanted, ...got].some(Number.isInteger) && wanted.join() !== got.join()) {
      const ids = [...wanted.filter((id) => !got.includes(id)), ...got.filter((id) => !wanted.includes(id))];
      found.push({ path: `${path} (ids)`, expected: wanted, actual: got, ids });
    } else if (expected.length === actual.length && expected.every(isObject)) {
      expected.forEach((item, index) => differences(item, actual[index], `${path}[${index}]`, owner, found));
    } else if (JSON.stringify(expected) !== JSON.stringify(actual)) {
      found.push({ path, expected, actual, ids: [] });
    }
  } else if (isObject(expected) && isObject(actual)) {
    const exact = EXACT.has(path.slice(path.lastIndexOf(".") + 1));
    for (const key of Object.keys(exact ? { ...expected, ...actual } : expected)) {
      differences(expected[key], actual[key], `${path}.${key}`, exact ? owner : (expected.id ?? owner), found);
    }
  } else if (expected !== actual) {
    // A wrong variable points at its owner; wrong health points at whatever dealt the damage.
    found.push({ path, expected, actual, ids: path.includes(".vars.") ? [owner] : [], owner });
  }
  return found;
}

/** Compares decisions with their options as sets. positions[i] is where expected option i was offered. */
export function compareDecision(expected, actual) {
  if (!expected || !isObject(actual) || !Array.isArray(actual.options)) {
    const brief = (decision) =>
      Array.isArray(decision?.options) ? { seat: decision.seat, kind: decision.kind } : decision;
    return {
      found:
        expected === actual ? [] : [{ path: "pending[0]", expected: brief(expected), actual: brief(actual), ids: [] }],
    };
  }
  const { options, ...header } = expected;
  const found = differences(header, actual, "pending[0]");
  if (header.seat !== actual.seat || header.kind !== actual.kind) return { found };

  const unmatched = new Set(actual.options.keys());
  const report = (path, option, side) => found.push({ path, [side]: option, ids: option?.id ? [option.id] : [] });
  const positions = options.map((option) => {
    const position = [...unmatched].find((index) => differences(option, actual.options[index]).length === 0);
    if (!unmatched.delete(position)) report("option missing", option, "expected");
    return position;
  });
  for (const index of unmatched) report("option not legal", actual.options[index], "actual");
  return { found, positions };
}
