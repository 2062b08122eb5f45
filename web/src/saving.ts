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

/** The state that the page opens with, if any. The tab's own copy may be ahead of the address. */
export async function restore(): Promise<Awaited<ReturnType<typeof link.read>> | undefined> {
  const own = quietly(() => {
    const { address, state } = JSON.parse(sessionStorage.getItem("grundy.state") ?? "");
    return address === location.href ? checked(state) : undefined;
  });
  return own ?? (location.hash ? link.read(location.hash) : undefined);
}

export async function updateAddress(state: State): Promise<string> {
  history.replaceState(null, "", await link.write(state));
  return location.href;
}

/** Leaves a state in the history, so that Back returns to it. */
export async function remember(state: State): Promise<void> {
  history.pushState(null, "", await updateAddress(state));
}

/** Keeps the address and the tab's copy up to date, from the first change on. */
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
      timer = setTimeout(() => updateAddress(store.state).then(copy), MILLISECONDS_PER_LINK);
    },
  );
}
