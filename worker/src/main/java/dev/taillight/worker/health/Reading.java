package dev.taillight.worker.health;

/**
 * The JVM at one moment.
 *
 * @param nanos a monotonic clock
 * @param gcMillis how long garbage collection has stopped the JVM for, since it started
 */
record Reading(long nanos, long gcMillis, long heapUsed, long heapLimit) {}
