import "./explorer.css";
import { useRef, useState } from "react";
import { LogResults } from "../logs/LogResults";
import { explorerUrl } from "../logs/query";
import { navigate, useTitle, useUrl } from "../ui/location";
import { Notice } from "../ui/Notice";
import { SHORTCUTS, useShortcut } from "../ui/shortcuts";
import { useDraft } from "../ui/useDraft";

const EXAMPLE = 'resource.type="dataflow_step"\nseverity>=WARNING';

export function ExplorerPage() {
  useTitle("Logs Explorer");
  const query = useUrl().searchParams.get("query") ?? "";
  const [draft, setDraft] = useDraft(query);
  const [runs, setRuns] = useState(0);
  const box = useRef<HTMLTextAreaElement>(null);
  const run = () => {
    navigate(explorerUrl(draft));
    setRuns(runs + 1);
  };
  useShortcut("run", run);
  useShortcut("search", () => box.current?.focus());

  const empty = query.trim() ? (
    <Notice title="No entries match">
      Remove a condition from the query, or check its spelling.
    </Notice>
  ) : (
    <Notice title="No entries yet">
      Run a job, such as <code>taillight demo</code>, and its entries appear here.
    </Notice>
  );
  return (
    <div className="explorer">
      <header className="page-header">
        <h1>Logs Explorer</h1>
        <span className="muted">All projects, in Cloud Logging's query language</span>
      </header>
      <div className="query-editor">
        <textarea
          ref={box}
          aria-label="Query"
          placeholder={EXAMPLE}
          spellCheck={false}
          rows={Math.min(10, Math.max(3, draft.split("\n").length))}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <div>
          <button type="button" className="button primary" onClick={run}>
            Run query
          </button>
          <small className="muted">{SHORTCUTS.run.shown}</small>
        </div>
      </div>
      <LogResults key={`${runs} ${query}`} query={query} live empty={empty} />
    </div>
  );
}
