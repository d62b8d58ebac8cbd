package dev.taillight.analysis;

import dev.taillight.model.job.WorkItem;

/** A work item far behind its finished peers, whose median time is {@code peerMillis}. */
record Lag(WorkItem item, long peerMillis) {}
