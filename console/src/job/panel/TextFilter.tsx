import { useEffect, useEffectEvent, useRef } from "react";
import { useShortcut } from "../../ui/shortcuts";
import { useDraft } from "../../ui/useDraft";

const TYPING_PAUSE_MILLIS = 250;

export function TextFilter({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useDraft(text);
  const apply = useEffectEvent(onChange);
  useShortcut("search", () => input.current?.select());
  useEffect(() => {
    if (draft !== text) {
      const timer = setTimeout(() => apply(draft), TYPING_PAUSE_MILLIS);
      return () => clearTimeout(timer);
    }
  }, [draft, text]);
  return (
    <input
      ref={input}
      type="search"
      className="text-filter"
      aria-label="Filter logs"
      placeholder="Filter by text"
      spellCheck={false}
      value={draft}
      onChange={(event) => setDraft(event.target.value)}
    />
  );
}
