// A place on the page that shows the answer to one question, with its progress and a Stop button.

import { button, type Child, fill, h } from "./dom";
import type { Fault, Kind, Outcome, Progress, Questions, Reply } from "./protocol";
import { preference } from "./saving";
import { Solver } from "./solver";
import type { State } from "./state";
import { say } from "./words";

export const SECONDS = ["10", "60", "600"] as const;
/** A pause in typing. */
const MILLISECONDS_TO_SETTLE = 40;

/** What every question is asked under. */
export function settings({ game, text, set, play, first, conjecture, outcomes }: State): object {
  return { game, text, set, play, first, conjecture, outcomes };
}

export function request<K extends Kind>(
  state: State,
  kind: K,
  rest: Questions[K][0],
): { question: { kind: K }; seconds: number } {
  const seconds = Number(preference("seconds", SECONDS));
  return { ...settings(state), seconds, question: { kind, ...rest } };
}

export class Panel {
  private readonly solver = new Solver();
  private readonly progress = h("span", { role: "status" });
  private readonly body = h("div", { className: "body" });
  private timer?: number;
  readonly element: HTMLElement;

  constructor(id: string) {
    const stop = button(say("stop"), () => this.solver.stop(say("stopped")));
    const working = h("div", { className: "working" }, h("progress"), this.progress, stop);
    this.element = h("div", { id, className: "panel", ariaBusy: "false" }, working, this.body);
  }

  /** Asks a question in place of any other, and shows the reply. */
  show<K extends Kind>(
    asked: () => { question: { kind: K }; seconds: number },
    render: (reply: Reply<K>) => Child,
    renderFault: (fault: Fault) => Child = () => null,
  ): void {
    this.rest();
    this.element.ariaBusy = "true";
    this.progress.textContent = say("working");
    const again = (): void => this.show(asked, render, renderFault);
    const report = ({ unit, done, total }: Progress): void => {
      const of = total ? ` / ${total.toLocaleString()}` : "";
      this.progress.textContent = `${done.toLocaleString()}${of} ${unit}`;
    };
    const present = (outcome: Outcome<K>): Child => [
      "error" in outcome
        ? [
            h("pre", { className: "error", role: "alert" }, outcome.error.text),
            h(
              "div",
              { className: "row" },
              outcome.error.over_budget && button(say("again"), again),
              renderFault(outcome.error),
            ),
          ]
        : render(outcome),
      outcome.notes.map((note) => h("p", { className: "note" }, note)),
      "report" in outcome && json(outcome.report),
    ];
    this.timer = setTimeout(async () => {
      const outcome = await this.solver.ask(asked(), report);
      if (!outcome) return;
      this.element.ariaBusy = "false";
      this.put(present(outcome));
    }, MILLISECONDS_TO_SETTLE);
  }

  /** Shows something that needs no question. */
  clear(content: Child): void {
    this.rest();
    this.put(content);
  }

  /** Gives up any question. */
  rest(): void {
    clearTimeout(this.timer);
    this.solver.cancel();
    this.element.ariaBusy = "false";
  }

  /** Whoever uses the keyboard keeps their place. */
  private put(content: Child): void {
    const hadFocus = this.body.contains(document.activeElement);
    fill(this.body, content);
    if (hadFocus)
      this.body.querySelector<HTMLElement>("button:not([tabindex='-1'], :disabled)")?.focus();
  }
}

/** The report as the command line prints it. It may be long, so it is written only when opened. */
function json(report: unknown): HTMLElement {
  const text = h("textarea", { readOnly: true, rows: 6, ariaLabel: "JSON" });
  const ontoggle = (): void => {
    text.value = JSON.stringify(report);
  };
  return h("details", { className: "json", ontoggle }, h("summary", {}, "JSON"), text);
}
