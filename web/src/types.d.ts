/** Filled in by the build. */
declare const BUILD: {
  /** By the game's name for each, in the order that they are wanted. */
  files: Record<string, { url: string; bytes: number }>;
  /** Those that must be here before the first tap. */
  first: string[];
  stores: { android: string; ios: string };
};

/** A command or an event of the shim protocol. */
type Message = { type: string } & Record<string, any>;

/** What `crates/host/src/browser.rs` asks of the page. A change that is refused throws. */
interface Services {
  files: Map<string, Uint8Array>;
  write(path: string, bytes: Uint8Array): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  fetch(request: string): Promise<{ status: number; retryAfter?: number; version?: string; bytes?: Uint8Array }>;
}

type Shelf = Pick<Storage, "getItem" | "setItem">;

interface CrazyGamesSdk {
  init(): Promise<void>;
  environment: "local" | "crazygames" | "disabled";
  data: Shelf;
  ad: {
    hasAdblock(): Promise<boolean>;
    requestAd(
      kind: "midgame" | "rewarded",
      callbacks: { adStarted(): void; adFinished(): void; adError(error: { code: string }): void },
    ): void;
  };
  game: {
    settings: { muteAudio: boolean };
    addSettingsChangeListener(listener: (settings: { muteAudio: boolean }) => void): void;
    loadingStart(): void;
    loadingStop(): void;
    gameplayStart(): void;
    gameplayStop(): void;
  };
}

interface Mraid {
  getState(): string;
  isViewable(): boolean;
  addEventListener(name: string, listener: (value: any) => void): void;
  open(url: string): void;
}

interface Window {
  CrazyGames?: { SDK: CrazyGamesSdk };
  mraid?: Mraid;
  /** Called by the game with each command. */
  donutCommand(json: string): void;
  /** For tests and device farms. */
  donut: { describe(): string; replay(file: Uint8Array): number; smoke?: string };
}
