import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { PUBLIC_HOST, ROOT, onPhone, serve, until } from "./phone.js";

const built = (name) => fs.readFileSync(path.join(ROOT, "dist", name));
const isLate = (name) => name.includes("/files/") && !/game\.wasm|atlas|mascot|icon/.test(name);

onPhone("it plays after 3 MB, though no song or other donut ever arrives", async ({ t, open, host }) => {
  host.answer = async (name, response) => isLate(name) && response.writeHead(503).end();
  const tab = await open();
  await tab.press("play");
  await tab.clearTo(1);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const sizes = [...new Set(host.asked)].filter((name) => !isLate(name)).map((name) => brotliCompressSync(built(name), { params }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total < 3_000_000, `${total}`);
});

onPhone("a failed download gives a message and a retry", async ({ open, host }) => {
  host.answer = async (name, response) => name.endsWith(".wasm") && response.writeHead(503).end();
  const tab = await open();
  assert.match(await tab.message(), /could not be downloaded/);
  host.answer = async () => false;
  await tab.page.tap("#again");
  await tab.reach("menu");
});

onPhone("with no WebGL 2 the player is told", async ({ open, context }) => {
  await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await (await open()).message(), /needs WebGL 2/);
});

onPhone("it can be installed, takes an update only at the menu, and works offline", async ({ open, host }) => {
  const tab = await open();
  await until("it is kept", () => tab.page.evaluate(() => Boolean(navigator.serviceWorker?.controller)).catch(() => {}));
  const { installabilityErrors } = await tab.tools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  await tab.press("play");
  const [, version] = /<!-- (\w+) -->/.exec(built("web/index.html"));
  host.answer = async (name, response) => {
    const type = { "/web/index.html": "text/html", "/web/offline.js": "text/javascript" }[name];
    return type && response.writeHead(200, { "Content-Type": type }).end(String(built(name)).replace(version, "next").replace("<title>", "<title>Next "));
  };
  await tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await until("the update waits", () => tab.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)));
  await tab.throwWhen((room) => room > 14);
  assert.equal(await tab.page.title(), "Hit The Donut");
  await tab.press("pause", "menu");
  await until("it updates", async () => (await tab.page.title().catch(() => "")).startsWith("Next"));

  host.close();
  await tab.page.close();
  const offline = await open("/web/?play=challenge");
  await offline.throwWhen((room) => room > 14);
  assert.ok((await offline.save()).lessons.includes("throw"));
  assert.ok(await offline.page.evaluate(() => performance.getEntriesByType("resource").filter((file) => file.name.endsWith(".ogg") && file.responseStatus === 200).length > 40));
});

onPhone("a second tab takes the save over, and a killed tab loses nothing", async ({ open }) => {
  const first = await open();
  await first.press("gift", "collect");
  const second = await open();
  assert.equal((await second.reach("menu")).fruit, 10);
  assert.match(await first.message(), /another tab/);
  await second.press("settings", "music");
  await first.setHidden(true);
  await first.page.close();
  await until("it is saved", async () => !(await second.save()).preferences.music);
  const crashed = second.page.waitForEvent("crash");
  second.tools.send("Page.crash").catch(() => {});
  await crashed;
  const third = await open();
  assert.equal((await third.reach("menu")).fruit, 10);
  assert.equal((await third.save()).preferences.music, false);
});

for (const [fault, script] of Object.entries({
  blocked: () => ["localStorage", "indexedDB"].forEach((name) => Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })),
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
})) {
  onPhone(`with storage ${fault} it plays and says so`, async ({ open, context }) => {
    await context.addInitScript(script);
    const tab = await open();
    await tab.until("it says so", ({ toast }) => /cannot be saved/.test(toast));
    await tab.press("play");
    assert.ok((await tab.throwWhen((room) => room > 14)).points > 0);
  });
}

onPhone("remote config and levels apply, but not from a stranger's link", async ({ t, open, host }) => {
  const other = await serve(t);
  const song = (ending) => fs.readFileSync(path.join(ROOT, `assets/songs/menu.${ending}`));
  const files = {
    "/config.csv": `key,value,platform\ngift.fruit,77,web\nlevels.url,${other.url}/levels.csv\n`,
    "/levels.csv": "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n1,One,a.ogg,a.mid,3,80,120,160\n",
    "/a.ogg": song("ogg"),
    "/a.mid": song("mid"),
  };
  other.answer = async (name, response) => response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(files[name]);
  const query = `/web/?config=${other.url}/config.csv`;
  const stranger = await open(`${host.url.replace("127.0.0.1", PUBLIC_HOST)}${query}&smoke=1`);
  await stranger.press("gift", "collect");
  assert.deepEqual([(await stranger.see()).fruit, other.asked], [10, []]);
  await stranger.page.close();

  const tab = await open(query);
  await until("the levels are kept", () => tab.page.evaluate(() => /frames/.test(localStorage.getItem("hit-the-donut"))).catch(() => {}));
  await tab.press("gift", "collect");
  assert.equal((await tab.see()).fruit, 77);
  other.close();
  await tab.page.goto(`${host.url}${query}&play=endless`);
  await tab.clearTo(1);
  assert.equal((await tab.see()).run.taps.length, 3);
});

onPhone("PostHog hears nothing until the player accepts", async ({ t, open }) => {
  const posthog = await serve(t, 18427);
  let heard = "";
  posthog.answer = async (_, response, request) => {
    for await (const chunk of request) heard += chunk;
    return response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "content-type" }).end("{}");
  };
  const tab = await open();
  const leaveAndReturn = () => tab.setHidden(true).then(() => tab.setHidden(false));
  await tab.press("settings", "data-sharing");
  await leaveAndReturn();
  await tab.frames(20);
  assert.deepEqual(posthog.asked, []);
  await tab.press("accept");
  await tab.frames(10);
  await leaveAndReturn();
  await until("events arrive", () => heard.includes("first_launch"));
  assert.match(heard, /"platform":"web"/);
});
