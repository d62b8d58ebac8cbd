import { useRef } from "react";
import { Fields } from "../ui/Fields";
import { IconButton } from "../ui/Icon";
import { SHORTCUTS, useShortcut } from "../ui/shortcuts";

export function ShortcutHelp() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useShortcut("help", open);
  return (
    <>
      <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={open} />
      <dialog ref={dialog} aria-label="Keyboard shortcuts">
        <header>
          <h2>Keyboard shortcuts</h2>
          <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
        </header>
        <Fields rows={Object.values(SHORTCUTS).map(({ shown, does }) => [shown, does])} />
      </dialog>
    </>
  );
}
