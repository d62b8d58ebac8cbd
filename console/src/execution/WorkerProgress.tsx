import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, useMemo, useRef } from "react";
import type { JobDetail, Stage } from "../api/jobs";
import type { AttemptColumns, StageTimeline } from "../api/timeline";
import { Notice } from "../ui/Notice";
import { TimeAxis, type Zoom } from "./TimeAxis";
import { ROW, WorkerRow } from "./WorkerRow";

/** Scrolling draws only the rows that come into view. */
const KeptRow = memo(WorkerRow);
const BY_NUMBER = new Intl.Collator("en", { numeric: true });

export function WorkerProgress(props: {
  detail: JobDetail;
  stage: Stage;
  timeline: StageTimeline;
  zoom: Zoom;
}) {
  const { detail, stage, timeline, zoom } = props;
  const list = useRef<HTMLDivElement>(null);
  const troubled = useMemo(
    () =>
      new Set(
        detail.stragglers.filter((each) => each.stage === stage.id).map((each) => each.worker),
      ),
    [detail.stragglers, stage.id],
  );
  const workers = useMemo(
    () =>
      Object.keys(timeline.workers).sort(
        (a, b) => Number(troubled.has(b)) - Number(troubled.has(a)) || BY_NUMBER.compare(a, b),
      ),
    [timeline, troubled],
  );
  const virtual = useVirtualizer({
    count: workers.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW,
    overscan: 4,
  });
  return (
    <>
      <TimeAxis zoom={zoom} before="Worker" after="CPU of its work" />
      <div className="timeline" ref={list}>
        {workers.length === 0 && (
          <Notice title="No work items yet">The stage waits for a slot on a worker.</Notice>
        )}
        <ul
          aria-label="Worker progress"
          style={{
            height: virtual.getTotalSize(),
            paddingTop: virtual.getVirtualItems()[0]?.start,
          }}
        >
          {virtual.getVirtualItems().map(({ index }) => {
            const name = workers[index] as string;
            return (
              <KeptRow
                key={name}
                name={name}
                columns={timeline.workers[name] as AttemptColumns}
                origin={stage.startTime}
                detail={detail}
                zoom={zoom}
              />
            );
          })}
        </ul>
      </div>
      <footer className="legend timeline-legend">
        <span data-tone="good">Succeeded</span>
        <span data-tone="busy">Running</span>
        <span data-tone="bad">Failed</span>
        <span data-tone="plain">Cancelled</span>
        <span data-tone="warn">Shaded once a straggler</span>
        <div>Dashed: a backup</div>
        <div>▼ a remedy</div>
      </footer>
    </>
  );
}
