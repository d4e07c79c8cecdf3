// Writes dist/web, or with the argument `crazygames`, dist/crazygames.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { FIRST, ROOT, bundle, gameFiles, page, webp } from "./parts.js";

const portal = process.argv[2];
const folder = path.join(ROOT, "dist", portal ? "crazygames" : "web");
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(path.join(folder, "files"), { recursive: true });

/** @param {string | Buffer} content */
const hash = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/** Names it by its content, so that no cache can mix two versions. @param {string} name @param {string | Buffer} content */
function publish(name, content) {
  const url = `files/${hash(content)}-${path.basename(name)}`;
  fs.writeFileSync(path.join(folder, url), content);
  return { url, bytes: Buffer.byteLength(content) };
}

const files = Object.fromEntries([...gameFiles()].map(([name, read]) => [name, publish(name, read())]));
const script = bundle(portal ? "src/crazygames.js" : "src/site.js", { BUILD: { files, first: FIRST } });
const icons = [192, 512].map((side) => publish("icon.webp", webp("icon/ios_1024.png", "-resize", `${side}`, `${side}`)).url);
let head = `<link rel="icon" href="${icons[0]}">`;
if (!portal) {
  const manifest = {
    name: "Hit The Donut",
    short_name: "Donut",
    start_url: ".",
    display: "fullscreen",
    background_color: "#22c8e8",
    theme_color: "#22c8e8",
    icons: icons.map((src, place) => ({ src, type: "image/webp", sizes: ["192x192", "512x512"][place] })),
  };
  fs.writeFileSync(path.join(folder, "manifest.json"), JSON.stringify(manifest));
  const touchIcon = publish("icon.png", fs.readFileSync(path.join(ROOT, "assets/baked/icon/ios_1024.png"))).url;
  head += `\n<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="${touchIcon}">`;
}
const html = page(head, `<script>${script}</script>`);
const version = hash(html);
fs.writeFileSync(path.join(folder, "index.html"), `${html}<!-- ${version} -->\n`);
if (!portal) {
  const kept = [...Object.values(files).map((file) => file.url), ...icons];
  fs.writeFileSync(path.join(folder, "offline.js"), bundle("worker/offline.js", { OFFLINE: { version, files: kept } }));
}
console.log(path.relative(ROOT, folder));
