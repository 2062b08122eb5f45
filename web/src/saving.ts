// What outlasts a reload: the state, in the address; and the reader's own preferences.

import * as link from "./link";
import { checked, type State, type Store } from "./state";

/** Browsers limit how often the address may change. */
const MILLISECONDS_PER_LINK = 300;

/** Storage throws where it is full or turned off, and the page can do without it. */
function quietly<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** One of some `choices`, of which the first is the default. */
export function preference<T extends string>(name: string, choices: readonly [T, ...T[]]): T {
  const kept = quietly(() => localStorage.getItem(`grundy.${name}`));
  return choices.find((it) => it === kept) ?? choices[0];
}

export function prefer(name: string, choice: string): void {
  quietly(() => localStorage.setItem(`grundy.${name}`, choice));
}

/** The state of this entry of the history. A link from outside has none. */
function entry(): State | undefined {
  return quietly(() => checked(history.state));
}

/** The state that the page opens with, if any. The tab's own copy may be ahead of the address. */
export async function restore(): Promise<Awaited<ReturnType<typeof link.read>> | undefined> {
  const own = quietly(() => {
    const { address, state } = JSON.parse(sessionStorage.getItem("grundy.state") ?? "");
    return address === location.href ? checked(state) : undefined;
  });
  return own ?? entry() ?? (location.hash ? link.read(location.hash) : undefined);
}

/** The link to the present state, which also becomes the address. */
export async function updateAddress(store: Store): Promise<string> {
  const [{ state }, from] = [store, location.href];
  const address = new URL(await link.write(state), from).href;
  // While the link was written, the reader may have gone on, or back.
  if (state === store.state && from === location.href) history.replaceState(state, "", address);
  return address;
}

/** Goes to another state, from which Back returns at once: it waits for no link to be written. */
export function navigate(store: Store, to: State): void {
  history.replaceState(store.state, "");
  history.pushState(to, "");
  store.set(to);
}

/** Keeps the address and the tab's copy up to date from the first change on, and follows Back. */
export function keep(store: Store): void {
  const opening = store.state;
  let timer: number | undefined;
  const copy = (): void => {
    const json = JSON.stringify({ address: location.href, state: store.state });
    quietly(() => sessionStorage.setItem("grundy.state", json));
  };
  store.watch(
    (state) => state,
    (state) => {
      if (state === opening) return;
      copy();
      clearTimeout(timer);
      timer = setTimeout(() => updateAddress(store).then(copy), MILLISECONDS_PER_LINK);
    },
  );
  addEventListener("popstate", () => {
    clearTimeout(timer);
    const state = entry();
    if (state) store.set(state);
    else location.reload();
  });
}
