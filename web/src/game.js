// Runs the game on a canvas: its frames, its size, and the page coming and going.

import { Game, post, replay } from "donut-wasm";
import { carryOut } from "./commands.js";
import { element, showMessage, uncover, words } from "./cover.js";
import { density, listenForInput } from "./input.js";
import { requester } from "./requests.js";
import { openSound } from "./sound.js";

/** @returns {[number, number]} in physical pixels */
const size = () => [Math.round(innerWidth * density()), Math.round(innerHeight * density())];

export class Player {
  output = openSound();
  isStopped = false;
  #hasNews = true;
  #isInRun = false;
  #game;

  /**
   * @param {object} setup
   * @param {Omit<Services, "fetch">} setup.storage
   * @param {string[]} [setup.args]
   * @param {string} [setup.address] where the game has a link of its own, which can carry flags
   * @param {(command: Message) => boolean} [setup.intercept] true for a command that it has taken
   */
  constructor({ storage, args = [], address, intercept }) {
    window.donutCommand = (json) => {
      const command = JSON.parse(json);
      if (command.type === "keep_awake") this.#isInRun = command.on;
      if (command.type === "fatal") return this.stop(words.graphics);
      // After the frame, so that no dialog or SDK runs in the middle of it.
      queueMicrotask(() => intercept?.(command) || carryOut(command, this.send));
    };
    const hello = { locale: navigator.language, args, device: "browser", os: navigator.userAgent, address, no_vendors: true };
    const services = { ...storage, fetch: requester(() => this.until(() => !this.#isInRun)) };
    const game = new Game(JSON.stringify({ v: 1, type: "hello", ...hello }), services, this.#newCanvas(), this.output, ...size());
    this.#game = game;
    storage.files.clear();
    window.donut = { describe: () => game.describe(), replay };
    listenForInput(this.send, (pixels) => this.#use(() => game.scroll(pixels)));
    new ResizeObserver(() => this.#resize()).observe(element("insets"));
    this.#resize();
    document.addEventListener("visibilitychange", () => this.setInView(!document.hidden));
    addEventListener("pagehide", () => this.setInView(false));
    addEventListener("pageshow", () => this.setInView(!document.hidden));
    addEventListener("blur", () => this.send({ type: "interrupted" }));
    addEventListener("languagechange", () => this.send({ type: "locale", tag: navigator.language }));
    this.send({ type: "presence", state: document.hidden ? "background" : "active" });
    /** @type {Promise<void>} */
    this.playable = new Promise((resolve) => this.#loop(resolve));
  }

  /** @param {Message} event */
  send = (event) => this.#use(() => post(JSON.stringify({ v: 1, ...event })));

  /** @param {() => void} call */
  #use(call) {
    if (this.isStopped) return;
    this.#hasNews = true;
    try {
      call();
    } catch (error) {
      this.stop(words.crash);
      reportError(error);
    }
  }

  #frame() {
    const hasNews = this.#hasNews;
    this.#use(() => this.#game.frame(hasNews));
    this.#hasNews = false;
  }

  /** @param {() => void} onPlayable */
  #loop(onPlayable) {
    let isPlayable = false;
    const step = () => {
      this.#frame();
      if (this.isStopped) return;
      if (!isPlayable && this.#game.isPlayable()) {
        isPlayable = true;
        uncover();
        performance.mark("playable");
        onPlayable();
      }
      requestAnimationFrame(step);
    };
    requestAnimationFrame(step);
  }

  #newCanvas() {
    const canvas = document.createElement("canvas");
    // A browser may never restore a context, so the game moves to a new canvas.
    canvas.addEventListener("webglcontextlost", () => {
      this.send({ type: "interrupted" });
      this.#use(() => this.#game.drawOn(this.#newCanvas()));
      canvas.remove();
    });
    return document.body.appendChild(canvas);
  }

  #resize() {
    this.#use(() => this.#game.resize(...size(), density()));
    const style = getComputedStyle(element("insets"));
    /** @param {string} side */
    const inset = (side) => [side, Math.round(parseFloat(style.getPropertyValue(`padding-${side}`)) * density())];
    this.send({ type: "insets", ...Object.fromEntries(["top", "bottom", "left", "right"].map(inset)) });
  }

  /** @param {boolean} isInView */
  setInView(isInView) {
    for (const state of isInView ? ["active"] : ["covered", "background"]) this.send({ type: "presence", state });
    // A hidden page gets no more frames, and this one pauses and saves.
    this.#frame();
  }

  isAtMenu() {
    return !this.isStopped && this.#game.isAtMenu();
  }

  /** @param {() => boolean} isSo */
  async until(isSo) {
    while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 250));
  }

  /** @param {string} message @param {string} [button] */
  stop(message, button) {
    this.isStopped = true;
    this.output.disconnect();
    showMessage(message, button);
  }
}
