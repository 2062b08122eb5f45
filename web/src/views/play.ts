// A match against the computer.

import { switchField, textField } from "../controls";
import { button, type Child, fill, h, rove, textInput } from "../dom";
import { Panel, request, settings } from "../panel";
import type { Component, Fault, Player, Reply } from "../protocol";
import type { State, Store } from "../state";
import { say } from "../words";
import { cellName, cellsOf, pathsOf, STONE } from "./clicks";
import { move, short, whileOpen } from "./parts";

type Match = Reply<"play">;

const MOST_LISTED = 200;

function personOf({ computerFirst }: State): Player {
  return computerFirst ? "second" : "first";
}

function status(match: Match, person: Player): Child {
  const [first, second] = match.totals ?? [];
  const [own, other] = person === "first" ? [first, second] : [second, first];
  const words = !match.winner
    ? say(match.mover === person ? "yourMove" : "thinking")
    : say(match.winner === "draw" ? "isDraw" : match.winner === person ? "youWin" : "youLose");
  const side =
    !match.winner && match.mover === person && match.side && say("youAre", say(match.side));
  const goal = (["normal", "misere", "anti-sg", "every"] as const).find(
    (it) => it === match.play && !match.endings,
  );
  const remarks = [side, own && other && say("points", own, other), goal && say(`${goal}Goal`)];
  return [
    h("p", { className: "verdict", role: "status" }, words),
    h("p", { className: "note" }, remarks.filter(Boolean).join(" ")),
  ];
}

function hint({ advice }: Match, person: Player): Child {
  if (!advice) return null;
  const outlook = advice.lead
    ? say("canLead", advice.lead)
    : say(advice.winner === "draw" ? "canDraw" : advice.winner === person ? "canWin" : "willLose");
  const doubt = advice.evidence === "conjectured" && ` (${say("conjectured")})`;
  return h(
    "p",
    { className: "hint", role: "status" },
    h("strong", {}, outlook, doubt),
    " ",
    move(advice),
  );
}

/** The position and the legal moves. Clicks on cells narrow the moves down, until one is left. */
function board(
  match: Match,
  isOpen: boolean,
  make: (key: string) => void,
): [HTMLElement, HTMLElement] {
  const moves = (isOpen ? match.moves : []).map((turn) => ({
    turn,
    key: turn.key,
    paths: pathsOf(turn, match.components),
  }));
  const hinted = new Set(match.advice && isOpen ? pathsOf(match.advice, match.components)[0] : []);
  const [cells, list] = [new Map<string, HTMLButtonElement>(), h("div", { className: "moves" })];
  let clicked: string[] = [];
  const begins = (path: string[]): boolean => clicked.every((cell, at) => path[at] === cell);
  const show = (): void => {
    const fitting = moves.filter(({ paths }) => !clicked.length || paths.some(begins));
    const next = new Set(
      fitting.flatMap(({ paths }) => paths.filter(begins).map((path) => path[clicked.length])),
    );
    for (const [name, cell] of cells) {
      cell.classList.toggle("open", next.has(name));
      cell.ariaPressed = String(clicked.includes(name));
    }
    const listed = fitting
      .slice(0, MOST_LISTED)
      .map(({ turn, key }) => button(move(turn), () => make(key)));
    fill(
      list,
      listed,
      isOpen &&
        (match.more || fitting.length > MOST_LISTED) &&
        h("span", { className: "note" }, say("moreMoves")),
    );
    rove(list, 1);
  };
  const click = (name: string): void => {
    const attempts = [[...clicked, name], clicked.includes(name) ? [] : [name], []];
    for (clicked of attempts) {
      const [only, other] = moves.filter(({ paths }) => paths.some(begins));
      const isWhole = only?.paths.some((path) => begins(path) && path.length === clicked.length);
      if (only && !other && isWhole && clicked.length) make(only.key);
      if (only) break;
    }
    show();
  };
  const draw = (component: Component, index: number): HTMLElement => {
    const rows = cellsOf(component);
    const cell = (row: number) => (letter: string, column: number) => {
      const name = cellName(index, row + 1, column + 1);
      const kind = letter === STONE ? "stone" : letter === "." || letter === "_" ? "free" : "piece";
      const element = button(
        kind === "piece" && letter,
        () => click(name),
        `${kind} ${hinted.has(name) ? "hinted" : ""}`,
      );
      Object.assign(element, {
        name,
        value: letter,
        ariaLabel: say("cellAt", row + 1, column + 1, letter),
      });
      cells.set(name, element);
      return element;
    };
    const drawing = rows.map((row, at) =>
      h("div", { className: row[0] === STONE || !row.length ? "heap" : "rank" }, row.map(cell(at))),
    );
    const title = h(
      "code",
      {},
      `${index + 1}: ${[component.game, short(component.text, 200)].filter(Boolean).join(" ")}`,
    );
    return h(
      "div",
      { className: "component" },
      title,
      rows.length
        ? h("div", { className: "scroll" }, drawing)
        : component.board && h("pre", {}, component.board),
    );
  };
  const drawn = match.components.map(draw);
  show();
  for (const it of drawn) rove(it, it.querySelector(".rank, .heap")?.childElementCount || 1);
  const rest = match.hidden > 0 && h("p", {}, `… +${match.hidden}`);
  return [
    h("div", { className: "position" }, drawn, rest, !drawn.length && say("nothingLeft")),
    list,
  ];
}

export function playView(store: Store): HTMLElement {
  const panel = new Panel("play");
  const make = (key: string): void => store.set({ moves: [...store.state.moves, key] });
  const restart = (): HTMLElement => button(say("restart"), () => store.set({ moves: [] }));
  const back = (count: number): HTMLButtonElement => {
    const undo = button(say("undo"), () => store.set({ moves: store.state.moves.slice(0, count) }));
    return Object.assign(undo, { disabled: count < 0 });
  };
  /** How many moves came before the person's last, as far as is known. */
  let beforeLast = -1;

  const ask = (advise: boolean): void => {
    const { state } = store;
    const fault = ({ over_budget }: Fault): Child => [
      over_budget && advise && button(say("anyMove"), () => make("#")),
      state.moves.length > 0 && [
        back(over_budget ? beforeLast : state.moves.length - 1),
        restart(),
      ],
    ];
    panel.show(
      () => request(state, "play", { position: state.position, moves: state.moves, advise }),
      render,
      fault,
    );
  };
  const render = (match: Match): Child => {
    const person = personOf(store.state);
    const isOpen = !match.winner && match.mover === person;
    const { advice } = match;
    if (!match.winner && !isOpen) queueMicrotask(() => (advice ? make(advice.key) : ask(true)));
    beforeLast = match.history.findLastIndex(({ mover }) => mover === person);
    const [position, moves] = board(match, isOpen, make);
    const typed = Object.assign(
      textInput("", () => {}),
      { placeholder: "take 2 | 5 -> 3", ariaLabel: say("typeMove") },
    );
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      if (typed.value.trim()) make(typed.value.trim());
    };
    const past = match.history.map((turn) =>
      h(
        "li",
        {},
        h("strong", {}, say(turn.mover === person ? "you" : "computer")),
        ": ",
        move(turn),
      ),
    );
    return [
      status(match, person),
      position,
      isOpen && hint(match, person),
      h(
        "div",
        { className: "row" },
        Object.assign(
          button(say("hint"), () => ask(true)),
          { disabled: !isOpen },
        ),
        back(beforeLast),
        restart(),
      ),
      isOpen && [h("h4", {}, say("legalMoves")), moves],
      isOpen &&
        (match.more || match.moves.length > MOST_LISTED) &&
        h("form", { className: "row", onsubmit }, typed, h("button", {}, say("typeMove"))),
      past.length > 0 && [
        h("h4", {}, say("history")),
        h(
          "ol",
          { className: "history", reversed: true, start: past.length },
          past.slice(-MOST_LISTED).toReversed(),
        ),
      ],
    ];
  };
  whileOpen(
    store,
    ["play", panel],
    (state) => [settings(state), state.position, state.computerFirst, state.moves],
    () => ask(false),
  );
  const controls = [
    textField(store, "position", say("position")),
    switchField(store, "computerFirst", say("computerFirst")),
  ];
  return h("div", {}, h("div", { className: "row" }, controls), panel.element);
}
