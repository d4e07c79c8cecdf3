// Touches, the mouse and keys, each with its age, and none of the browser's own gestures.

/** The game tells the mouse from a finger by this id. */
const MOUSE = 2 ** 32 - 1;
const PHASES = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel" };

/** In microseconds. @param {Event} event */
const age = (event) => Math.round((performance.now() - event.timeStamp) * 1000);

/** Beyond 2, a phone spends fill rate on pixels that the art does not have. */
export const density = () => Math.min(devicePixelRatio, 2);

/**
 * @param {(event: Message) => void} send
 * @param {(pixels: number) => void} scroll
 */
export function listenForInput(send, scroll) {
  /** @param {Event} event */
  const isOnGame = (event) => event.target instanceof HTMLCanvasElement;
  const down = new Set();
  for (const [name, phase] of Object.entries(PHASES)) {
    addEventListener(name, (any) => {
      const event = /** @type {PointerEvent} */ (any);
      if (phase === "down" && isOnGame(event) && event.button === 0) down.add(event.pointerId);
      if (!down.has(event.pointerId)) return;
      if (phase === "up" || phase === "cancel") down.delete(event.pointerId);
      const id = event.pointerType === "mouse" ? MOUSE : event.pointerId >>> 0;
      send({ type: "touch", id, phase, x: event.clientX * density(), y: event.clientY * density(), age: age(event) });
    });
  }
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLButtonElement) return;
    if (/^(Space|Tab|Arrow|Page|Home|End)/.test(event.code)) event.preventDefault();
    if (!event.repeat || /^(Arrow|Page)/.test(event.code)) send({ type: "key", code: event.code, age: age(event) });
  });
  addEventListener("wheel", (event) => scroll(event.deltaY * (event.deltaMode ? 24 : 1) * density()));
  // Safari zooms and magnifies in spite of the page's styles.
  for (const name of ["touchstart", "gesturestart", "dblclick", "contextmenu", "wheel"]) {
    addEventListener(name, (event) => isOnGame(event) && event.preventDefault(), { passive: false });
  }
}
