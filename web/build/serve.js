// Serves dist/web to this machine or, with `--lan`, also to phones on its network.

import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { ROOT } from "./parts.js";

const { values } = parseArgs({ options: { serve: { type: "boolean" }, lan: { type: "boolean" }, port: { type: "string", default: "8080" } } });
const folder = fs.realpathSync(path.join(ROOT, "dist/web"));
http.createServer(sirv(folder, { etag: true })).listen(Number(values.port), values.lan ? "0.0.0.0" : "127.0.0.1", () => {
  const cards = Object.values(os.networkInterfaces()).flatMap((card) => card ?? []);
  for (const { address, family, internal } of cards) {
    if (family === "IPv4" && (internal || values.lan)) console.log(`http://${address}:${values.port}/`);
  }
});
