// Chromium as a phone, a host for the build, and fingers.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json" };
/** A name that is not loopback's, for the same server. */
export const PUBLIC_HOST = "game.test";

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    `--host-resolver-rules=MAP ${PUBLIC_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ],
});
after(() => browser.close());

/** Serves `dist`. `host.answer` may take a request first. */
export async function serve(t, port = 0) {
  const host = { asked: [], answer: async () => false };
  const server = http.createServer(async (request, response) => {
    const name = new URL(request.url, "http://any").pathname.replace(/\/$/, "/index.html");
    host.asked.push(name);
    if (await host.answer(name, response, request)) return;
    const file = path.join(ROOT, "dist", name);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" }).end(fs.readFileSync(file));
  });
  await new Promise((listening) => server.listen(port, "127.0.0.1", listening));
  host.close = () => (server.close(), server.closeAllConnections());
  t.after(host.close);
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}` });
}

export async function until(what, isSo, seconds = 40) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(40)) {
    const value = await isSo();
    if (value) return value;
  }
  assert.fail(`${what}, but it never did`);
}

export class Tab {
  errors = [];

  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.tools = await context.newCDPSession(tab.page);
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (message) => /panicked/.test(message.text()) && tab.errors.push(message.text()));
    await tab.page.goto(url, { waitUntil: "commit" });
    return tab;
  }

  /** Nothing while the page is loading. */
  async see() {
    assert.deepEqual(this.errors, []);
    const look = () => performance.getEntriesByName("playable").length && { ...JSON.parse(window.donut.describe()), origin: performance.timeOrigin };
    return (await this.page.evaluate(look).catch(() => {})) || { controls: {} };
  }

  async until(what, isSo, seconds) {
    let seen;
    await until(what, async () => isSo((seen = await this.see())), seconds).catch((error) => {
      throw new Error(`${error.message}: ${JSON.stringify({ ...seen, run: { ...seen?.run, room: undefined } })}`);
    });
    return seen;
  }

  reach(screen) {
    return this.until(`${screen} comes up`, (seen) => seen.screen === screen);
  }

  /** Fingers that land together. `at` is in milliseconds since 1970. */
  async touch(places, at = Date.now()) {
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await this.tools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp: at / 1000 });
    await this.tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Waits for each control to be ready and still. */
  async press(...names) {
    for (const name of names) {
      const id = name.includes(":") ? name : `${name}:0`;
      let before = {};
      const isStill = (seen) => {
        const [now, then] = [seen.controls[id], before.controls?.[id]];
        const isNewFrame = seen.at !== before.at;
        before = seen;
        return isNewFrame && now && String(now) === String(then) && now[1] > 0 && now[1] < this.page.viewportSize().height;
      };
      const { controls } = await this.until(`${name} can be pressed`, isStill);
      await this.touch([controls[id]]);
      await this.frames(3);
    }
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Throws at a moment when the room round the candy will be as wanted. */
  async throwWhen(isWanted) {
    const moment = ({ run }) => run.room.findIndex((_, step) => step > 15 && step < 95 && run.time + 10_000 * step > run.began + 200_000 && run.room.slice(step - 2, step + 3).every((room) => room !== null && isWanted(room)));
    const seen = await this.until("the moment comes", (seen) => seen.run?.running && moment(seen) >= 0);
    const at = seen.origin + seen.at / 1000 + 10 * moment(seen);
    await sleep(at - Date.now());
    const { width, height } = this.page.viewportSize();
    await this.touch([[0.4 * width, 0.7 * height]], at);
    await sleep(150);
    await this.frames(3);
    return { planned: seen.run.time + 10_000 * moment(seen), ...(await this.see()).run };
  }

  async clearTo(stage) {
    while ((await this.throwWhen((room) => room > 14)).stage < stage);
  }

  async clash() {
    while ((await this.see()).run?.running !== false) {
      const { run } = await this.until("play is on", (seen) => seen.run?.running);
      const isBare = run.room.every((room) => room > 170);
      await this.throwWhen((room) => isBare || room < 7);
    }
  }

  /** Headless pages are never hidden, so this says that it is. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  async save() {
    return JSON.parse(await this.page.evaluate(() => JSON.parse(localStorage.getItem("hit-the-donut"))["save.json"]));
  }

  message() {
    return until("a message shows", async () => (await this.page.isVisible("#message")) && this.page.textContent("#message"));
  }
}

/** A test with a new phone and host. `open` takes a path on the host, or a whole address. */
export function onPhone(name, run, options = {}) {
  test(name, { timeout: 400_000 }, async (t) => {
    const host = await serve(t);
    const context = await browser.newContext({ viewport: { width: 270, height: 540 }, hasTouch: true, isMobile: true, locale: "en", ...options });
    t.after(() => context.close());
    await run({ t, host, context, open: (address = "/web/") => Tab.open(context, new URL(address, host.url).href) });
  });
}
