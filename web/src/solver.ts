// Workers. A running question can be stopped only by ending its worker, so each view has its own.

import address from "../wasm/grundy_web_bg.wasm?url";
import type { FromWorker, Kind, Outcome, Progress, ToWorker } from "./protocol";
import { say } from "./words";

/** A module's memory never shrinks, so a worker that has grown beyond this is let go. */
const MOST_IDLE_BYTES = 128 << 20;
/** How long after its time limit a worker is ended, should the library not stop by itself. */
const GRACE_SECONDS = 5;

// Streaming would need the host to know the file's media type.
const compiled: Promise<WebAssembly.Module> = fetch(address)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

function failure(text: string): Outcome<never> {
  return { error: { text, message: text, place: null, over_budget: true }, notes: [] };
}

export class Solver {
  private worker?: Worker;
  private finish?: (outcome?: Outcome<never>) => void;

  /** The outcome of a request, or nothing if a later one takes its place. */
  ask<K extends Kind>(
    request: { question: { kind: K }; seconds: number },
    onProgress?: (progress: Progress) => void,
  ): Promise<Outcome<K> | undefined> {
    this.cancel();
    return new Promise((resolve) => {
      let watchdog: number | undefined;
      const finish = (outcome?: Outcome<K>): void => {
        clearTimeout(watchdog);
        this.finish = undefined;
        resolve(outcome);
      };
      this.finish = finish;
      const begin = (module: WebAssembly.Module): void => {
        if (this.finish !== finish) return;
        const worker = this.worker ?? this.start(module);
        const seconds = request.seconds + GRACE_SECONDS;
        watchdog = setTimeout(() => this.stop(say("outOfTime")), 1000 * seconds);
        worker.onerror = () => this.stop(say("noModule"));
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if ("progress" in data) return onProgress?.(data.progress);
          if ("panic" in data) return this.stop(say("panicked", data.panic));
          if ("crash" in data) return this.stop(`${say("crashed")} (${data.crash})`);
          if (data.bytes > MOST_IDLE_BYTES) this.dismiss();
          finish(data.reply as Outcome<K>);
        };
        worker.postMessage({ request: JSON.stringify(request) } satisfies ToWorker);
      };
      compiled.then(begin, () => this.stop(say("noModule")));
    });
  }

  /** Ends the running question, if there is one, with an error. */
  stop(why: string): void {
    this.end(failure(why));
  }

  /** Ends the running question, if there is one, with no outcome. */
  cancel(): void {
    this.end(undefined);
  }

  private end(outcome: Outcome<never> | undefined): void {
    if (!this.finish) return;
    this.dismiss();
    this.finish(outcome);
  }

  private start(module: WebAssembly.Module): Worker {
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker.postMessage({ module } satisfies ToWorker);
    return this.worker;
  }

  private dismiss(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
  }
}
