// The game's own files: those that the first tap needs, then the rest behind play.

import init, { missed, supply } from "donut-wasm";
import { showProgress } from "./cover.js";

const PROGRAM = "game.wasm";
/** In milliseconds. */
const LONGEST_WAIT = 30_000;

/** @param {string} name @param {(bytes: number) => void} [count] */
async function download(name, count) {
  const giveUp = new AbortController();
  const wait = () => setTimeout(() => giveUp.abort(), LONGEST_WAIT);
  let timer = wait();
  const response = await fetch(BUILD.files[name].url, { signal: giveUp.signal });
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`, { cause: response.status });
  const counted = new TransformStream({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = wait();
      count?.(chunk.length);
      out.enqueue(chunk);
    },
  });
  // A host need not know the type, without which it could not be compiled as it arrives.
  return new Response(response.body.pipeThrough(counted), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} name @param {(bytes: number) => void} [count] */
async function whole(name, count) {
  const bytes = new Uint8Array(await (await download(name, count)).arrayBuffer());
  // A hotspot's sign-in page answers 200 too.
  if (bytes.length !== BUILD.files[name].bytes) throw new Error(`${name} is not whole`);
  return bytes;
}

export async function loadFirst() {
  const total = BUILD.first.reduce((sum, name) => sum + BUILD.files[name].bytes, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => showProgress((done += bytes) / total);
  const pictures = BUILD.first.filter((name) => name !== PROGRAM);
  const [, ...contents] = await Promise.all([
    init({ module_or_path: download(PROGRAM, count) }),
    ...pictures.map((name) => whole(name, count)),
  ]);
  pictures.forEach((name, place) => supply(name, contents[place]));
}

/** Keeps trying until all are here. What the game is waiting for goes first. @param {() => void} [onGone] */
export async function loadRest(onGone) {
  const left = new Set(Object.keys(BUILD.files).filter((name) => !BUILD.first.includes(name)));
  const line = async () => {
    for (let wait = 500; left.size > 0; ) {
      const name = missed().find((name) => left.has(name)) ?? [...left][0];
      left.delete(name);
      try {
        supply(name, await whole(name));
        wait = 500;
      } catch (error) {
        if (error instanceof Error && error.cause === 404) onGone?.();
        await new Promise((resolve) => setTimeout(resolve, wait));
        wait = Math.min(2 * wait, LONGEST_WAIT);
        left.add(name);
      }
    }
  };
  await Promise.all([line(), line(), line()]);
}
