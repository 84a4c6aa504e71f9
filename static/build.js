// Minifies static/src into static/dist, which is committed so that building Turnout needs no Node.js.
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { minify } from "terser";

const source = join(import.meta.dirname, "src");
const dist = join(import.meta.dirname, "dist");

for (const name of await readdir(source, { recursive: true })) {
  if (!name.endsWith(".js")) continue;
  const { code } = await minify(await readFile(join(source, name), "utf8"), { ecma: 2020, compress: { passes: 3 } });
  await mkdir(dirname(join(dist, name)), { recursive: true });
  await writeFile(join(dist, name), code);
  console.log(`${name}: ${gzipSync(code).length} bytes gzipped`);
}
await copyFile(join(source, "api.d.ts"), join(dist, "turnout.d.ts"));
