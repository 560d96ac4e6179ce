// What the lab has to say: how a reload went, what was refused, and what is wrong with the pack.

import { icon } from "./art.js";
import { h } from "./dom.js";
import { ask } from "./rpc.js";
import { isOnBalance, state, update } from "./state.js";
import { pointName } from "./timeline.js";
import { iconButton, listing, placeName } from "./widgets.js";
import { t } from "./words/index.js";

export function banners() {
  const notice = isOnBalance() ? null : state.battle?.notice;
  return h(
    "div.banners",
    { "data-key": "banners", "role": "status" },
    !state.isOnline && banner("bad", t("The lab has stopped."), t("Start it again, and this page will find it.")),
    state.complaint &&
      !state.dialog &&
      banner("bad", t("That did not work."), state.complaint, () => update({ complaint: "" })),
    notice && notice.serial !== state.dismissedNotice && !state.content?.isBroken && noticeBanner(notice),
  );
}

/** @param {Notice} notice */
function noticeBanner({ serial, kind, at, message }) {
  const dismiss = () => update({ dismissedNotice: serial });
  const point = pointName(at);
  const refight =
    state.battle?.ruleset === "arena" && h("button.button", { onclick: () => ask("lab.refight") }, t("Fight again"));
  const look = h("button.button", { onclick: () => ask("lab.seek", { to: at }) }, t("Go there"));
  switch (kind) {
    case "replayed":
      return banner("good", t("Reloaded."), t("The battle so far is the same."), dismiss);
    case "differs":
      return banner(
        "good",
        t("Replayed under the present content."),
        t("It first differs at {0}.", point),
        dismiss,
        look,
      );
    case "stopped":
      return banner("wary", t("The replay stops at {0}.", point), message, dismiss);
    case "swapped":
      return banner(
        "good",
        t("Reloaded."),
        t("Abilities and statuses are swapped. Kinds of fighter change when the fight starts again."),
        dismiss,
        refight,
      );
    case "refused":
      return banner("wary", t("This battle keeps its old content."), message, dismiss, refight);
    default:
      return banner("bad", t("Content failed after {0}.", point), message, dismiss);
  }
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} text
 * @param {() => void} [dismiss]
 * @param {Child} [action]
 */
function banner(tone, title, text, dismiss, action) {
  return h(
    "div.banner",
    {
      "data-key": `${state.battle?.notice?.serial} ${title}`,
      "class": [tone, tone === "good" && !action && "passing"],
    },
    icon(tone === "good" ? "check" : "alert"),
    h("p", null, h("strong", null, title), " ", text),
    action,
    dismiss && iconButton("close", t("Dismiss"), dismiss),
  );
}

/** @param {Content} content */
export function problems({ isBroken, diagnostics, version }) {
  if (!state.showsProblems || !diagnostics.length) return null;
  const fallback = version > 0 && t("The last good content keeps running.");
  return h(
    "section.problems",
    { "data-key": "problems", "class": isBroken ? "bad" : "wary", "role": "alert" },
    h(
      "header",
      null,
      icon("alert"),
      h(
        "p",
        null,
        h("strong", null, isBroken ? t("The pack does not compile.") : t("The pack has warnings.")),
        " ",
        isBroken && fallback,
      ),
      iconButton("close", t("Dismiss"), () => update({ showsProblems: false })),
    ),
    h(
      "ul",
      null,
      diagnostics.map(({ severity, message, help, location, excerpt }) =>
        h(
          "li",
          null,
          h("p", null, h("b", { class: severity }, severity === "error" ? t("Error") : t("Warning")), " ", message),
          location && h("p.place", null, placeName(location)),
          location && excerpt && listing(excerpt, location),
          help && h("p.help", null, help),
        ),
      ),
    ),
  );
}
