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
    location.reload();
  });
  registration.waiting?.postMessage("take over");
}

/** A new version has replaced this one's files. Once, in case it is the host that is broken. @param {import("./game.js").Player} player */
async function startOver(player) {
  if (history.state?.hasStartedOver) return;
  await player.until(() => player.isAtMenu());
  history.replaceState({ hasStartedOver: true }, "");
  location.reload();
}

start({ address: location.href }).then(async (player) => {
  if (!player) return;
  // A reload, or an icon on the home screen, should not start the linked run again.
  const address = new URL(location.href);
  for (const name of ["play", "ghost"]) address.searchParams.delete(name);
  history.replaceState(history.state, "", address);
  await loadRest(() => startOver(player));
  // Only HTTPS and this machine have service workers, and a private window may refuse one.
  if (navigator.serviceWorker) await stayCurrent(player).catch(console.warn);
});
