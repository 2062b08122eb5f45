// All that a link holds. Limits are not here, so a link cannot raise them.

export const BLANK = {
  /** A name from the catalogue, or nothing if `text` has the rules. */
  game: "",
  text: "",
  set: [] as [string, string][],
  play: "",
  first: "left",
  conjecture: false,
  tab: "table",
  range: "",
  outcomes: false,
  cell: "",
  position: "",
  winnerOnly: false,
  claim: "value",
  formula: "",
  layout: "{[n]}",
  say: "",
  language: "cpp",
  byTable: false,
  computerFirst: false,
  moves: [] as string[],
};

export type State = typeof BLANK;
export type Key<T> = { [K in keyof State]: State[K] extends T ? K : never }[keyof State];

/** A match cannot outlive a change to any of these. */
const MATCH: (keyof State)[] = [
  "game",
  "text",
  "set",
  "play",
  "first",
  "position",
  "computerFirst",
];

/** The state that some outside data spells. It throws unless each field has its type. */
export function checked(data: unknown): State {
  if (typeof data !== "object" || !data || Array.isArray(data)) throw new TypeError("no state");
  const isText = (it: unknown): boolean => typeof it === "string";
  const isPair = (it: unknown): boolean => Array.isArray(it) && it.length === 2 && it.every(isText);
  for (const [key, value] of Object.entries(data)) {
    const blank = BLANK[key as keyof State];
    const fits = Array.isArray(blank)
      ? Array.isArray(value) && value.every(key === "set" ? isPair : isText)
      : typeof value === typeof blank;
    if (!Object.hasOwn(BLANK, key) || !fits) throw new TypeError(`bad field ${key}`);
  }
  return { ...BLANK, ...data };
}

export class Store {
  private listeners: (() => void)[] = [];

  constructor(public state: State) {}

  set(change: Partial<State>): void {
    const moves = MATCH.some((key) => key in change) ? [] : this.state.moves;
    this.state = { ...this.state, moves, ...change };
    for (const listener of this.listeners) listener();
  }

  /** Calls `listener` now, and after each change to what `pick` gives. */
  watch(pick: (state: State) => unknown, listener: (state: State) => void): void {
    let last: string | undefined;
    const look = (): void => {
      const before = last;
      last = JSON.stringify([pick(this.state)]);
      if (last !== before) listener(this.state);
    };
    this.listeners.push(look);
    look();
  }
}
