// Fails if the pages under the current folder use what the oldest supported browsers lack.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { API } from "typescript/sync";
import { markupUses } from "./markup.mjs";
import { scriptUses, syntaxUses } from "./scripts.mjs";
import { styleUses } from "./styles.mjs";

const api = new API();
const [project] = api.createSnapshot({ openProjects: [resolve("tsconfig.json")] }).getProjects();

/** @param {string} path */
function usesIn(path) {
  const read = () => readFileSync(path, "utf8");
  if (path.endsWith(".css")) return styleUses(read());
  if (path.endsWith(".html")) return markupUses(read());
  if (!path.endsWith(".js")) return [];
  if (path.includes("vendor")) return syntaxUses(read());
  // It must run in the very browsers that it turns away.
  if (path.endsWith("at-load.js")) return syntaxUses(read(), ["es5"]);
  return [...syntaxUses(read()), ...scriptUses(project, resolve(path)), ...markupUses(read())];
}

for (const folder of ["static", "templates"])
  for (const name of readdirSync(folder, { recursive: true }))
    for (const { line, what, browsers } of usesIn(`${folder}/${name}`))
      if (browsers.length) {
        console.log(`${folder}/${name}:${line}: ${what} is not in ${browsers.join(", ")}`);
        process.exitCode = 1;
      }
api.close();
