// All that the page is drawn from. The lab owns the first three; the rest is this page's own.

export const state = {
  /** @type {Content | null} */ content: null,
  /** @type {Battle | null} */ battle: null,
  /** @type {Batch | null} */ batch: null,
  isOnline: true,
  language: localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  theme: localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"),
  /** The spots picked so far on the way to one option. @type {string[]} */ path: [],
  /** The options marked, where a question takes several. @type {number[]} */ marked: [],
  /** The dice chosen to pay with. @type {number[]} */ purse: [],
  /** @type {{ option: number, changes: Change[] | null } | null} */ preview: null,
  /** @type {Why | null} */ why: null,
  /** The arena's cell that the pointer or the keyboard is on. @type {Cell | null} */ cell: null,
  /** @type {(() => Child) | null} */ dialog: null,
  /** What was typed into forms, by ruleset and field. @type {Record<string, string>} */ fields: {},
  dismissedNotice: 0,
  showsProblems: true,
  complaint: "",
};

/** @type {(() => void)[]} */
const painters = [];
let isPaintDue = false;

/** @param {() => void} paint */
export function onUpdate(paint) {
  painters.push(paint);
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  if (isPaintDue) return;
  isPaintDue = true;
  requestAnimationFrame(() => {
    isPaintDue = false;
    for (const paint of painters) paint();
  });
}

/** @param {"language" | "theme"} setting @param {string} value */
export function remember(setting, value) {
  localStorage.setItem(setting, value);
  update({ [setting]: value });
}

export function isOnBalance() {
  return location.hash === "#balance";
}
