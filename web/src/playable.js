// The playable ad: everything is in the page, and MRAID says when it is seen and how to leave.

import init, { supply } from "donut-wasm";
import { showMessage, words } from "./cover.js";
import { Player } from "./game.js";

/** Each letter is a digit, from `(`, and five make four bytes. `build/playable.js` writes it. @param {string} text */
function fromBase85(text) {
  const bytes = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let group = 0; group < text.length / 5; group++) {
    let value = 0;
    for (let place = 5 * group; place < 5 * group + 5; place++) {
      const code = text.charCodeAt(place);
      value = 85 * value + (code === 33 ? 60 : code) - 40;
    }
    bytes.setUint32(4 * group, value);
  }
  return bytes.buffer;
}

async function unpack() {
  const packed = document.getElementById("files");
  const gzip = new Blob([fromBase85(packed?.textContent ?? "").slice(0, Number(packed?.dataset.bytes))]);
  const all = new Uint8Array(await new Response(gzip.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = 0;
  for (const [name, { bytes }] of Object.entries(BUILD.files)) {
    const content = all.subarray(end, (end += bytes));
    if (name === "game.wasm") await init({ module_or_path: content });
    else supply(name, content);
  }
}

/** @param {Mraid} mraid */
async function untilSeen(mraid) {
  if (mraid.getState() === "loading") await new Promise((ready) => mraid.addEventListener("ready", ready));
  if (!mraid.isViewable()) await new Promise((seen) => mraid.addEventListener("viewableChange", (isSeen) => isSeen && seen(true)));
}

/** @param {Message} command */
function intercept(command) {
  if (command.type !== "open_link") return false;
  const store = /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? BUILD.stores.ios : BUILD.stores.android;
  if (window.mraid) window.mraid.open(store);
  else open(store, "_blank", "noopener");
  return true;
}

/** A container that has not put MRAID in the page says that it will answer for this file. */
async function findMraid() {
  if (!window.mraid && "MRAID_ENV" in window) {
    await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: "mraid.js", onload, onerror: onload })));
  }
  return window.mraid;
}

async function play() {
  const mraid = await findMraid();
  await Promise.all([unpack(), mraid && untilSeen(mraid)]);
  const storage = { files: new Map(), write() {}, rename() {}, remove() {} };
  const player = new Player({ storage, args: ["--playable"], intercept });
  mraid?.addEventListener("viewableChange", (isSeen) => player.setInView(isSeen));
}

play().catch(() => showMessage(words.crash));
