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
  const places = component.heaps.length
    ? stonesTaken(change, component.heaps)
    : lettersChanged(change);
  return places.map((path) => path.map(([row, column]) => at(row, column)));
}

type Change = Turn["changes"][number];
type Path = [row: number, column: number][];

/** A click is on the first stone that goes. Where it is unclear which that is, there is none. */
function stonesTaken({ to }: Change, heaps: number[]): Path[] {
  const parts = to.map((part) => (part.match(/\d+/g) ?? []).map(Number));
  return (parts.length ? parts : [[0]]).flatMap((sizes) =>
    heaps.flatMap((size, heap): Path[] => {
      const isAligned = heaps.length === 1 || sizes.length === heaps.length;
      const hasGone = sizes.join() === heaps.toSpliced(heap, 1).join();
      const rest = hasGone ? 0 : isAligned ? (sizes[heap] ?? 0) : size;
      return rest < size ? [[[heap + 1, rest + 1]]] : [];
    }),
  );
}

/** The letters that change; or the innermost of those that go from one end. */
function lettersChanged({ from, to }: Change): Path[] {
  const [before = [], after = []] = [from, to.join(" ")].map((it) => [...it.replaceAll('"', "")]);
  const [whole, rest] = [before.join(""), after.join("")];
  if (after.length < before.length) {
    const ends = [
      whole.startsWith(rest) && after.length + 1,
      whole.endsWith(rest) && before.length - after.length,
    ];
    return ends.flatMap((column): Path[] => (column ? [[[1, column]]] : []));
  }
  const changed = before.flatMap(
    (letter, index): Path => (letter === after[index] ? [] : [[1, index + 1]]),
  );
  if (after.length > before.length || !changed.length) return [];
  return changed.length === 2 ? [changed, changed.toReversed()] : [changed.slice(0, 1)];
}
