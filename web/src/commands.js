// The shim's commands, as a browser can carry them out.

import { showMessage, words } from "./cover.js";

/** In milliseconds. @type {Record<string, number | number[]>} */
const BUZZES = { light: 8, heavy: 40, success: [15, 60, 15] };
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** The clipboard needs HTTPS and permission. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text, readOnly: true }));
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    if (!isCopied) prompt(words.copy, text);
    return isCopied;
  }
}

async function paste() {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return prompt(words.paste) ?? "";
  }
}

/** @param {Message} command @param {(event: Message) => void} send */
async function share({ text, picture }, send) {
  const png = picture && Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
  const files = png ? [new File([png], "hit-the-donut.png", { type: "image/png" })] : [];
  try {
    return await navigator.share(navigator.canShare({ files }) ? { text, files } : { text });
  } catch (error) {
    // The player closed the sheet, or it is already open.
    if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  if (await copy(text)) send({ type: "copied" });
  for (const file of files) {
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  }
}

/** @param {Message} command @param {(event: Message) => void} send */
export async function carryOut(command, send) {
  switch (command.type) {
    case "haptic":
      return navigator.userActivation?.hasBeenActive && navigator.vibrate?.(BUZZES[command.kind]);
    case "keep_awake":
      wakeLock?.then((lock) => lock?.release());
      wakeLock = command.on ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
      return;
    case "share":
      return share(command, send);
    case "copy":
      return copy(command.text);
    case "paste":
      return send({ type: "clipboard", text: await paste() });
    case "open_link":
      return open(command.url, "_blank", "noopener");
    case "ask_tracking":
      return send({ type: "tracking_answered", allowed: true });
    case "ads_start":
      return send({ type: "ads_failed", reason: "there is no portal" });
    case "smoke_done":
      window.donut.smoke = command.json;
      return showMessage(`Smoke test: ${JSON.parse(command.json).result}`);
  }
}
