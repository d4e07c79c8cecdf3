import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, onPhone, until } from "./phone.js";

/** CrazyGames' SDK, as its manual describes it. The test ends each ad. */
function fakeSdk() {
  const calls = (window.calls = []);
  let isReady = false;
  const guarded = (name, act) => (...given) => {
    if (!isReady) throw new Error("sdkNotInitialized");
    calls.push(name);
    return act?.(...given);
  };
  const data = (window.portalData = new Map());
  window.CrazyGames = {
    SDK: {
      environment: "local",
      init: async () => void (isReady = true),
      data: { getItem: (key) => data.get(key) ?? null, setItem: (key, value) => data.set(key, value) },
      ad: { hasAdblock: guarded("hasAdblock", async () => false), requestAd: guarded("requestAd", (kind, callbacks) => (window.ad = { kind, ...callbacks })) },
      game: {
        settings: { muteAudio: false },
        addSettingsChangeListener: (listener) => (window.changeSettings = listener),
        ...Object.fromEntries(["loadingStart", "loadingStop", "gameplayStart", "gameplayStop"].map((name) => [name, guarded(name)])),
      },
    },
  };
}

const SDK = "https://sdk.crazygames.com/**";

onPhone("on the portal it lands in play, reports play, and continues only for a whole ad", async ({ open, context }) => {
  await context.route(SDK, (route) => route.fulfill({ contentType: "text/javascript", body: `(${fakeSdk})()` }));
  const tab = await open("/crazygames/");
  await tab.clash();
  assert.deepEqual(await tab.page.evaluate(() => window.calls.filter((name) => name !== "hasAdblock")), ["loadingStart", "loadingStop", "gameplayStart", "gameplayStop"]);
  const watch = async (ending) => {
    await tab.press("continue-ad");
    assert.equal(await until("an ad is asked for", () => tab.page.evaluate(() => window.ad?.kind)), "rewarded");
    await tab.page.evaluate((ending) => (window.ad.adStarted(), window.ad[ending]({ code: "other" }), delete window.ad), ending);
  };
  await watch("adFinished");
  assert.equal((await tab.until("the run goes on", ({ screen, controls }) => screen === "play" || controls["resume:0"])).run.number, 1);
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.press("menu", "play");
  await tab.clash();
  await watch("adError");
  await tab.reach("consent");
  const [onPortal, onDevice] = await tab.page.evaluate(() => [window.portalData.get("hit-the-donut"), localStorage.getItem("hit-the-donut")]);
  assert.deepEqual([onPortal, onDevice].map((item) => Object.keys(JSON.parse(item))), [["save.json", "save.backup.json"], ["device/state.json"]]);
});

for (const [name, address] of [["with the portal's SDK blocked", "/crazygames/"], ["with no portal", "/web/?play=endless"]]) {
  onPhone(`${name} it plays, and offers no ad`, async ({ open, context }) => {
    await context.route(SDK, (route) => route.abort());
    const tab = await open(address);
    await tab.clash();
    assert.equal((await tab.until("the run ends", ({ screen }) => screen !== "play")).screen, "consent");
  });
}

onPhone("the playable ad waits to be seen, asks for nothing, and leads to the store after a boss", async ({ open, context, host }) => {
  assert.ok(fs.statSync(path.join(ROOT, "dist/playable.html")).size < 5_000_000);
  await context.addInitScript(() => {
    window.listeners = {};
    window.opened = [];
    window.mraid = {
      getState: () => "default",
      isViewable: () => false,
      addEventListener: (name, listener) => (window.listeners[name] = listener),
      open: (url) => window.opened.push(url),
    };
  });
  const requests = [];
  context.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  const tab = await open("/playable.html");
  await sleep(3000);
  assert.equal((await tab.see()).screen, undefined);
  await tab.page.evaluate(() => window.listeners.viewableChange(true));
  assert.equal((await tab.reach("play")).controls["install:0"], undefined);
  await tab.clearTo(2);
  while ((await tab.throwWhen((room) => room > 12)).running);
  await tab.reach("install");
  assert.deepEqual(await tab.page.evaluate(() => [window.opened, localStorage.length]), [[], 0]);
  await tab.press("install");
  assert.deepEqual(await tab.page.evaluate(() => window.opened), ["https://play.google.com/store/apps/details?id=com.hitthedonut.game"]);
  assert.deepEqual(requests, [`${host.url}/playable.html`]);
});

onPhone("what was played while the portal was out of reach is merged in when it is back", async ({ open, context }) => {
  await context.route(SDK, (route) => route.abort());
  const tab = await open("/crazygames/");
  await tab.press("pause", "menu", "gift", "collect");
  await context.route(SDK, (route) => route.fulfill({ contentType: "text/javascript", body: `(${fakeSdk})()` }));
  await tab.page.reload();
  assert.equal((await tab.reach("play")).fruit, 10);
  assert.match(await tab.page.evaluate(() => JSON.parse(window.portalData.get("hit-the-donut"))["save.json"]), /"fruit": 10/);
});
