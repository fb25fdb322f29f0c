/** The code editor. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** French keyboards type brackets and braces with Alt or AltGr: those keys are not ours. */
const WITHOUT_ALT = [...defaultKeymap, ...historyKeymap].filter(
  ({ key, mac, win, linux }) => ![key, mac, win, linux].some((name) => /Alt-.$/.test(name ?? "")),
);

/**
 * @param {string} code
 * @param {{hintId: string, onRun: () => void, onEdit: (code: string) => void}} options
 */
export function createEditor(code, { hintId, onRun, onEdit }) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...WITHOUT_ALT]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Code Python", "aria-describedby": hintId }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    element: view.dom,
    code: () => view.state.doc.toString(),
    /** As one step that can be undone. @param {string} insert */
    replace(insert) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      });
    },
  };
}
