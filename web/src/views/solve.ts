// Who wins a position or a sum, and how.

import { switchField, textField } from "../controls";
import { type Child, h } from "../dom";
import { Panel, request, settings } from "../panel";
import type { Answer, Reply, Turn } from "../protocol";
import type { Store } from "../state";
import { say } from "../words";
import { code, evidence, facts, move, steps, whileOpen } from "./parts";

const MOST_OF_A_LINE = 100;

function verdict({ winner, first }: Answer): string {
  if (winner === "draw") return say("isDraw");
  const player = say(winner === "first" ? "firstPlayer" : "secondPlayer");
  const isLeft = (winner === "first") === (first === "left");
  return say("wins", first ? `${say(isLeft ? "left" : "right")} (${player})` : player);
}

function line(turns: Turn[]): Child {
  let isFirst = true;
  const item = (turn: Turn): HTMLElement => {
    const player = say(isFirst ? "firstPlayer" : "secondPlayer");
    if (!turn.again) isFirst = !isFirst;
    return h("li", {}, h("strong", {}, player), ": ", move(turn));
  };
  return [
    h("ol", {}, turns.slice(0, MOST_OF_A_LINE).map(item)),
    turns.length > MOST_OF_A_LINE && "…",
  ];
}

function render({ report, moves, thermograph }: Reply<"solve">): Child {
  const shown = (text: string | null | undefined): Child => text && code(text);
  const src = `data:image/svg+xml,${encodeURIComponent(thermograph ?? "")}`;
  return [
    h("p", { className: "verdict" }, verdict(report)),
    evidence(report),
    facts([
      [say("outcome"), shown(report.outcome)],
      [say("value"), shown(report.value)],
      [say("score"), shown(report.score)],
      [
        say("totals"),
        shown(report.first_total && `${report.first_total} : ${report.second_total}`),
      ],
      [say("stops"), shown(report.left_stop && `${report.left_stop}, ${report.right_stop}`)],
      [say("mean"), shown(report.mean)],
      [say("temperature"), shown(report.temperature)],
      [say("weight"), shown(report.atomic_weight)],
      [
        say("bestMoves"),
        moves.length > 0 &&
          h(
            "ul",
            {},
            moves.map((it) => h("li", {}, move(it))),
          ),
      ],
      [say("line"), !!report.line?.length && line(report.line)],
    ]),
    thermograph && h("img", { className: "thermograph", src, alt: say("thermograph") }),
    report.explanation && [h("h3", {}, say("argument")), steps(report.explanation)],
  ];
}

export function solveView(store: Store): HTMLElement {
  const panel = new Panel("solve");
  whileOpen(
    store,
    ["solve", panel],
    (state) => [settings(state), state.position, state.winnerOnly],
    (state) => {
      const asked = { position: state.position, winner_only: state.winnerOnly };
      panel.show(() => request(state, "solve", asked), render);
    },
  );
  const controls = [
    textField(store, "position", say("position")),
    switchField(store, "winnerOnly", say("winnerOnly")),
  ];
  return h(
    "div",
    {},
    h("div", { className: "row" }, controls),
    h("p", { className: "note" }, say("positionHint")),
    panel.element,
  );
}
