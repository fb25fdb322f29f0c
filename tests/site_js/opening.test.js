import assert from "node:assert/strict";
import { test } from "node:test";
import { codeOf } from "../../site_js/sandbox/opening.js";

const PLT = "import matplotlib.pyplot as plt";
const PICTURE = { output_type: "display_data", data: { "image/png": "" } };
const value = (text) => ({ output_type: "execute_result", data: { "text/plain": [text] } });
const fresh = (source) => ({ cell_type: "code", source, execution_count: null, outputs: [] });
const ran = (source, ...outputs) => ({ ...fresh(source), execution_count: 1, outputs });
const open = (...cells) => codeOf(new File([JSON.stringify({ cells })], "tp.ipynb"));

test("each cell of a notebook keeps its own figure", async () => {
  assert.equal(
    await open(ran(PLT), ran("tracer()", value("(0, 1)"), PICTURE), fresh("plt.plot(y)")),
    `${PLT}\n\ntracer()\nplt.show()\n\nplt.plot(y)\nplt.show()`,
  );
  assert.equal(await open(ran("%pylab\nplot(y)", PICTURE)), "%pylab\nplot(y)\nshow()");
});

test("a cell that showed a value prints it", async () => {
  assert.equal(await open(ran("a = 1\nété(a), a", value("1"))), "a = 1\nprint(été(a), a)");
});

test("other cells stay as they are", async () => {
  for (const cell of [
    ran(`${PLT}\nplt.plot(y)\nplt.show()`, PICTURE),
    ran(`${PLT}\nplt.plot(y)`, value("[<matplotlib.lines.Line2D>]")),
    ran("Image('a.png')", PICTURE),
    ran("f(1,\n2)", value("3")),
    ran("a  # la pente", value("3")),
    ran("1 + \\\n2", value("3")),
    ran('"""a\nb"""', value("'a b'")),
    ran("f(a)"),
  ])
    assert.equal(await open(cell), cell.source);
});

test("a damaged cell is not dropped in silence", async () => {
  await assert.rejects(open({ source: "a = 1" }, fresh("a")), /carnet Jupyter lisible/);
});
