// Making elements. Every string becomes a text node, so no text can become markup.

export type Child = Node | string | false | null | undefined | Child[];
type Properties<T> = Partial<Omit<T, "style" | "innerHTML" | "outerHTML">>;

export function nodes(children: Child): (Node | string)[] {
  return Array.isArray(children) ? children.flatMap(nodes) : children ? [children] : [];
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Properties<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...nodes(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

export function button(text: Child, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", onclick, className }, text);
}

export function labelled(text: string, control: HTMLElement, className = ""): HTMLElement {
  return h("label", { className: `field ${className}` }, h("span", {}, text), control);
}

export function select(
  options: [value: string, text: string][],
  value: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const all = options.map(([own, text]) => h("option", { value: own }, text));
  const element = h("select", { onchange: () => choose(element.value) }, all);
  element.value = value;
  return element;
}

export function textInput(value: string, type: (value: string) => void): HTMLInputElement {
  const settings = {
    value,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  } as const;
  const element = h("input", { ...settings, oninput: () => type(element.value) });
  return element;
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Moves the focus among the buttons of a `group` by the arrow keys, so that it is one tab stop. */
export function rove(group: HTMLElement, columns: number): void {
  const all = [...group.querySelectorAll("button")];
  const first = all.find((it) => it.matches("[aria-selected=true], .open")) ?? all[0];
  for (const it of all) it.tabIndex = it === first ? 0 : -1;
  group.onkeydown = (event) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const at = all.indexOf(event.target as HTMLButtonElement);
    const next = all[at + steps[event.key as keyof typeof steps]];
    if (at < 0 || !next) return;
    event.preventDefault();
    for (const it of all) it.tabIndex = it === next ? 0 : -1;
    next.focus();
  };
}
