// Writes dist/playable.html.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { FIRST, ROOT, bundle, gameFiles, page } from "./parts.js";

/** What ad networks allow. */
const LIMIT = 5_000_000;
/** For the levels of `src/tools/playable.rs`. The mascot's donut stands in for the flavours. */
const WANTED = /^(songs\/0[125]_|sounds\/(?!fanfare|gift|buy|new_best|game_over))|king_mint/;

/** A quarter longer than the bytes, where Base64 is a third. It has no `<`. @param {Buffer} bytes */
function base85(bytes) {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  const text = Buffer.alloc((padded.length / 4) * 5);
  for (let group = 0; group < padded.length / 4; group++) {
    let value = padded.readUInt32BE(4 * group);
    for (let place = 4; place >= 0; place--, value = Math.floor(value / 85)) text[5 * group + place] = 40 + (value % 85);
  }
  return text.toString("latin1").replaceAll("<", "!");
}

const id = /^id = "(.*)"/m.exec(fs.readFileSync(path.join(ROOT, "Cargo.toml"), "utf8"))?.[1];
const android = `https://play.google.com/store/apps/details?id=${id}`;
const ios = process.env.DONUT_APP_STORE_URL || "https://apps.apple.com/search?term=Hit%20The%20Donut";
const contents = [...gameFiles()].filter(([name]) => FIRST.includes(name) || WANTED.test(name)).map(([name, read]) => ({ name, bytes: read() }));
const files = Object.fromEntries(contents.map(({ name, bytes }) => [name, { bytes: bytes.length }]));
const packed = gzipSync(Buffer.concat(contents.map(({ bytes }) => bytes)), { level: 9, memLevel: 9 });
const script = bundle("src/playable.js", { BUILD: { files, stores: { android, ios } } });
const body = `<script id="files" type="text/plain" data-bytes="${packed.length}">${base85(packed)}</script>\n<script>${script}</script>`;
const html = page('<link rel="icon" href="data:,">', body);
if (Buffer.byteLength(html) >= LIMIT) throw new Error(`the playable ad is ${Buffer.byteLength(html)} bytes, over the limit of 5 MB`);
fs.writeFileSync(path.join(ROOT, "dist/playable.html"), html);
console.log(`dist/playable.html, ${Buffer.byteLength(html)} bytes`);
