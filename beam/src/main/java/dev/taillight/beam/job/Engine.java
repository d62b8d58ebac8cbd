package dev.taillight.beam.job;

import java.util.Optional;

/**
 * The engine that a job is about to run on.
 *
 * @param ownsWorkers whether its workers are started for this job alone
 * @param remoteMaster the cluster's address, if its workers may be on other machines
 */
public record Engine(
    String name, String version, boolean ownsWorkers, Optional<String> remoteMaster) {}
