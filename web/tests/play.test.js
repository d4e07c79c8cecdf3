import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, onPhone, until } from "./phone.js";

onPhone("a first launch clears a level, clashes and retries, and a reload keeps the score", async ({ open }) => {
  const tab = await open();
  await tab.press("play");
  await tab.clearTo(1);
  await tab.clash();
  const { points } = (await tab.see()).run;
  await tab.press("decline", "retry");
  const { run } = await tab.reach("play");
  assert.deepEqual([run.number, run.stage, run.points], [2, 0, 0]);
  await tab.page.reload();
  await tab.reach("menu");
  assert.ok(points > 5);
  assert.equal((await tab.save()).records.endless[0].score, points);
  assert.deepEqual(await tab.page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())]), [1, 0, ""]);
});

onPhone("a tap is judged at its timestamp, though the page was stalled", async ({ open }) => {
  const tab = await open("/web/?play=endless");
  const seen = await tab.until("play is on", ({ run }) => run?.running && run.time > 500_000);
  const stall = tab.page.evaluate(() => {
    for (const end = performance.now() + 700; performance.now() < end; );
  });
  await sleep(200);
  const at = Date.now();
  await tab.touch([[100, 380]], at);
  await stall;
  const { run } = await tab.until("it throws", ({ run }) => run.taps.length === 1);
  const error = (run.taps[0] - seen.run.time) / 1000 - (at - seen.origin - seen.at / 1000);
  assert.ok(Math.abs(error) < 30, `${error} ms`);
});

onPhone("four fingers in the corners of a tablet throw four candies at one moment", async ({ open }) => {
  const tab = await open();
  await tab.press("modes", "party", "players:4", "play");
  await tab.until("the lanes open", ({ run }) => run?.running && run.time > run.began + 200_000);
  await tab.touch([[20, 20], [460, 20], [20, 340], [460, 340]]);
  const { run } = await tab.until("all four throw", ({ run }) => run.taps.length === 4);
  assert.ok(run.taps[3] - run.taps[0] < 5_000, `${run.taps}`);
}, { viewport: { width: 480, height: 360 } });

onPhone("a run goes on through a rotation, a hidden tab and a lost context", async ({ open }) => {
  const tab = await open("/web/?play=endless");
  await tab.throwWhen((room) => room > 14);
  await tab.page.setViewportSize({ width: 540, height: 270 });
  const turned = await tab.until("the layout is wide", (seen) => seen.wide);
  assert.ok(turned.controls["pause:0"][0] < 60);
  assert.equal((await tab.throwWhen((room) => room > 14)).taps.length, 2);

  await tab.setHidden(true);
  await tab.reach("pause");
  assert.ok((await tab.save()).lessons.includes("throw"));
  await tab.setHidden(false);
  await tab.press("resume");
  await tab.until("play is on", ({ run }) => run.running);

  await tab.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await tab.reach("pause");
  await tab.press("resume");
  // A blank screen packs into a few hundred bytes.
  await until("the picture is back", async () => (await tab.page.screenshot()).length > 30_000);
  assert.equal((await tab.throwWhen((room) => room > 14)).taps.length, 3);
});

onPhone("sound starts at the first touch, keeps to the song clock and has no gap in a stall", async ({ t, open, context }) => {
  await context.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to, ...rest) {
      if (to instanceof AudioDestinationNode) window.speakers = this;
      return connect.call(this, to, ...rest);
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when, into) {
      if (this.loop) window.songBegan = when - into;
      start.call(this, when, into);
    };
  });
  const tab = await open();
  await tab.reach("menu");
  assert.equal(await tab.page.evaluate(() => window.speakers.context.state), "suspended");
  await tab.press("play");
  await tab.until("the song is on", ({ run }) => run?.time > 3_000_000);
  const { error, gap, loudest } = await tab.page.evaluate(async () => {
    const { context } = window.speakers;
    const { at, run } = JSON.parse(window.donut.describe());
    const stamp = context.getOutputTimestamp();
    const heard = stamp.contextTime + (at / 1000 - stamp.performanceTime) / 1000 - window.songBegan;
    const listener = `registerProcessor("ear", class extends AudioWorkletProcessor {
      gap = 0; quiet = 0; loudest = 0;
      constructor() { super(); this.port.onmessage = () => this.port.postMessage({ gap: this.gap, loudest: this.loudest }); }
      process([[samples = new Float32Array(128)]]) {
        for (const sample of samples) {
          this.quiet = sample === 0 ? this.quiet + 1 : 0;
          this.gap = Math.max(this.gap, this.quiet);
          this.loudest = Math.max(this.loudest, sample);
        }
        return true;
      }
    })`;
    await context.audioWorklet.addModule(URL.createObjectURL(new Blob([listener], { type: "text/javascript" })));
    const ear = new AudioWorkletNode(context, "ear", { numberOfOutputs: 0 });
    window.speakers.connect(ear);
    for (const end = performance.now() + 2000; performance.now() < end; );
    const report = new Promise((done) => (ear.port.onmessage = done));
    ear.port.postMessage(0);
    return { error: 1000 * heard - run.time / 1000, ...(await report).data };
  });
  t.diagnostic(`song less donut: ${error.toFixed(1)} ms; longest silence: ${gap} samples`);
  assert.ok(Math.abs(error) < 40 && gap <= 512 && loudest > 0.05, `${[error, gap, loudest]}`);
});

onPhone("the golden replays give their scores in wasm", async ({ open }) => {
  const tab = await open();
  await tab.reach("menu");
  const folder = path.join(ROOT, "crates/donutctl/tests/replays");
  const files = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  assert.equal(files.length, 7);
  for (const file of files) {
    assert.equal(await tab.page.evaluate((file) => window.donut.replay(new TextEncoder().encode(file)), file), JSON.parse(file).score);
  }
});

for (const [scenario, result] of [[1, "passed"], [2, "passed"], [3, "passed"], [4, "passed"], [5, "passed"], [6, "skipped"], [7, "passed"], ["8&seconds=10", "passed"], ["1&inject=panic", "failed"]]) {
  onPhone(`?smoke=${scenario} ends as ${result}, and leaves the save alone`, async ({ open }) => {
    const tab = await open(`/web/?smoke=${scenario}`);
    const report = await until("it reports", () => tab.page.evaluate(() => window.donut?.smoke), 380);
    assert.equal(JSON.parse(report).result, result, report);
    assert.equal(await tab.page.evaluate(() => localStorage.getItem("hit-the-donut")), null);
  }, { viewport: { width: 200, height: 400 } });
}
