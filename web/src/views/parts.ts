// What several views show.

import { button, type Child, h } from "../dom";
import type { Panel } from "../panel";
import type { Justified, Option, Turn } from "../protocol";
import type { State, Store } from "../state";
import { say } from "../words";

/** The most characters of a value or a position. */
const LONGEST = 2000;

export function short(text: string, most = LONGEST): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export function code(text: string): HTMLElement {
  return h("code", {}, short(text));
}

/** A conjecture differs from the rest by its word, its mark, its border and its colour. */
export function evidence({ evidence, method }: Justified): HTMLElement {
  const mark = evidence === "conjectured" ? "?" : "✓";
  const badge = h("span", { className: `badge ${evidence}` }, `${mark} ${say(evidence)}`);
  return h("p", { className: "evidence" }, badge, " ", method);
}

export function facts(all: [name: string, value: Child][]): HTMLElement {
  const known = all.filter(([, value]) => value);
  return h(
    "dl",
    { className: "facts" },
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

export function move({ text, changes }: Turn): Child {
  const change = ({ from, to }: Turn["changes"][number]): string =>
    `${from} → ${to.join(" ") || "∅"}`;
  return [text, " ", h("code", {}, `(${short(changes.map(change).join("; "), 120)})`)];
}

export function options(all: Option[], more: boolean): HTMLElement {
  const chip = ({ position, value }: Option): HTMLElement =>
    h("li", {}, h("code", {}, short(position, 80)), h("strong", {}, short(value, 80)));
  const none = !all.length && !more && h("li", {}, say("noOptions"));
  return h("ul", { className: "chips" }, all.map(chip), more && h("li", {}, "…"), none);
}

export function steps(explanation: string[] = []): HTMLElement {
  return h(
    "ol",
    { className: "steps" },
    explanation.map((step) => h("li", {}, step)),
  );
}

export function copyButton(label: string, text: () => string | Promise<string>): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    const content = await text();
    try {
      await navigator.clipboard.writeText(content);
      element.textContent = say("copied");
    } catch {
      element.textContent = say("notCopied");
    }
    setTimeout(() => element.replaceChildren(label), 2000);
  };
  const element = button(label, copy);
  return element;
}

/** Runs `ask` whenever what `pick` gives changes, but only while a `tab` is open. */
export function whileOpen(
  store: Store,
  [tab, panel]: [string, Panel],
  pick: (state: State) => unknown,
  ask: (state: State) => void,
): void {
  store.watch(
    (state) => state.tab === tab && pick(state),
    (state) => (state.tab === tab ? ask(state) : panel.rest()),
  );
}
