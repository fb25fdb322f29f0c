/** Stands in for Material's search worker, and speaks its protocol. */
import { searcher } from "./search.js";

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
/** From this script. Material downloads its own index with every page, so a site leaves it empty. */
const PASSAGES = "../../../search/passages.json";
/** @type {Promise<ReturnType<typeof searcher>> | undefined} */
let loading;

async function load() {
  try {
    return searcher(await (await fetch(PASSAGES)).json());
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

addEventListener("message", async ({ data: { type, data } }) => {
  if (type === SETUP) {
    // The archive's worker can fetch nothing, so its index is full.
    if (data.docs.length > 0) loading = Promise.resolve(searcher(data.docs));
    postMessage({ type: READY });
  } else if (type === QUERY) {
    // Material asks for "" as soon as the worker is ready.
    if (data) loading ??= load();
    const search = (await loading) ?? searcher([]);
    // Each result stands alone, and of such a result Material shows nothing but the title.
    const items = search(data).map(({ location, title, text }) => {
      const both = `${title}<span class="excerpt">${text}</span>`;
      return [{ location, title: both, text: "", score: 1, terms: {} }];
    });
    postMessage({ type: RESULT, data: { items } });
  }
});
