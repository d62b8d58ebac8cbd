package dev.taillight.portable.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.beam.model.pipeline.v1.RunnerApi;
import org.apache.beam.vendor.grpc.v1p69p0.com.google.protobuf.InvalidProtocolBufferException;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Brings what a submitter has staged to the executors through Spark, so they need no shared folder.
 */
public final class StagedFiles {
  static final String GO_BINARY = "worker";

  private StagedFiles() {}

  public static void ship(List<RunnerApi.ArtifactInformation> artifacts, JavaSparkContext context)
      throws IOException {
    for (RunnerApi.ArtifactInformation artifact : artifacts) {
      Path link = pathOf(artifact).resolveSibling(shippedName(artifact));
      if (!Files.exists(link)) {
        Files.createSymbolicLink(link, pathOf(artifact));
        context.addFile(link.toUri().toString());
      }
    }
  }

  /** Copies each to the name that its SDK looks for. */
  static void fetch(List<RunnerApi.ArtifactInformation> artifacts, Path folder) throws IOException {
    for (RunnerApi.ArtifactInformation artifact : artifacts) {

      String name =
          switch (artifact.getRoleUrn()) {
            case "beam:artifact:role:staging_to:v1" ->
                RunnerApi.ArtifactStagingToRolePayload.parseFrom(artifact.getRolePayload())
                    .getStagedName();
            case "beam:artifact:role:go_worker_binary:v1" -> GO_BINARY;
            default -> String.valueOf(pathOf(artifact).getFileName());
          };
      Files.copy(
          Path.of(SparkFiles.get(shippedName(artifact))),
          folder.resolve(String.valueOf(Path.of(name).getFileName())),
          StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** Spark would unpack a file whose name ends as an archive's does. */
  private static String shippedName(RunnerApi.ArtifactInformation artifact)
      throws InvalidProtocolBufferException {
    return pathOf(artifact).getFileName() + ".staged";
  }

  private static Path pathOf(RunnerApi.ArtifactInformation artifact)
      throws InvalidProtocolBufferException {
    return Path.of(RunnerApi.ArtifactFilePayload.parseFrom(artifact.getTypePayload()).getPath());
  }
}
