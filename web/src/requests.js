// The game's requests for config, levels and analytics.

/** In milliseconds, without a byte. */
const PATIENCE = 10_000;
/** Only level sheets and their files may be larger. */
const CONFIG_LIMIT = 1 << 20;

/**
 * @param {() => Promise<void>} betweenRuns
 * @returns {Services["fetch"]}
 */
export const requester = (betweenRuns) => async (request) => {
  const { url, limit, json, token } = JSON.parse(request);
  const giveUp = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => giveUp.abort(), PATIENCE);
  };
  wait();
  const response = await fetch(url, {
    method: json ? "POST" : "GET",
    body: json,
    headers: { ...(json && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) },
    // A redirect could carry the player's data to another host.
    redirect: json ? "error" : "follow",
    cache: "no-cache",
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: giveUp.signal,
  });
  const chunks = [];
  let size = 0;
  for (const reader = response.body?.getReader(); reader && size <= limit; wait()) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  giveUp.abort();
  // Checking a song takes the only thread, which a run needs.
  if (limit > CONFIG_LIMIT) await betweenRuns();
  return {
    status: response.status,
    retryAfter: Number(response.headers.get("Retry-After")) || undefined,
    version: response.headers.get("ETag") ?? undefined,
    bytes: size > limit ? undefined : new Uint8Array(await new Blob(chunks).arrayBuffer()),
  };
};
