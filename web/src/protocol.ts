// What the page asks of `grundy-web`, and what comes back. Large numbers are decimal strings.

export type Evidence = "theorem" | "proved" | "computed" | "conjectured";
export type Player = "first" | "second";
export type Winner = Player | "draw";
export type Side = "left" | "right";

export interface Justified {
  evidence: Evidence;
  method: string;
}

export interface Turn {
  text: string;
  with: Record<string, string>;
  changes: { index: number; from: string; to: string[] }[];
  gain?: string;
  again?: boolean;
}

export interface Option {
  position: string;
  value: string;
}

export interface Entry {
  name: string;
  usage: string;
  aliases: string[];
  component: string;
  rules: string;
  theory: string;
}

export interface Answer extends Justified {
  play: string;
  winner: Winner;
  value: string | null;
  moves: Turn[];
  explanation?: string[];
  first?: Side;
  outcome?: string | null;
  left_stop?: string | null;
  right_stop?: string | null;
  mean?: string | null;
  temperature?: string | null;
  atomic_weight?: string | null;
  score?: string | null;
  first_total?: string | null;
  second_total?: string | null;
  line?: Turn[] | null;
}

export interface Component {
  text: string;
  game: string | null;
  heaps: number[];
  board: string | null;
}

/** For each kind of question: what it takes, and its reply. */
export interface Questions {
  lists: [
    object,
    { games: (Entry & { example: string })[]; functions: { name: string; arguments: string }[] },
  ];
  about: [object, { parameters: string[]; sides: boolean; points: boolean; entry: Entry | null }];
  table: [
    { range: string },
    {
      report: Justified & {
        rows: { position: string; value: string | null; infinite?: string[] }[];
      };
      measure: "value" | "outcome" | "score";
      axes: { low: string; high: string }[];
      /** A letter for each row: P, N, D, L or R. */
      outcomes: string;
    },
  ];
  cell: [{ position: string }, { report: Answer; options: Option[]; more: boolean }];
  solve: [
    { position: string; winner_only: boolean },
    { report: Answer; moves: Turn[]; thermograph: string | null },
  ];
  pattern: [
    object,
    {
      report: Justified & { sentence: string; formula: string | null; remarks: string[] };
      certificate: string | null;
    },
  ];
  check: [
    { of: string; formula: string },
    {
      report: Justified & {
        checked: string;
        obstacle: string | null;
        given?: string[];
        counterexample: {
          position: string;
          expected: string;
          got: string;
          options: Option[];
        } | null;
      };
    },
  ];
  emit: [
    { layout: string; say: string[]; language: string; table: boolean },
    { report: Justified & { code: string } },
  ];
  play: [
    { position: string; moves: string[]; advise: boolean },
    {
      play: string;
      /** Whether the rules can end it before the last move. */
      endings: boolean;
      components: Component[];
      hidden: number;
      mover: Player;
      side: Side | null;
      winner: Winner | null;
      totals: [string, string] | null;
      moves: (Turn & { key: string })[];
      more: boolean;
      history: (Turn & { mover: Player })[];
      advice:
        | (Turn & { key: string; winner: Winner; evidence: Evidence; lead: string | null })
        | null;
    },
  ];
}

export type Kind = keyof Questions;
export type Reply<K extends Kind> = Questions[K][1];

export interface Fault {
  text: string;
  message: string;
  place: string | null;
  over_budget: boolean;
}

export type Outcome<K extends Kind> = (Reply<K> | { error: Fault }) & { notes: string[] };

export interface Progress {
  unit: string;
  done: number;
  total?: number;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string };
export type FromWorker =
  | { progress: Progress }
  | { reply: unknown; bytes: number }
  | { crash: string }
  | { panic: string };
