// A table as a picture that can be clicked: a map where two numbers vary, and else a scatter.

import { h } from "../dom";
import type { Reply } from "../protocol";
import { say } from "../words";
import { short } from "./parts";

type Table = Reply<"table">;
type Axis = { low: bigint; length: number };

/** Where a row is drawn, as shares of the picture's width and height. */
type Place = (index: number) => [number, number];

/** A row's entry as a number, if it is an integer or a fraction. */
function numberOf({ report }: Table, index: number): number {
  const [, top, bottom = "1"] = /^(-?\d+)(?:\/(\d+))?$/.exec(report.rows[index]?.value ?? "") ?? [];
  return Number(top) / Number(bottom);
}

export function picture(table: Table, axes: Axis[], choose: (index: number) => void): HTMLElement {
  const { rows } = table.report;
  const [isMap, numbers] = [axes.length === 2, rows.map((_, index) => numberOf(table, index))];
  // Values that are no numbers are placed by who wins.
  const isNumeric = numbers.filter(Number.isFinite).length > 0.8 * rows.length;
  const letters = [..."RPDNL"].filter((it) => table.outcomes.includes(it));
  const levels = isNumeric ? numbers : [...table.outcomes].map((it) => letters.indexOf(it));
  const finite = levels.filter(Number.isFinite);
  const low = finite.reduce((a, b) => Math.min(a, b), 0);
  const high = finite.reduce((a, b) => Math.max(a, b), low);
  const share = (index: number): number => ((levels[index] ?? 0) - low) / (high - low || 1);
  const [down = 1, across = 1] = axes.map((it) => it.length);
  const place: Place = isMap
    ? (index) => [((index % across) + 0.5) / across, (Math.floor(index / across) + 0.5) / down]
    : (index) => [0.01 + (0.98 * (index + 0.5)) / rows.length, 0.94 - 0.88 * share(index)];

  const canvas = h("canvas", {
    role: "img",
    ariaLabel: say("picture"),
    className: isMap ? "map" : "scatter",
  });
  const paint = (): void => {
    const [width, height] = [
      canvas.clientWidth * devicePixelRatio,
      canvas.clientHeight * devicePixelRatio,
    ];
    const [pen, style] = [
      Object.assign(canvas, { width, height }).getContext("2d"),
      getComputedStyle(canvas),
    ];
    if (!pen) return;
    const colours = new Map(letters.map((it) => [it, style.getPropertyValue(`--${it}`)]));
    const dot = devicePixelRatio * Math.min(7, Math.max(1.2, 80 / Math.sqrt(rows.length)));
    const [wide, tall] = isMap ? [width / across, height / down] : [dot, dot];
    for (let index = 0; index < rows.length; index++) {
      const [[x, y], letter] = [place(index), table.outcomes[index] ?? ""];
      const size = Math.abs(levels[index] ?? 0) / Math.max(high, -low, 1);
      const isShaded = isMap && isNumeric && size > 0;
      pen.globalAlpha = isShaded ? 0.2 + 0.8 * size : isMap && letter === "N" ? 0.25 : 1;
      pen.fillStyle = colours.get(letter) ?? "grey";
      const [left, top] = [Math.round(x * width - wide / 2), Math.round(y * height - tall / 2)];
      pen.fillRect(
        left,
        top,
        Math.round(x * width + wide / 2) - left || 1,
        Math.round(y * height + tall / 2) - top || 1,
      );
    }
  };
  new ResizeObserver(paint).observe(canvas);

  const nearest = ({ offsetX, offsetY }: MouseEvent): number => {
    let [best, least] = [0, Infinity];
    for (let index = 0; index < rows.length; index++) {
      const [x, y] = place(index);
      const distance = Math.hypot(
        x * canvas.clientWidth - offsetX,
        y * canvas.clientHeight - offsetY,
      );
      if (distance < least) [best, least] = [index, distance];
    }
    return best;
  };
  canvas.onclick = (event) => choose(nearest(event));

  const ends = ({ low, length }: Axis): string[] => [`${low}`, `${low + BigInt(length - 1)}`];
  const [side, foot] = isMap
    ? axes.map(ends)
    : [
        isNumeric ? [`${high}`, `${low}`] : letters.toReversed(),
        [rows[0], rows.at(-1)].map((it) => it?.position ?? ""),
      ];
  const labels = (className: string, all: string[] = []): HTMLElement =>
    h(
      "div",
      { className, ariaHidden: "true" },
      all.map((it) => h("span", {}, short(it, 20))),
    );
  return h("figure", { className: "picture" }, labels("side", side), canvas, labels("foot", foot));
}
