// Exits with 0 if node_modules holds what package-lock.json asks for.

import { existsSync, readFileSync } from "node:fs";

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
const wanted = Object.entries(read("package-lock.json").packages).filter(([path, { optional }]) => path && !optional);
process.exit(wanted.every(([path, { version }]) => read(`${path}/package.json`).version === version) ? 0 : 1);
