// What every kind of web build is made from.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";

export const ROOT = path.resolve(import.meta.dirname, "../..");
/** Where `./dev` leaves wasm-bindgen's output. */
const WASM = path.join(ROOT, "dist/wasm");
/** The mascot's donut is on the menu, and stands in for any that is late. */
export const FIRST = ["game.wasm", "art/atlas.webp", "art/donuts/mascot.webp"];

/** @param {string} file under `assets/baked` @param {string[]} options */
export function webp(file, ...options) {
  // `-exact` keeps the colour that is bled into clear pixels, without which edges go dark.
  const fixed = ["-quiet", "-exact", "-sharp_yuv", "-q", "88", "-alpha_filter", "best"];
  return execFileSync("cwebp", [...fixed, ...options, path.join(ROOT, "assets/baked", file), "-o", "-"], { maxBuffer: 1 << 26 });
}

/** Every file that the game loads, in the order that play wants them. @returns {Map<string, () => Buffer>} */
export function gameFiles() {
  /** @param {string} folder @param {string} ending */
  const inFolder = (folder, ending) =>
    fs.readdirSync(path.join(ROOT, "assets", folder)).filter((file) => file.endsWith(ending)).sort().map((file) => `${folder}/${file}`);
  /** @param {string} folder */
  const pictures = (folder) => inFolder(`baked/${folder}`, ".png").map((file) => file.replace("baked", "art").replace(".png", ".webp"));
  const songs = inFolder("songs", ".ogg");
  const names = [...FIRST, songs[0], "songs/menu.ogg", ...inFolder("sounds", ".ogg"), ...pictures("donuts"), ...songs.slice(1, 5), ...pictures("faces"), ...songs];
  /** @param {string} name */
  const read = (name) => {
    if (name.startsWith("art/")) return webp(name.slice(4).replace(".webp", ".png"));
    return fs.readFileSync(name === "game.wasm" ? path.join(WASM, "game_bg.wasm") : path.join(ROOT, "assets", name));
  };
  return new Map(names.map((name) => [name, () => read(name)]));
}

/** @param {string} entry under `web/` @param {Record<string, unknown>} constants */
export function bundle(entry, constants) {
  const { outputFiles } = esbuild.buildSync({
    entryPoints: [path.join(ROOT, "web", entry)],
    alias: { "donut-wasm": path.join(WASM, "game.js") },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    target: ["safari15", "chrome96", "firefox114"],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** The script and the logo are in the page, so that the progress bar waits for nothing. @param {string} head @param {string} body */
export function page(head, body) {
  const atlas = JSON.parse(fs.readFileSync(path.join(ROOT, "assets/baked/atlas.json"), "utf8"));
  const cut = webp("atlas.png", "-crop", ...atlas.sprites["ui/logo"].px.map(String), "-resize", "420", "0", "-q", "70");
  const logo = `data:image/webp;base64,${cut.toString("base64")}`;
  /** @type {Record<string, string>} */
  const parts = { head, body, logo };
  return fs.readFileSync(path.join(ROOT, "web/src/page.html"), "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
}
