import "./jobs.css";
import { countErrorsByJob } from "../api/errors";
import { isActive, type JobSummary, listJobs } from "../api/jobs";
import { usePolled } from "../api/polling";
import { CancelButton } from "../job/CancelButton";
import { jobUrl } from "../job/view";
import { DataTable } from "../ui/DataTable";
import { formatCount, formatName, formatSpan, formatTime } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { navigate, useTitle, useUrl } from "../ui/location";
import { LoadFailure, Notice, StaleBanner } from "../ui/Notice";
import { Status } from "../ui/Status";
import { TextFilter } from "../ui/TextFilter";

export function JobListPage() {
  useTitle("Jobs");
  const { data: jobs, error, readTime } = usePolled(listJobs, () => true);
  const errors = usePolled(countErrorsByJob, () => false).data;
  const search = useUrl().searchParams.get("search") ?? "";
  if (!jobs) {
    return error ? <LoadFailure what="the jobs" error={error} /> : null;
  }
  const words = search.toLowerCase().split(/\s+/);
  const shown = jobs.filter(({ name, id, engine, state, project }) =>
    words.every((word) =>
      `${name} ${id} ${engine} ${state === "DONE" ? "done succeeded" : state} ${project}`
        .toLowerCase()
        .includes(word),
    ),
  );
  const running = jobs.filter((job) => job.state === "RUNNING").length;
  return (
    <>
      {error && <StaleBanner error={error} readTime={readTime} />}
      <header className="page-header">
        <h1>Jobs</h1>
        {jobs.length > 0 && (
          <span className="muted">
            {formatCount(jobs.length, "job")}
            {running > 0 && `, ${running} running`}
          </span>
        )}
        <span className="push" />
        <TextFilter
          label="Search jobs"
          placeholder="Search by name, id, engine or state"
          text={search}
          onChange={(text) =>
            navigate(
              text ? `/?${new URLSearchParams({ search: text })}` : "/",
              search ? "replaceState" : "pushState",
            )
          }
        />
      </header>
      {jobs.length === 0 ? (
        <NoJobs />
      ) : (
        <div className="page scroller">
          <DataTable
            label="Jobs"
            headings={[
              "State",
              "Name",
              "Engine",
              "Started",
              "#Duration",
              "Errors",
              "Stragglers",
              "Job ID",
              "Actions",
            ]}
          >
            {shown.map((job) => (
              <JobRow
                key={job.id}
                job={job}
                errors={errors && (errors[job.id] ?? 0)}
                now={readTime}
              />
            ))}
          </DataTable>
          {shown.length === 0 && (
            <Notice title="No job matches">
              Try fewer words, or see <Link to="/">all jobs</Link>.
            </Notice>
          )}
        </div>
      )}
    </>
  );
}

function JobRow({ job, errors, now }: { job: JobSummary; errors?: number; now: number }) {
  return (
    <tr>
      <td>
        <Status state={job.state} />
      </td>
      <td className="job-name grow clip">
        <Link to={jobUrl(job.id)} title={job.name}>
          {job.name || job.id}
        </Link>
      </td>
      <td>{formatName(job.engine)}</td>
      <td>{formatTime(job.createTime)}</td>
      <td className="number">
        {formatSpan(job.createTime, isActive(job.state) ? now : job.endTime)}
      </td>
      <td>
        {errors ? (
          <Link className="badge" data-tone="bad" to={jobUrl(job.id, { tab: "diagnostics" })}>
            <Icon name="failed" />
            {formatCount(errors, "error group")}
          </Link>
        ) : (
          errors === 0 && <span className="muted">None</span>
        )}
      </td>
      <td>
        {job.stragglers > 0 ? (
          <span className="badge" data-tone="warn">
            <Icon name="warning" />
            {formatCount(job.stragglers, "straggler")}
          </span>
        ) : (
          <span className="muted">None</span>
        )}
      </td>
      <td className="muted">
        <code>{job.id}</code>
      </td>
      <td className="job-actions">{isActive(job.state) && <CancelButton job={job} />}</td>
    </tr>
  );
}

function NoJobs() {
  return (
    <Notice title="No jobs yet">
      A job appears here as soon as it starts.
      <div className="first-steps">
        <p>Try the sample jobs</p>
        <pre>taillight demo</pre>
        <p>Run your own jar on an embedded cluster</p>
        <pre>taillight run app.jar</pre>
        <p>Or, on your own cluster, add the library and these pipeline options</p>
        <pre>--runner=TaillightSparkRunner --taillightUrl={window.location.origin}</pre>
      </div>
    </Notice>
  );
}
