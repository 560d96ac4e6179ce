// Describes a divergence to a person.

const HISTORY = 6;
const json = (value) => JSON.stringify(value) ?? "nothing";

function entityText({ id, vars, attachments = [] }) {
  const details = [...Object.entries(vars).map(([name, value]) => `${name}=${value}`), ...attachments.map(entityText)];
  return details.length > 0 ? `${id}(${details.join(" ")})` : `${id}`;
}

function boardLines({ players }) {
  return players.flatMap((side, seat) => [
    `  seat ${seat}: dice ${side.dice.join(" ") || "none"}; ${side.pile.length} cards in pile`,
    ...side.characters.map((who, index) => {
      const facts = [
        entityText(who),
        `health ${who.health}/${who.maxHealth}`,
        `energy ${who.energy}/${who.maxEnergy}`,
        ...who.aura,
      ];
      return `    ${index === side.active ? "*" : " "} ${[...facts, ...who.entities.map(entityText)].join("  ")}`;
    }),
    ...["combatStatuses", "summons", "supports", "hand"]
      .filter((zone) => side[zone].length > 0)
      .map((zone) => `      ${zone}: ${side[zone].map(entityText).join(" ")}`),
  ]);
}

function stepLines({ state, decision, answer }, number, next) {
  const paid = answer.pay?.length ? ` paying ${answer.pay.join(" ")}` : "";
  const picked = answer.pick.map((index) => json(decision.options[index])).join(" ") || "nothing";
  const ran = next.ran.map(([id, trigger]) => `${id}:${trigger}`).join(" ");
  return [
    `  #${number} round ${state.round}, seat ${decision.seat}, ${decision.kind}: ${picked}${paid}`,
    ...(ran ? [`      ran ${ran}`] : []),
  ];
}

/** @param {import("./compare.mjs").Difference} difference */
const differenceText = ({ path, owner, expected, actual }) =>
  `${path}${owner ? ` of ${owner}` : ""}: reference ${json(expected)}, yours ${json(actual)}`;

/** @param {import("./replay.mjs").Divergence} divergence */
export const summary = ({ error, found }) => error ?? differenceText(found[0]);

/** The definitions that differ, and those whose code the reference ran just before. */
export const implicated = ({ steps }, { step, found = [] }) =>
  new Set([...found.flatMap(({ ids }) => ids), ...steps[step].ran.map(([id]) => id)].filter(Number.isInteger));

export function explanation(recording, divergence, nameOf) {
  const { seed, setup, steps } = recording;
  const { step, error, found } = divergence;
  const from = Math.max(0, step - HISTORY);
  return [
    `seed ${seed}, setup ${json(setup)}`,
    ...(step > 0
      ? ["", `table before answer #${step - 1}, where both engines agree:`, ...boardLines(steps[step - 1].state)]
      : []),
    ...(step > 0 ? ["", "last answers, with the handlers that the reference ran:"] : []),
    ...steps.slice(from, step).flatMap((each, offset) => stepLines(each, from + offset, steps[from + offset + 1])),
    "",
    `first divergence, at decision #${step}:`,
    ...(error ? [error] : found.slice(0, 30).map(differenceText)).map((line) => `  ${line}`),
    "",
    "implicated:",
    ...[...implicated(recording, divergence)].map((id) => `  ${nameOf(id)}`),
  ].join("\n");
}
