export const BIDI_CONTROLS = /\p{Bidi_Control}/gu;

/** Spells out each character that could reorder a line, as the commands do: `\u202e`. */
export function spellBidi(text: string): string {
  return text.replace(
    BIDI_CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
