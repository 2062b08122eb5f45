// A link's fragment: the version, a point, and the state as JSON, in gzip and URL-safe base 64.
// The checksum of gzip tells a link that was cut or changed.

import { BLANK, checked, type State } from "./state";

const VERSION = "1";
const MOST_BYTES = 1 << 20;

function through(bytes: BlobPart, stream: GenericTransformStream): ReadableStream<Uint8Array> {
  return new Blob([bytes]).stream().pipeThrough(stream);
}

export async function write(state: State): Promise<string> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(BLANK[key as keyof State]);
  const json = JSON.stringify(Object.fromEntries(Object.entries(state).filter(differs)));
  const packed = await new Response(through(json, new CompressionStream("gzip"))).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (it) => String.fromCharCode(it)).join(""));
  return `#${VERSION}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The state of a fragment, or why it has none. */
export async function read(fragment: string): Promise<State | "damagedLink" | "newerLink"> {
  const [, version, text] = /^#(\d+)\.([\w-]+)$/.exec(fragment) ?? [];
  if (!text) return "damagedLink";
  if (version !== VERSION) return "newerLink";
  try {
    const plain = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out) {
        size += chunk.length;
        if (size > MOST_BYTES) throw new RangeError("too long");
        out.enqueue(chunk);
      },
    });
    const bytes = Uint8Array.from(plain, (it) => it.charCodeAt(0));
    const json = through(bytes, new DecompressionStream("gzip")).pipeThrough(limit);
    return checked(await new Response(json).json());
  } catch {
    return "damagedLink";
  }
}
