/** A site that has moved finds the student's files under its former paths, and offers them. */
import { get, keys, setMany } from "idb-keyval";
import { siteRoot } from "../config.js";
import { create } from "../dom.js";

/** @param {string} path */
export function readable(path) {
  try {
    return decodeURI(path);
  } catch {
    return path; // A folder's name may hold a lone percent sign.
  }
}

/**
 * Offers nothing if this path has its own entry, and never changes those of the others.
 * @param {Element} host The offers go after it.
 * @param {string[]} kinds The ends of the keys to copy. The first one holds the files.
 * @param {(entry: any) => string[]} namesIn
 */
export async function offerFormerFiles(host, kinds, namesIn) {
  const [here, end] = [`descente:${siteRoot.pathname}:`, kinds[0]];
  // Blocked storage holds nothing.
  const all = (await keys().catch(() => [])).map(String);
  if (all.includes(here + end)) return;
  for (const key of all.filter((key) => key.startsWith("descente:") && key.endsWith(`:${end}`))) {
    const [there, names] = [key.slice(0, -end.length), namesIn(await get(key))];
    if (names.length === 0) continue;
    const path = readable(there.slice("descente:".length, -1));
    const listed = names.map((name) => `«\u00a0${name}\u00a0»`).join(", ");
    const text = create("span", "", `Ce navigateur garde ${listed} à l’adresse ${path}`);
    const button = create("button", "", "Récupérer ici");
    const line = create("p", "actions former-files");
    line.append(text, button);
    host.after(line);
    button.addEventListener("click", async () => {
      try {
        if (await get(here + end)) return line.remove();
        const copies = kinds.map(async (kind) => [here + kind, await get(there + kind)]);
        await setMany(/** @type {[string, unknown][]} */ (await Promise.all(copies)));
        location.reload();
      } catch {
        text.textContent = "Ce navigateur n’a pas pu faire cette copie (stockage plein ou bloqué).";
      }
    });
  }
}
