package dev.taillight.analysis;

import dev.taillight.model.job.Straggler;
import org.jspecify.annotations.Nullable;

/** Why a work item lags: the part of a {@link Straggler} that depends on its cause. */
record Diagnosis(
    Straggler.Cause cause,
    String step,
    Straggler.@Nullable HotKey hotKey,
    String evidence,
    String advice) {}
