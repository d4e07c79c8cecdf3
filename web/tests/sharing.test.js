import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT, onPhone, until } from "./phone.js";

/** The code that the desktop's golden test pins. */
const [CODE] = /DONUT1\.[\w-]+\./.exec(fs.readFileSync(path.join(ROOT, "crates/content/tests/golden.rs"), "utf8"));

const shareSheet = () => {
  navigator.canShare = () => true;
  navigator.share = async ({ text, files = [] }) => {
    const card = files[0] && (await createImageBitmap(files[0]));
    window.shared = { text, card: card && [card.width, card.height, files[0].size > 100_000] };
  };
};
const shared = (tab) => until("it is shared", () => tab.page.evaluate(() => window.shared));

onPhone("a desktop's ghost is raced from a link, and the result is shared as a card and a link", async ({ open, context, host }) => {
  await context.addInitScript(shareSheet);
  const tab = await open(`/web/?ghost=${CODE}&play=time_attack`);
  const { run } = await tab.reach("play");
  assert.ok(run.mode === "time_attack" && run.ghost > 0);
  const { points } = await tab.throwWhen((room) => room > 14);
  await tab.until("time is up", ({ screen }) => screen === "consent", 90);
  await tab.press("decline", "share");
  const { text, card } = await shared(tab);
  assert.deepEqual(card, [1200, 630, true]);
  const link = text.split("\n")[1];
  assert.ok(link.startsWith(`${host.url}/web/?ghost=`), text);
  assert.equal((await (await open(link)).reach("play")).run.ghost, points);
  await (await open(link.replace(".&", "x.&"))).reach("time-attack");
});

onPhone("progress moves from the app as a code, and a bad one changes nothing", async ({ open, context, host }) => {
  await context.addInitScript(shareSheet);
  await context.grantPermissions(["clipboard-read", "clipboard-write"], { origin: host.url });
  const stored = fs.readFileSync(path.join(ROOT, "tests/fixtures/stored-v1/save.json"));
  const code = `DONUTSAVE1.${deflateSync(stored).toString("base64url")}.`;
  const tab = await open();
  await tab.press("settings", "transfer");
  const paste = async (text) => {
    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await tab.press("paste-progress");
    await tab.frames(10);
  };
  const before = await tab.save();
  await paste(code.slice(0, -20));
  assert.deepEqual(await tab.save(), before);
  await paste(code);
  await tab.until("the fruit arrives", ({ fruit }) => fruit === JSON.parse(stored).fruit);
  assert.deepEqual((await tab.save()).records, JSON.parse(stored).records);
  await tab.press("send-progress");
  assert.match((await shared(tab)).text, /^DONUTSAVE1\.[\w-]+\.$/);
});
