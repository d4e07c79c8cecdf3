// The game on CrazyGames: translates the shim protocol to and from its SDK, version 3.

import { loadRest } from "./downloads.js";
import { start } from "./start.js";

const SCRIPT = "https://sdk.crazygames.com/crazygames-sdk-v3.js";
/** In milliseconds. Off its own sites the SDK takes seven seconds to say that it is disabled. */
const PATIENCE = 10_000;
/** The portal wants its players to land in play. */
const args = ["--play", "endless"];
/** @type {import("./game.js").Player | void} */
let player;
let isLoading = true;

/** Gives nothing if a blocker has stopped it, or this is not the portal. */
async function connect() {
  const loaded = new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src: SCRIPT, onload, onerror })));
  const ready = loaded.then(() => window.CrazyGames?.SDK.init()).then(() => window.CrazyGames?.SDK);
  const late = new Promise((_, reject) => setTimeout(reject, PATIENCE));
  const sdk = await Promise.race([ready, late.then(() => undefined)]).catch(() => undefined);
  return sdk?.environment === "disabled" ? undefined : sdk;
}

/** @param {CrazyGamesSdk} sdk */
function stopLoading(sdk) {
  if (isLoading) sdk.game.loadingStop();
  isLoading = false;
}

/** @param {CrazyGamesSdk} sdk @param {Message} command */
function translate(sdk, { type, format, ticket, on }) {
  /** @param {Message} event */
  const send = (event) => player && player.send(event);
  switch (type) {
    case "keep_awake":
      stopLoading(sdk);
      if (on) sdk.game.gameplayStart();
      else sdk.game.gameplayStop();
      return false;
    case "ads_start":
      sdk.ad.hasAdblock().catch(() => true).then(async (isBlocked) => {
        await started;
        send(isBlocked ? { type: "ads_failed", reason: "adblock" } : { type: "ads_ready" });
      });
      return true;
    case "ad_load":
      // The SDK finds a video only when asked to show one.
      send(format === "banner" ? { type: "ad_load_failed", format, reason: "no banners here" } : { type: "ad_loaded", format });
      return true;
    case "ad_show":
      // Finding a video can take longer than the game waits, and the portal covers it meanwhile.
      send({ type: "ad_opened", ticket });
      sdk.ad.requestAd(format === "rewarded" ? "rewarded" : "midgame", {
        adStarted() {},
        adError: (error) => send({ type: "ad_show_failed", ticket, reason: String(error.code) }),
        adFinished() {
          if (format === "rewarded") send({ type: "ad_rewarded", ticket });
          send({ type: "ad_closed", ticket });
        },
      });
      return true;
    default:
      return false;
  }
}

const connecting = connect();
const started = start(
  connecting.then((sdk) => {
    sdk?.game.loadingStart();
    if (!sdk) return { args };
    return { args, shelf: sdk.data, intercept: (/** @type {Message} */ command) => translate(sdk, command) };
  }),
).then(async (playing) => {
  player = playing;
  if (!playing) return;
  const sdk = await connecting;
  /** @param {{ muteAudio: boolean }} settings */
  const follow = (settings) => (playing.output.gain.value = settings.muteAudio ? 0 : 1);
  if (sdk) {
    stopLoading(sdk);
    follow(sdk.game.settings);
    sdk.game.addSettingsChangeListener(follow);
  }
  loadRest();
});
