import { useState } from "react";

/** An editable copy of a value, which starts again whenever the value changes, as on Back. */
export function useDraft(value: string): [string, (text: string) => void] {
  const [draft, setDraft] = useState({ of: value, text: value });
  if (draft.of !== value) {
    setDraft({ of: value, text: value });
  }
  return [draft.text, (text) => setDraft({ of: value, text })];
}
