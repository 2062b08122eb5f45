// The editor of rules.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeBrackets,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fault, Reply } from "./protocol";
import type { Store } from "./state";
import { say } from "./words";

/** These are keywords only at the start of a line, and may be names elsewhere. */
const OPENERS = "game param def start play move wins loses draw ends given left right".split(" ");
const KEYWORDS = "for in if then else let and or not true false gains again with end".split(" ");
const NAME = /[\p{XID_Start}_]\p{XID_Continue}*/u;

const language = StreamLanguage.define({
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/#.*/)) return "comment";
    if (stream.match(/\d\w*/)) return "number";
    if (stream.match(/"([^"\\]|\\.)*"?|'([^'\\]|\\.)*'?/)) return "string";
    const opens = /^\s*((left|right)\s+)?$/.test(stream.string.slice(0, stream.pos));
    if (!stream.match(NAME)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (KEYWORDS.includes(word) || (opens && OPENERS.includes(word))) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.number, tags.string], class: "literal" },
  { tag: tags.function(tags.variableName), class: "call" },
]);

/** Marks a change that comes from the state, and so must not go back to it. */
const fromState = Annotation.define<boolean>();

export class Editor {
  private readonly view: EditorView;
  private builtIns: Completion[] = [];

  constructor(store: Store) {
    this.view = new EditorView({
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        closeBrackets(),
        indentUnit.of("    "),
        language,
        syntaxHighlighting(colours),
        autocompletion({ override: [(context) => this.complete(context)], selectOnOpen: false }),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": say("rules") }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = docChanged && !transactions.some((it) => it.annotation(fromState));
          if (isTyped) store.set({ text: state.doc.toString() });
        }),
      ],
    });
    store.watch(
      (state) => state.text,
      ({ text }) => {
        const { doc } = this.view.state;
        if (text === doc.toString()) return;
        const changes = { from: 0, to: doc.length, insert: text };
        this.view.dispatch({ changes, annotations: fromState.of(true) });
      },
    );
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  offer(functions: Reply<"lists">["functions"]): void {
    const completion = (it: (typeof functions)[number]): Completion => ({
      label: it.name,
      detail: `(${it.arguments})`,
      type: "function",
    });
    this.builtIns = functions.map(completion);
  }

  /** Underlines the place of a fault, if it is in the text; or else nothing. */
  mark(fault?: Fault): void {
    const { state } = this.view;
    const [, row, column] = /^(?:rules|file):(\d+)(?::(\d+))?$/.exec(fault?.place ?? "") ?? [];
    const diagnostics = [];
    if (fault && row) {
      const line = state.doc.line(Math.min(Number(row), state.doc.lines));
      // The library counts characters, and the editor UTF-16 units.
      const before = [...line.text].slice(0, Number(column ?? 1) - 1).join("");
      const from = line.from + before.length;
      const to = column ? Math.max(state.wordAt(from)?.to ?? 0, from + 1) : line.to;
      const { message } = fault;
      diagnostics.push({ from, to: Math.min(to, line.to), severity: "error" as const, message });
    }
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  private complete(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/[\p{L}_][\p{L}\d_]*/u);
    if ((!typed && !context.explicit) || context.matchBefore(/#.*/)) return null;
    const code = context.state.doc.toString().replaceAll(/#.*/g, "");
    const keywords = [...OPENERS, ...KEYWORDS];
    const known = new Set([typed?.text, ...keywords, ...this.builtIns.map((it) => it.label)]);
    const own = [...new Set(code.match(new RegExp(NAME, "gu")))].filter((it) => !known.has(it));
    const options = [
      ...keywords.map((label) => ({ label, type: "keyword" })),
      ...own.map((label) => ({ label, type: "variable" })),
      ...this.builtIns,
    ];
    return { from: typed?.from ?? context.pos, options };
  }
}
