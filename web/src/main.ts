// The page.

import { button, h, labelled, rove, select } from "./dom";
import { Editor } from "./editor";
import { Gallery, OPENING } from "./gallery";
import { gameSide } from "./game";
import { request, SECONDS } from "./panel";
import { keep, prefer, preference, restore, updateAddress } from "./saving";
import { Solver } from "./solver";
import { Store } from "./state";
import { formulaView } from "./views/formula";
import { copyButton } from "./views/parts";
import { playView } from "./views/play";
import { programView } from "./views/program";
import { solveView } from "./views/solve";
import { tableView } from "./views/table";
import { language, say } from "./words";

const VIEWS = {
  table: tableView,
  formula: formulaView,
  solve: solveView,
  play: playView,
  program: programView,
};
const THEMES = ["auto", "light", "dark"] as const;

function results(store: Store): HTMLElement {
  const names = Object.keys(VIEWS) as (keyof typeof VIEWS)[];
  const tabs = names.map((tab) =>
    Object.assign(
      button(say(`${tab}Tab`), () => store.set({ tab })),
      { role: "tab", name: tab },
    ),
  );
  const views = names.map((name) =>
    Object.assign(VIEWS[name](store), { role: "tabpanel", ariaLabel: say(`${name}Tab`) }),
  );
  const bar = h("div", { role: "tablist", className: "tabs" }, tabs);
  store.watch(
    (state) => state.tab,
    ({ tab }) => {
      for (const [at, name] of names.entries()) {
        tabs[at]?.setAttribute("aria-selected", String(name === tab));
        views[at]?.toggleAttribute("hidden", name !== tab);
      }
      rove(bar, 1);
    },
  );
  return h("section", { className: "results" }, bar, views);
}

function header(store: Store, gallery: Gallery): HTMLElement {
  const setTheme = (theme: string): void => {
    prefer("theme", theme);
    document.documentElement.dataset.theme = theme;
  };
  const setLanguage = async (choice: string): Promise<void> => {
    prefer("language", choice);
    await updateAddress(store);
    location.reload();
  };
  setTheme(preference("theme", THEMES));
  const choices = [
    [
      say("timeLimit"),
      select(
        SECONDS.map((it) => [it, say("seconds", it)]),
        preference("seconds", SECONDS),
        (it) => prefer("seconds", it),
      ),
    ],
    [
      say("theme"),
      select(
        THEMES.map((it) => [it, say(it)]),
        preference("theme", THEMES),
        setTheme,
      ),
    ],
    [
      "Language 语言",
      select(
        [
          ["en", "English"],
          ["zh", "中文"],
        ],
        language(),
        setLanguage,
      ),
    ],
  ] as const;
  return h(
    "header",
    {},
    h("h1", {}, "grundy ", h("span", {}, say("playground"))),
    button(say("gallery"), () => gallery.element.showModal(), "primary"),
    copyButton(say("copyLink"), () => updateAddress(store)),
    h(
      "div",
      { className: "preferences" },
      choices.map(([name, control]) => labelled(name, control, "quiet")),
    ),
  );
}

const restored = await restore();
const opening = typeof restored === "object" ? restored : OPENING;
const store = new Store({
  ...opening,
  tab: Object.hasOwn(VIEWS, opening.tab) ? opening.tab : "table",
});
const [editor, gallery] = [new Editor(store), new Gallery(store)];
const warning =
  typeof restored === "string" &&
  h("p", { className: "error banner", role: "alert" }, say(restored));

document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
document.title = `grundy ${say("playground")}`;
document.body.append(
  header(store, gallery),
  warning || "",
  h("main", {}, gameSide(store, editor), results(store)),
  gallery.element,
);
keep(store);
if (warning) gallery.element.onclose = () => warning.remove();

const lists = await new Solver().ask(request(OPENING, "lists", {}));
if (lists && !("error" in lists)) {
  editor.offer(lists.functions);
  gallery.offer(lists.games);
}
