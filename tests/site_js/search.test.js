import assert from "node:assert/strict";
import { test } from "node:test";
import { searcher } from "../../site_js/prose/search.js";

const passage = (kind, title, text = "") => ({ location: title + kind, kind, title, text });
const search = searcher([
  passage("text", "Un titre", `${"Du texte. ".repeat(30)}L’œil voit <b>x</b> & un modèle.`),
  passage("heading", "Un modèle qui s’entraîne"),
  passage("term", "Écart-type (standard deviation)", "Une dispersion."),
  passage("term", "Écart (residual)", "On dit aussi « résidu »."),
  passage("term", "Modèle (model)", "Une règle."),
]);
const kinds = (query) => search(query).map(({ kind }) => kind);

test("accents, capitals, plurals and apostrophes make no difference", () => {
  for (const query of ["modele", "MODÈLES", "le modèle", "mode\u0300le", "modè"]) {
    assert.deepEqual(kinds(query), ["term", "heading", "text"]);
  }
  assert.deepEqual(kinds("l'oeil"), ["text"]);
  assert.deepEqual(kinds("s'entraine"), ["heading"]);
});

test("a question finds its subject, and a doubled letter is forgiven", () => {
  for (const query of ["C'est quoi un modèle ?", "qu’est-ce qu’un modèle", "modelle"]) {
    assert.deepEqual(kinds(query), ["term", "heading", "text"]);
  }
  assert.match(search("que veut dire résidu")[0].title, /residual/);
});

test("every word must be there, and the closest name comes first", () => {
  assert.deepEqual([kinds("modèle absent"), kinds(" ?! ")], [[], []]);
  assert.match(search("ecart")[0].title, /residual/);
  assert.match(search("ecart type")[0].title, /deviation/);
});

test("an excerpt shows the words, and text stays text", () => {
  assert.match(
    search("oeil")[0].text,
    /^… .{30,60}<mark>œil<\/mark> voit &#60;b>x&#60;\/b> &#38; un/,
  );
});
