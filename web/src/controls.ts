// Controls that show and change a field of the state.

import { h, labelled, select, textInput } from "./dom";
import type { Key, Store } from "./state";

function follow(
  store: Store,
  key: Key<string>,
  control: HTMLInputElement | HTMLSelectElement,
): void {
  control.name = key;
  store.watch(
    (state) => state[key],
    (state) => {
      if (control.value !== state[key]) control.value = state[key];
    },
  );
}

export function textField(
  store: Store,
  key: Key<string>,
  label: string,
  placeholder = "",
): HTMLElement {
  const input = textInput("", (value) => store.set({ [key]: value }));
  input.placeholder = placeholder;
  follow(store, key, input);
  return labelled(label, input, "wide");
}

export function choiceField(
  store: Store,
  key: Key<string>,
  label: string,
  options: [string, string][],
): HTMLElement {
  const control = select(options, "", (value) => store.set({ [key]: value }));
  follow(store, key, control);
  return labelled(label, control);
}

export function switchField(store: Store, key: Key<boolean>, label: string): HTMLElement {
  const box = h("input", {
    type: "checkbox",
    name: key,
    onchange: () => store.set({ [key]: box.checked }),
  });
  store.watch(
    (state) => state[key],
    (state) => {
      box.checked = state[key];
    },
  );
  return h("label", { className: "switch" }, box, label);
}
