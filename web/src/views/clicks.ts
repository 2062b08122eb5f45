// Components as cells, and the clicks on them that make a move.

import type { Component, Turn } from "../protocol";

/** A cell is named by its component, from 0, and by its row and column, from 1. */
export function cellName(component: number, row: number, column: number): string {
  return `${component}:${row}:${column}`;
}

const STRIP = /^"?([^\d\s"[\](),{}|]{2,60})"?$/;
export const STONE = "●";

/** The cells of a component, row by row: those of its board, its stones, or its letters. */
export function cellsOf({ board, heaps, text }: Component): string[][] {
  const [heading, ...rows] = board?.split("\n") ?? [];
  if (heading?.startsWith("   1")) return rows.map((row) => row.slice(3).split(" "));
  if (heaps.length) return heaps.map((size) => Array<string>(size).fill(STONE));
  const letters = STRIP.exec(text)?.[1];
  return letters ? [[...letters]] : [];
}

/** The ways to make a move by clicking, each as its cells in order. */
export function pathsOf(turn: Turn, components: Component[]): string[][] {
  const [change] = turn.changes;
  const component = components[change?.index ?? -1];
  if (!change || !component) return [];
  const at = (row: number, column: number): string => cellName(change.index, row, column);
  const number = (label: string): number => Number(turn.with[label]);
  if (component.board && turn.with.row) {
    const [row, column] = [number("row"), number("column")];
    if (turn.with.direction) {
      const domino = [
        at(row, column),
        turn.with.direction === "down" ? at(row + 1, column) : at(row, column + 1),
      ];
      return [domino, domino.toReversed()];
    }
    const stops = ["", "to_", "arrow_"].filter((it) => turn.with[`${it}row`]);
    return [stops.map((it) => at(number(`${it}row`), number(`${it}column`)))];
  }
  if (component.heaps.length) {
    // A click is on the first stone that goes.
    const left = change.to.map((part) => (part.match(/\d+/g) ?? []).map(Number));
    return (left.length ? left : [[]]).flatMap((sizes) =>
      component.heaps.flatMap((size, heap) => {
        const rest = sizes[heap] ?? 0;
        return rest < size ? [[at(heap + 1, rest + 1)]] : [];
      }),
    );
  }
  const [before = [], after = []] = [change.from, change.to.join(" ")].map((text) => [
    ...(/^"?(.*?)"?$/.exec(text)?.[1] ?? ""),
  ]);
  const changed = before.flatMap((letter, index) =>
    letter === after[index] ? [] : [at(1, index + 1)],
  );
  return changed.length === 2 && before.length === after.length
    ? [changed, changed.toReversed()]
    : [changed.slice(0, 1)];
}
