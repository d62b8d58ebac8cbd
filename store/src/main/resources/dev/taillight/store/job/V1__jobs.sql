-- What a list shows of each job. All of it but the clock can be derived from job_update.
CREATE TABLE job (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  project TEXT NOT NULL,
  region TEXT NOT NULL,
  engine TEXT NOT NULL,
  streaming INTEGER NOT NULL,
  state TEXT NOT NULL,
  create_time INTEGER NOT NULL,
  state_time INTEGER NOT NULL,
  clock INTEGER NOT NULL,
  stragglers INTEGER NOT NULL
) STRICT;

CREATE INDEX job_by_age ON job (create_time, id);

-- The latest update of each key, as wire JSON. Position is the order of first appearance.
CREATE TABLE job_update (
  position INTEGER PRIMARY KEY,
  job TEXT NOT NULL,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  json BLOB NOT NULL,
  UNIQUE (job, kind, key)
) STRICT;

-- The latest report of each sender that changed the job or was its last.
CREATE TABLE job_sender (
  job TEXT NOT NULL,
  sender TEXT NOT NULL,
  worker TEXT NOT NULL,
  sequence INTEGER NOT NULL,
  finished INTEGER NOT NULL,
  PRIMARY KEY (job, sender)
) STRICT, WITHOUT ROWID;

-- What is asked of a job's workers, as wire JSON. A row may come before its job's.
CREATE TABLE job_directives (
  job TEXT PRIMARY KEY,
  json BLOB NOT NULL
) STRICT;
