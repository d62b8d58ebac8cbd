import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { linter } from "@codemirror/lint";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { problemIn } from "../api/entries";
import { BIDI_CONTROLS } from "../ui/bidi";
import { useShortcut } from "../ui/shortcuts";
import { complete } from "./completion";

const THEME = EditorView.theme({
  "&": {
    maxHeight: "180px",
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius)",
  },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { font: "12.5px / 1.55 var(--mono)" },
  ".cm-content": { minHeight: "56px", padding: "8px 4px", caretColor: "var(--text)" },
  ".cm-placeholder, .cm-completionDetail": { color: "var(--muted)" },
  ".cm-tooltip": {
    border: "1px solid var(--line-strong)",
    background: "var(--surface)",
    boxShadow: "var(--shadow-high)",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--text)",
  },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--bad)",
    textDecorationSkipInk: "none",
  },
});

interface Props {
  label: string;
  example: string;
  text: string;
  onChange: (text: string) => void;
}

/** A query with completion, and with the server's word on what is wrong with it. */
export function QueryEditor({ label, example, text, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const [problem, setProblem] = useState("");
  const changed = useEffectEvent(onChange);
  useShortcut("search", () => editor.current?.focus());

  useEffect(() => {
    // In a shadow root CodeMirror needs no style element, which the page's policy forbids.
    const element = host.current as HTMLDivElement;
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const check = async ({ state }: EditorView) => {
      const found = await problemIn(state.doc.toString());
      setProblem(found?.message ?? "");
      const to = Math.min(state.doc.length, found?.end ?? 0);
      return found
        ? [
            {
              from: Math.max(0, Math.min(found.start, to - 1)),
              to,
              severity: "error" as const,
              message: found.message,
            },
          ]
        : [];
    };
    const view = new EditorView({
      root,
      parent: root,
      extensions: [
        THEME,
        history(),
        highlightSpecialChars({ addSpecialChars: BIDI_CONTROLS }),
        // Ctrl+Enter and Esc are the page's.
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter" && key !== "Escape"),
          ...historyKeymap,
        ]),
        autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
        linter(check, { delay: 400 }),
        placeholder(example),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(
          (update) => update.docChanged && changed(update.state.doc.toString()),
        ),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, example]);

  useEffect(() => {
    const view = editor.current as EditorView;
    if (view.state.doc.toString() !== text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
  });

  return (
    <div className="query-box">
      <div ref={host} />
      <output className="form-error" aria-label="Problem in the query">
        {problem}
      </output>
    </div>
  );
}
