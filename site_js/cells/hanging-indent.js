/** A line that wraps goes on to the right of its indentation, so that blocks keep their shape. */
import { Decoration, EditorView } from "@codemirror/view";

/** In characters. Past this, a phone would have no room left for the code. */
const DEEPEST = 18;

export const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = [];
  for (let rank = 1; rank <= doc.lines; rank++) {
    const { from, text } = doc.line(rank);
    const hang = Math.min(text.search(/[^ ]|$/) + 2, DEEPEST);
    const style = `padding-left: calc(6px + ${hang}ch); text-indent: -${hang}ch`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});
