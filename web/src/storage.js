// The game's files. The save and the other small ones are one item in Web Storage, which is
// written at once and whole. Bulky ones, which can be made again, are in IndexedDB.

const SAVE = "hit-the-donut";
const OWNER = "hit-the-donut tab";
const BULKY = /^(cache\/downloads\/|replays\/|device\/queue)/;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Blocked storage throws wherever it is touched. @template T @param {() => T} use */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Map<string, Uint8Array>} files */
async function openBulky(files) {
  const opening = indexedDB.open(SAVE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await finished(opening);
  const all = database.transaction("files").objectStore("files");
  const [paths, contents] = await Promise.all([finished(all.getAllKeys()), finished(all.getAll())]);
  paths.forEach((path, place) => files.set(String(path), contents[place]));
  return database;
}

/** @param {string | null | undefined} text @returns {Record<string, string>} */
function parse(text) {
  const files = unlessBlocked(() => JSON.parse(text ?? "{}"));
  // The game sets what it cannot read aside, and tells the player.
  return files?.constructor === Object ? files : { "save.json": String(text) };
}

/** @param {() => Shelf} shelf */
function openItem(shelf) {
  const stored = unlessBlocked(() => shelf().getItem(SAVE));
  return {
    files: parse(stored),
    /** @param {Record<string, string | undefined>} changes */
    change(changes) {
      if (stored === undefined) throw new Error("the browser blocks storage");
      const text = JSON.stringify({ ...this.files, ...changes });
      shelf().setItem(SAVE, text);
      this.files = JSON.parse(text);
    },
  };
}

/**
 * The newest tab has the save, since it is the one that the player has just opened.
 * @param {() => void} onReplaced
 * @param {Shelf} [portal] keeps the save in place of the browser
 * @returns {Promise<Omit<Services, "fetch">>}
 */
export async function openStorage(onReplaced, portal) {
  const tab = String(Math.random());
  const isClaimed = unlessBlocked(() => (localStorage.setItem(OWNER, tab), true));
  const isReplaced = () => isClaimed && (localStorage.getItem(OWNER) ?? tab) !== tab;
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => isReplaced() && onReplaced());

  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  // Safari can leave IndexedDB opening for ever.
  const tooLong = new Promise((_, reject) => setTimeout(reject, 4000));
  const database = await Promise.race([openBulky(files), tooLong]).catch(() => undefined);
  const local = openItem(() => localStorage);
  // The ids and the player's answer stay on the device.
  const progress = portal ? openItem(() => portal) : local;
  if (portal && local.files["save.json"]) {
    // It was played while the portal was out of reach. The game merges in a save that is set aside.
    unlessBlocked(() => {
      progress.change({ [`save.newer-${Math.floor(Date.now() / 1000)}.json`]: local.files["save.json"] });
      local.change({ "save.json": undefined, "save.backup.json": undefined });
    });
  }
  for (const [path, text] of Object.entries({ ...local.files, ...progress.files })) files.set(path, new TextEncoder().encode(text));

  /** @param {string} path */
  function itemFor(path) {
    if (isReplaced()) throw new Error("another tab has the save");
    return path.startsWith("save.") ? progress : local;
  }

  /** Without IndexedDB, these last only as long as the page. @param {(all: IDBObjectStore) => void} change */
  function changeBulky(change) {
    if (database && !isReplaced()) unlessBlocked(() => change(database.transaction("files", "readwrite").objectStore("files")));
  }

  return {
    files,
    write: (path, bytes) =>
      BULKY.test(path) ? changeBulky((all) => all.put(bytes, path)) : itemFor(path).change({ [path]: new TextDecoder().decode(bytes) }),
    remove: (path) => (BULKY.test(path) ? changeBulky((all) => all.delete(path)) : itemFor(path).change({ [path]: undefined })),
    // No bulky file is ever renamed.
    rename: (from, to) => itemFor(from).change({ [from]: undefined, [to]: itemFor(from).files[from] }),
  };
}
