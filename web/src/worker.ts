// Runs the library, one request at a time.

import load, { ask } from "../wasm/grundy_web.js";
import type { FromWorker, ToWorker } from "./protocol";

const MILLISECONDS_PER_REPORT = 100;
let memory: Promise<WebAssembly.Memory>;
let reportedAt = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, {
  reportPanic(text: string): void {
    send({ panic: text });
  },
  reportProgress(unit: string, done: number, total?: number): void {
    if (performance.now() > reportedAt + MILLISECONDS_PER_REPORT) {
      reportedAt = performance.now();
      send({ progress: { unit, done, total } });
    }
  },
});

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  if ("module" in data) {
    memory = load({ module_or_path: data.module }).then((exports) => exports.memory);
    return;
  }
  try {
    const held = await memory;
    send({ reply: JSON.parse(ask(data.request)), bytes: held.buffer.byteLength });
  } catch (cause) {
    // A module that finds no more memory or stack traps, and cannot be used again.
    send({ crash: String(cause) });
  }
};
