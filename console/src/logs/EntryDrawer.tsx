import type { LogEntry } from "../api/entries";
import { Fields } from "../ui/Fields";
import { formatTimestamp } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { useShortcut } from "../ui/shortcuts";
import { entryKey, fieldsOf, messageOf, payloadText, severityOf } from "./entry";
import { TEXT_FIELDS } from "./query";

export function EntryDrawer({ entry, onClose }: { entry: LogEntry; onClose: () => void }) {
  useShortcut("clear", onClose);
  const severity = severityOf(entry);
  const message = messageOf(entry);
  const stackTrace = payloadText(entry, "exception");
  const fields = fieldsOf(entry).filter(
    ([path, text]) =>
      text !== "" && !(TEXT_FIELDS.includes(path) && [message, stackTrace].includes(text)),
  );
  return (
    <section className="entry-drawer" aria-label="Log entry">
      <header>
        <span className="badge" data-tone={severity.tone}>
          {severity.name}
        </span>
        <h2>{formatTimestamp(entry.timestamp)}</h2>
        <span className="push" />
        <IconButton icon="close" label="Close entry" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="entry-details" key={entryKey(entry)} tabIndex={0}>
        {message && <pre>{message}</pre>}
        {stackTrace && (
          <section aria-label="Stack trace">
            <h3>Stack trace</h3>
            <pre className="stack-trace">{stackTrace}</pre>
          </section>
        )}
        <section aria-label="Fields">
          <h3>Fields</h3>
          <Fields rows={fields} />
        </section>
      </div>
    </section>
  );
}
