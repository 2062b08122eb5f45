// A program to submit.

import { choiceField, switchField, textField } from "../controls";
import { type Child, h } from "../dom";
import { Panel, request, settings } from "../panel";
import type { Reply } from "../protocol";
import type { Store } from "../state";
import { say } from "../words";
import { copyButton, evidence, short, whileOpen } from "./parts";

function render({ report }: Reply<"emit">): Child {
  return [
    h(
      "div",
      { className: "row title" },
      evidence(report),
      copyButton(say("copy"), () => report.code),
    ),
    h("pre", { className: "program", tabIndex: 0 }, short(report.code, 100_000)),
  ];
}

export function programView(store: Store): HTMLElement {
  const panel = new Panel("program");
  whileOpen(
    store,
    ["program", panel],
    (state) => [settings(state), state.layout, state.say, state.language, state.byTable],
    (state) => {
      const [first = "", second = "second", draw = "draw"] = state.say
        .split(/[,，]/)
        .map((it) => it.trim());
      const { layout, language, byTable } = state;
      panel.show(
        () =>
          request(state, "emit", { layout, language, say: [first, second, draw], table: byTable }),
        render,
      );
    },
  );
  const languages: [string, string][] = [
    ["cpp", "C++"],
    ["python", "Python"],
    ["rust", "Rust"],
  ];
  const controls = [
    textField(store, "layout", say("layout")),
    textField(store, "say", say("say"), "Alice,Bob"),
    choiceField(store, "language", say("programLanguage"), languages),
    switchField(store, "byTable", say("byTable")),
  ];
  return h(
    "div",
    {},
    h("div", { className: "row" }, controls),
    h("p", { className: "note" }, say("layoutHint")),
    panel.element,
  );
}
