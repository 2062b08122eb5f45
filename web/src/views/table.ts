// The table, its picture, and why a cell has its entry.

import { switchField, textField } from "../controls";
import { button, type Child, h, rove } from "../dom";
import { Panel, request, settings } from "../panel";
import type { Reply } from "../protocol";
import type { Store } from "../state";
import { say } from "../words";
import { evidence, options, short, steps, whileOpen } from "./parts";
import { picture } from "./picture";

type Table = Reply<"table">;

/** Beyond these, the picture has the rest. */
const MOST_CELLS = 600;
const MOST_SIDE = 40;

function entry({ report }: Table, index: number): string {
  const row = report.rows[index];
  return row?.value ?? (row?.infinite ? `∞(${row.infinite.join()})` : "W");
}

function cell(table: Table, index: number, above?: Child): HTMLElement {
  const [position, text] = [table.report.rows[index]?.position ?? "", entry(table, index)];
  const title = `${short(position, 200)}: ${short(text, 200)}`;
  const className = `cell ${table.outcomes[index]}`;
  return h(
    "button",
    { type: "button", className, value: position, title, ariaLabel: title },
    above,
    short(text, 14),
  );
}

/** A table in which two numbers vary, and how many of its cells are shown. */
function grid(
  table: Table,
  [rows, columns]: { low: bigint; length: number }[],
): [HTMLElement, number] {
  const numbers = (axis = { low: 0n, length: 0 }): string[] =>
    Array.from({ length: Math.min(axis.length, MOST_SIDE) }, (_, at) => `${axis.low + BigInt(at)}`);
  const [down, across] = [numbers(rows), numbers(columns)];
  const head = h(
    "tr",
    {},
    h("td"),
    across.map((it) => h("th", { scope: "col" }, it)),
  );
  const line = (name: string, row: number): HTMLElement =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      across.map((_, at) => h("td", {}, cell(table, row * (columns?.length ?? 0) + at))),
    );
  const element = h("table", { className: "grid" }, head, down.map(line));
  rove(element, across.length);
  return [h("div", { className: "scroll" }, element), down.length * across.length];
}

function list(table: Table): [HTMLElement, number] {
  const rows = table.report.rows.slice(0, MOST_CELLS);
  const cells = rows.map(({ position }, at) =>
    cell(table, at, h("small", {}, short(position, 24))),
  );
  const widest = Math.max(
    0,
    ...cells.flatMap((it) => [...it.childNodes].map((part) => part.textContent?.length ?? 0)),
  );
  const element = h("div", { className: "cells" }, cells);
  element.style.setProperty("--width", `${Math.max(widest, 3) + 1.5}ch`);
  rove(element, 10);
  return [h("div", { className: "scroll" }, element), rows.length];
}

function legend({ outcomes }: Table): HTMLElement {
  const letters = (["P", "N", "D", "L", "R"] as const).filter((it) => outcomes.includes(it));
  const keys = letters.map((it) =>
    h("li", {}, h("span", { className: `cell ${it}` }, it), say(it)),
  );
  return h("ul", { className: "legend" }, keys);
}

export function tableView(store: Store): HTMLElement {
  const [panel, why] = [new Panel("table"), new Panel("cell")];
  const mark = (): void => {
    for (const it of panel.element.querySelectorAll<HTMLButtonElement>("button.cell")) {
      it.ariaPressed = String(it.value === store.state.cell);
    }
  };
  const render = (table: Table): Child => {
    const axes = table.axes.map(({ low, high }) => ({
      low: BigInt(low),
      length: Number(BigInt(high) - BigInt(low)) + 1,
    }));
    const { rows } = table.report;
    const [cells, shown] = axes.length === 2 ? grid(table, axes) : list(table);
    cells.onclick = ({ target }) => {
      const clicked = (target as Element).closest("button");
      if (clicked) store.set({ cell: clicked.value });
    };
    queueMicrotask(mark);
    const choose = (index: number): void => store.set({ cell: rows[index]?.position ?? "" });
    return [
      evidence(table.report),
      h("div", { className: axes.length === 2 ? "both" : "" }, cells, picture(table, axes, choose)),
      shown < rows.length && h("p", { className: "note" }, say("someShown", shown, rows.length)),
      legend(table),
    ];
  };
  const close = (): HTMLElement => button(say("close"), () => store.set({ cell: "" }));
  const explain = ({ report, ...reply }: Reply<"cell">): Child => [
    h(
      "div",
      { className: "row title" },
      h("h3", {}, say("why", short(store.state.cell, 80))),
      close(),
    ),
    h("h4", {}, say("options")),
    options(reply.options, reply.more),
    steps(report.explanation),
  ];
  whileOpen(
    store,
    ["table", panel],
    (state) => [settings(state), state.range],
    (state) => panel.show(() => request(state, "table", { range: state.range }), render),
  );
  whileOpen(
    store,
    ["table", why],
    (state) => [settings(state), state.cell],
    (state) => {
      mark();
      why.element.classList.toggle("sheet", state.cell !== "");
      if (state.cell)
        why.show(() => request(state, "cell", { position: state.cell }), explain, close);
      else why.clear(h("p", { className: "note" }, say("pickCell")));
    },
  );
  const controls = [
    textField(store, "range", say("range"), "0..99"),
    switchField(store, "outcomes", say("outcomes")),
  ];
  return h("div", {}, h("div", { className: "row" }, controls), panel.element, why.element);
}
