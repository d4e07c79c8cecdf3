/** Filled in by the build: a name for this version, and every file of it. */
declare const OFFLINE: { version: string; files: string[] };
