/** What importing some work would change on this device. */
import { create } from "../dom.js";
import { counted } from "../numbers.js";
import { partNamed } from "./catalogue.js";
import { bundle, merged, passingCodes } from "./records.js";
import { saved } from "./store.js";

/** @typedef {import("./records.js").Bundle} Bundle */
/** @typedef {import("./records.js").Work} Work */
/** @typedef {import("./catalogue.js").Catalogue} Catalogue */

/** @param {Bundle} work @param {Catalogue} parts @returns {HTMLElement[]} */
export function preview({ cells, answers, challenges }, parts) {
  const won = Object.values(challenges).flatMap(({ won }) => Object.keys(won));
  const others = [counted(Object.keys(answers).length, "réponse"), counted(won.length, "défi")]
    .filter((text) => !text.startsWith("0"))
    .join(" et ");
  const names = [...new Set([...Object.keys(parts), ...Object.keys(cells)])];
  return [
    ...names.flatMap((name) => (cells[name] ? [change(name, cells[name], parts)] : [])),
    create("p", "", others && `À joindre à votre travail\u00a0: ${others}.`),
  ];
}

/** @param {string} name @param {Work} work @param {Catalogue} parts */
function change(name, work, parts) {
  const mine = saved.cells.read(name);
  const { code } = merged("cells", mine, work);
  const edited = mine && mine.code !== mine.starter;
  const effect = mine?.code === code ? "même code" : edited ? "remplace votre code" : "nouveau";
  const title = partNamed(parts, name)?.title ?? `Cellule «\u00a0${name.split("#").at(-1)}\u00a0»`;
  const details = create("details", "plain");
  details.append(create("summary", "", `${title}\u00a0: ${effect}`));
  if (edited && mine.code !== code) {
    details.append(create("p", "", "Votre code actuel"), create("pre", "listing", mine.code));
  }
  details.append(create("p", "", "Le code importé"), create("pre", "listing", work.code));
  return details;
}

/**
 * The records that belong to this site's parts, and hold something that this device lacks.
 * @param {Bundle} work
 * @param {Catalogue} parts
 */
export const news = (work, parts) =>
  bundle((kind) =>
    Object.fromEntries(
      Object.entries(work[kind]).filter(([name, theirs]) => {
        const mine = saved[kind].read(name);
        const part = partNamed(parts, name);
        if (!part || !mine) return part;
        if (kind !== "cells")
          return JSON.stringify(merged(kind, mine, theirs)) !== JSON.stringify(mine);
        const held = codes(/** @type {Work} */ (mine));
        return codes(theirs).some((code) => code !== theirs.starter && !held.includes(code));
      }),
    ),
  );

/** @param {Work} work */
const codes = (work) => [work.code, ...(work.earlier ?? []), ...passingCodes(work)];
