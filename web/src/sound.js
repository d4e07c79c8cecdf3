// The way out for sound. It opens at the first touch, and closes while the page is hidden.

export function openSound() {
  const context = new AudioContext({ latencyHint: "interactive" });
  const output = context.createGain();
  output.connect(context.destination);
  let isTouched = false;
  const follow = () => (isTouched && !document.hidden ? context.resume() : context.suspend()).catch(() => {});
  follow();
  // Browsers differ in which of these counts as the player's leave to make a sound.
  for (const name of ["pointerdown", "pointerup", "touchend", "keydown"]) {
    addEventListener(name, () => {
      isTouched = true;
      if (context.state !== "running") follow();
    });
  }
  document.addEventListener("visibilitychange", follow);
  return output;
}
