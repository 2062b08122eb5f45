// The side of the page on which the game is given.

import { choiceField, switchField, textField } from "./controls";
import { fill, h, labelled, textInput } from "./dom";
import type { Editor } from "./editor";
import { request } from "./panel";
import type { Reply } from "./protocol";
import { Solver } from "./solver";
import type { State, Store } from "./state";
import { say } from "./words";

const CONVENTIONS = ["normal", "misere", "anti-sg", "every", "loopy"] as const;
/** Errors wait for a pause in typing. */
const MILLISECONDS_TO_SETTLE = 150;

function parameterField(store: Store, name: string): HTMLElement {
  const input = textInput("", (value) => {
    const others = store.state.set.filter(([other]) => other !== name);
    store.set({ set: value.trim() ? [...others, [name, value]] : others });
  });
  input.name = `set.${name}`;
  return labelled(name, input, "wide");
}

/** Shows each parameter's value, or in grey the default that the rules give it. */
function showParameters(fields: HTMLElement, { set, text }: State): void {
  const defaults = [...text.matchAll(/^\s*param\s+(\S+?)\s*=\s*([^#\n]*)/gm)];
  for (const input of fields.querySelectorAll("input")) {
    const name = input.name.slice("set.".length);
    const value = set.find(([own]) => own === name)?.[1] ?? "";
    if (input.value.trim() !== value.trim()) input.value = value;
    input.placeholder = defaults.find(([, own]) => own === name)?.[2] ?? "";
  }
}

export function gameSide(store: Store, editor: Editor): HTMLElement {
  const solver = new Solver();
  const [parameters, about] = [h("div", { className: "row" }), h("div", { className: "about" })];
  const name = textField(store, "game", say("catalogueName"));
  const first = choiceField(store, "first", say("firstMover"), [
    ["left", say("left")],
    ["right", say("right")],
  ]);
  const plays = CONVENTIONS.map((it): [string, string] => [it, say(it)]);
  const play = choiceField(store, "play", say("convention"), [["", say("ownPlay")], ...plays]);
  const frame = h("div", { className: "editor" }, editor.element);
  let [names, timer] = ["", 0];

  let hasSides = false;
  const showFirst = (): void => {
    // Another game of a sum may have sides.
    first.hidden = !hasSides && !store.state.position.includes(" + ");
  };
  store.watch((state) => state.position, showFirst);

  const describe = (reply: Reply<"about">): void => {
    const { entry } = reply;
    fill(about, entry && [h("p", {}, entry.rules), h("p", { className: "note" }, entry.theory)]);
    hasSides = reply.sides;
    showFirst();
    play.hidden = reply.points && !store.state.play;
    // A file is given by the name, as in `cram:file`.
    const typed = reply.parameters.filter((it) => !entry || it !== "FILE");
    if (names !== typed.join()) {
      names = typed.join();
      fill(
        parameters,
        typed.map((it) => parameterField(store, it)),
      );
    }
    // The value of a parameter that has gone could not be taken back.
    const set = store.state.set.filter(([own]) => reply.parameters.includes(own));
    if (set.length < store.state.set.length) store.set({ set });
    showParameters(parameters, store.state);
  };
  const look = async (): Promise<void> => {
    const outcome = await solver.ask(request(store.state, "about", {}));
    if (!outcome) return;
    editor.mark("error" in outcome ? outcome.error : undefined);
    if ("error" in outcome) fill(about, h("p", { className: "error" }, outcome.error.message));
    else describe(outcome);
  };
  store.watch(
    ({ game, text, set }) => [game, text, set],
    ({ game }) => {
      name.hidden = !game && !name.contains(document.activeElement);
      frame.hidden = game !== "" && !game.endsWith(":file");
      solver.cancel();
      clearTimeout(timer);
      timer = setTimeout(look, MILLISECONDS_TO_SETTLE);
    },
  );
  const switches = h(
    "div",
    { className: "row" },
    play,
    first,
    switchField(store, "conjecture", say("conjecture")),
  );
  return h(
    "section",
    { className: "game", ariaLabel: say("rules") },
    name,
    frame,
    about,
    parameters,
    switches,
    reference(),
  );
}

function reference(): HTMLElement {
  const lines = [
    ["move heap(n - k) for k in 1..n if k != 2", "helpMove"],
    ["move heap(a) + heap(n - a) for a in 1..<n", "helpSplit"],
    ["game row(xs: list):", "helpList"],
    ["param m = 3", "helpParam"],
    ["given n >= 1", "helpGiven"],
    ["wins if n == 1", "helpWins"],
    ["left move ...    right move ...", "helpSides"],
    ["play score    move ... gains k again", "helpScore"],
  ] as const;
  const entries = lines.map(([code, words]) => [
    h("dt", {}, h("code", {}, code)),
    h("dd", {}, say(words)),
  ]);
  return h(
    "details",
    { className: "reference" },
    h("summary", {}, say("reference")),
    h("dl", {}, entries),
  );
}
