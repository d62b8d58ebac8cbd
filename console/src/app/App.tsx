import "./app.css";
import { ExplorerPage } from "../explorer/ExplorerPage";
import { JobPage } from "../job/JobPage";
import { JobListPage } from "../jobs/JobListPage";
import { Link } from "../ui/Link";
import { useUrl } from "../ui/location";
import { Notice } from "../ui/Notice";
import logo from "./logo.svg";
import { ShortcutHelp } from "./ShortcutHelp";

export function App() {
  const { pathname } = useUrl();
  return (
    <>
      <header className="top-bar">
        <Link to="/" className="brand">
          <img src={logo} alt="" width={20} height={20} />
          Taillight
        </Link>
        <nav aria-label="Main">
          <Link to="/" aria-current={pathname === "/" ? "page" : undefined}>
            Jobs
          </Link>
          <Link to="/logs" aria-current={pathname === "/logs" ? "page" : undefined}>
            Logs Explorer
          </Link>
        </nav>
        <ShortcutHelp />
      </header>
      <main>
        <Page path={pathname} />
      </main>
    </>
  );
}

function Page({ path }: { path: string }) {
  const jobId = /^\/jobs\/([\w-]+)$/.exec(path)?.[1];
  if (jobId) {
    return <JobPage key={jobId} id={jobId} />;
  }
  if (path === "/logs") {
    return <ExplorerPage />;
  }
  if (path === "/") {
    return <JobListPage />;
  }
  return (
    <Notice title="No such page">
      Check the address, or pick a job from <Link to="/">the list</Link>.
    </Notice>
  );
}
