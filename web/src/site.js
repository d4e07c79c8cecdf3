// The game on a site of its own: it works offline, and updates itself between runs.

import { loadRest } from "./downloads.js";
import { start } from "./start.js";

/** @param {import("./game.js").Player} player */
async function stayCurrent(player) {
  const registration = await navigator.serviceWorker.register("offline.js");
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  await player.until(() => Boolean(registration.waiting && registration.active) && player.isAtMenu());
  navigator.serviceWorker.addEventListener("controllerchange", async () => {
    await player.until(() => player.isAtMenu());
    // Without the query, which could start a run.
    location.replace(location.pathname);
  });
  registration.waiting?.postMessage("take over");
}

start().then(async (player) => {
  if (!player) return;
  await loadRest();
  // Only HTTPS and this machine have service workers, and a private window may refuse one.
  if (navigator.serviceWorker) await stayCurrent(player).catch(console.warn);
});
