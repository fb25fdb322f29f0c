/** Stands in for Material's search worker, and speaks its protocol. */
import { searcher } from "./search.js";

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
let search = searcher([]);

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    search = searcher(data.docs);
    postMessage({ type: READY });
  } else if (type === QUERY) {
    // Material would gather a page's results under its title. Each stands alone here.
    const items = search(data).map((passage) => [{ ...passage, score: 1, terms: {} }]);
    postMessage({ type: RESULT, data: { items } });
  }
});
