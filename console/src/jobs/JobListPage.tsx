import "./jobs.css";
import { isActive, type JobSummary, listJobs } from "../api/jobs";
import { usePolled } from "../api/polling";
import { jobUrl } from "../job/view";
import { formatCount, formatName, formatSpan, formatTime } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { useTitle } from "../ui/location";
import { LoadFailure, Notice, StaleBanner } from "../ui/Notice";
import { Status } from "../ui/Status";

export function JobListPage() {
  useTitle("Jobs");
  const { data: jobs, error, readTime } = usePolled(listJobs, () => true);
  if (!jobs) {
    return error ? <LoadFailure what="the jobs" error={error} /> : null;
  }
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
      </header>
      {jobs.length === 0 ? (
        <NoJobs />
      ) : (
        <div className="job-list">
          <table aria-label="Jobs">
            <thead>
              <tr>
                <th>State</th>
                <th>Name</th>
                <th>Engine</th>
                <th>Started</th>
                <th className="number">Duration</th>
                <th>Stragglers</th>
                <th>Job ID</th>
              </tr>
            </thead>
            <tbody>
              {jobs.map((job) => (
                <JobRow key={job.id} job={job} now={readTime} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}

function JobRow({ job, now }: { job: JobSummary; now: number }) {
  return (
    <tr>
      <td>
        <Status state={job.state} />
      </td>
      <td className="job-name clip">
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
