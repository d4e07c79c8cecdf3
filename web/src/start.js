// From an empty page to a game that takes a tap.

import { showMessage, words } from "./cover.js";
import { loadFirst } from "./downloads.js";
import { Player } from "./game.js";
import { openStorage } from "./storage.js";

/**
 * Gives nothing if the player has been told why the game cannot start.
 * @param {Promise<Omit<ConstructorParameters<typeof Player>[0], "storage"> & { shelf?: Shelf }> | object} preparing
 */
export async function start(preparing = {}) {
  if (!window.WebGL2RenderingContext || !window.WebAssembly) return showMessage(words.graphics);
  try {
    await loadFirst();
  } catch (error) {
    console.warn(error);
    return showMessage(words.download);
  }
  const setup = /** @type {{ shelf?: Shelf }} */ (await preparing);
  /** @type {Player | undefined} */
  let player = undefined;
  const storage = await openStorage(() => player?.stop(words.elsewhere, words.here), setup.shelf);
  try {
    player = new Player({ ...setup, storage });
  } catch (error) {
    reportError(error);
    return showMessage(words.crash);
  }
  await player.playable;
  return player;
}
