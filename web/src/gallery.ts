// Games to start from: the gallery, by kind, and the catalogue, by name.

import { button, fill, h, textInput } from "./dom";
import examples from "./gallery.json";
import type { Reply } from "./protocol";
import { navigate } from "./saving";
import { BLANK, type State, type Store } from "./state";
import { language, say } from "./words";

const files = import.meta.glob<string>("../../games/*.{game,txt}", {
  query: "?raw",
  import: "default",
  eager: true,
});

type Example = (typeof examples)[number];
type Catalogue = Reply<"lists">["games"];

function stateOf({ file, state }: Example): State {
  return { ...BLANK, ...state, text: files[`../../games/${file}.game`] ?? "" } as State;
}

export const OPENING: State = stateOf(examples[0] as Example);

/** Ranges for the games whose usual one is too large, or that have none. */
const RANGES: Record<string, string> = {
  staircase: "[0..3]*1..3",
  welter: "[0..7,8..15]",
  moore: "[0..2]*3",
  cram: "1..4,1..5",
  chomp: "rectangle(1..6,1..6)",
  "node-kayles": "1..7",
  domineering: "1..4,1..4",
  toads: '"TF_"*1..4',
  stalk: '"BR"*1..4',
  clobber: "xox/oxo",
  amazons: "x../.#./..o",
  value: "3/4",
};

/** A catalogue's example. One that reads a file gets it in the editor. */
function stateOfEntry({ name: entry, example }: Catalogue[number]): State {
  const [name = "", ...position] = example.split(" ");
  const [, before, path] = /^(.*:)(games\/.*)$/.exec(name) ?? [];
  const [game, text] = [path ? `${before}file` : name, files[`../../${path}`] ?? ""];
  return {
    ...BLANK,
    game,
    text,
    range: RANGES[entry] ?? "",
    position: position.join(" "),
    tab: "solve",
  };
}

export class Gallery {
  readonly element = h("dialog", { ariaLabel: say("gallery") });
  private readonly entries = h("div", { className: "cards" });
  private readonly search = textInput("", () => this.list());
  private catalogue: Catalogue = [];

  constructor(private readonly store: Store) {
    const card = (it: Example): HTMLElement => {
      const [title = "", sentence = ""] = it[language()];
      const choose = (): State => ({ ...stateOf(it), tab: store.state.tab });
      return Object.assign(this.card(title, sentence, choose), { name: it.id });
    };
    const kinds = (["heaps", "lists", "boards", "sides", "scores"] as const).map((kind) => [
      h("h3", {}, say(kind)),
      h("div", { className: "cards" }, examples.filter((it) => it.kind === kind).map(card)),
    ]);
    Object.assign(this.search, {
      type: "search",
      placeholder: say("search"),
      ariaLabel: say("search"),
    });
    const close = button(say("close"), () => this.element.close());
    const own = (): State => ({
      ...BLANK,
      text: "game heap(n):\n    move heap(n - 1)\n",
      position: "10",
    });
    fill(
      this.element,
      h("div", { className: "row title" }, h("h2", {}, say("gallery")), close),
      h("div", { className: "cards" }, this.card(say("ownGame"), say("ownGameHint"), own)),
      kinds,
      h("div", { className: "row title" }, h("h3", {}, say("catalogue")), this.search),
      this.entries,
    );
  }

  offer(catalogue: Catalogue): void {
    this.catalogue = catalogue;
    this.list();
  }

  private list(): void {
    const title = (it: Catalogue[number]): string => [it.name, ...it.aliases.slice(0, 1)].join(" ");
    const wanted = this.search.value.trim().toLowerCase();
    const found = this.catalogue.filter((it) =>
      [it.name, ...it.aliases].join(" ").includes(wanted),
    );
    fill(
      this.entries,
      found.map((it) => this.card(title(it), it.rules, () => stateOfEntry(it))),
    );
  }

  private card(title: string, sentence: string, state: () => State): HTMLButtonElement {
    const choose = (): void => {
      navigate(this.store, state());
      this.element.close();
    };
    return button([h("strong", {}, title), h("span", {}, sentence)], choose, "card");
  }
}
