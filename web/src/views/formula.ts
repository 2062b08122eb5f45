// The formula behind the table, and a check of one's own.

import { choiceField, switchField, textField } from "../controls";
import { button, type Child, download, h } from "../dom";
import { Panel, request, settings } from "../panel";
import type { Reply } from "../protocol";
import type { Store } from "../state";
import { say } from "../words";
import { code, evidence, facts, options, short, whileOpen } from "./parts";

function pattern({ report, certificate }: Reply<"pattern">): Child {
  const isGuess = report.evidence === "conjectured";
  const save = (text: string) => () => download("certificate.json", text);
  return h(
    "div",
    { className: `claim ${report.evidence}` },
    evidence(report),
    isGuess && h("p", {}, h("strong", {}, say("onlyAGuess"))),
    h("p", { className: "sentence" }, report.sentence),
    report.formula && h("pre", {}, short(report.formula, 20_000)),
    report.remarks.map((remark) => h("p", { className: "note" }, remark)),
    certificate &&
      h(
        "div",
        { className: "row" },
        button(say("certificate"), save(certificate)),
        h("span", { className: "note" }, say("certificateHint")),
      ),
  );
}

function check({ report }: Reply<"check">): Child {
  const wrong = report.counterexample;
  const verdict = wrong
    ? say("failsAt", short(wrong.position, 200))
    : report.evidence === "proved"
      ? say("holdsAlways")
      : say("holdsSoFar", report.checked);
  return h(
    "div",
    { className: `claim ${wrong ? "refuted" : report.evidence}` },
    h("p", { className: "sentence" }, h("strong", {}, wrong ? "✗ " : "", verdict)),
    wrong &&
      facts([
        [say("expected"), code(wrong.expected)],
        [say("got"), code(wrong.got)],
        [say("options"), wrong.options.length > 0 && options(wrong.options, false)],
      ]),
    !wrong && facts([[say("given"), report.given?.map(code)]]),
    evidence(report),
    report.obstacle && h("p", { className: "note" }, say("notProved", report.obstacle)),
  );
}

export function formulaView(store: Store): HTMLElement {
  const [found, own] = [new Panel("pattern"), new Panel("check")];
  whileOpen(store, ["formula", found], settings, (state) =>
    found.show(() => request(state, "pattern", {}), pattern),
  );
  whileOpen(
    store,
    ["formula", own],
    (state) => [settings(state), state.claim, state.formula],
    (state) => {
      const { claim, formula } = state;
      if (formula.trim()) own.show(() => request(state, "check", { of: claim, formula }), check);
      else own.clear(null);
    },
  );
  const claims = (["value", "losing", "score"] as const).map((it): [string, string] => [
    it,
    say(it),
  ]);
  return h(
    "div",
    {},
    h("div", { className: "row" }, switchField(store, "outcomes", say("outcomes"))),
    found.element,
    h("h3", {}, say("checkOwn")),
    h(
      "div",
      { className: "row" },
      choiceField(store, "claim", say("formulaOf"), claims),
      textField(store, "formula", say("formula"), "n % 4"),
    ),
    own.element,
  );
}
