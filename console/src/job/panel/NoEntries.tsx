import type { LogFilter } from "../../logs/query";
import { Notice } from "../../ui/Notice";

export function NoEntries(props: { filter: LogFilter; live: boolean; onClear: () => void }) {
  const { step, work, logType, severity, text } = props.filter;
  if (severity || text) {
    return (
      <Notice title="No entries match the filters">
        <button type="button" className="button" onClick={props.onClear}>
          Clear filters
        </button>
      </Notice>
    );
  }
  const source = step ? "this step" : work ? "this work item" : `the ${logType} log`;
  return (
    <Notice title={`No entries from ${source}${props.live ? " yet" : ""}`}>
      {step || work || logType === "worker" ? (
        <>
          Lines below the job's log level are not kept. To see more, run it with{" "}
          <code>--defaultSdkHarnessLogLevel=DEBUG</code>.
        </>
      ) : (
        "Nothing has been written to it. Your own code's lines are in the worker log."
      )}
    </Notice>
  );
}
