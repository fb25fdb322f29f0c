/** Stands in for Material's search worker, and speaks its protocol. */
import { searcher } from "./search.js";

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
let search = searcher([]);

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    search = searcher(data.docs);
    postMessage({ type: READY });
  } else if (type === QUERY) {
    // Each result stands alone, and of such a result Material shows nothing but the title.
    const items = search(data).map(({ location, title, text }) => {
      const both = `${title}<span class="excerpt">${text}</span>`;
      return [{ location, title: both, text: "", score: 1, terms: {} }];
    });
    postMessage({ type: RESULT, data: { items } });
  }
});
