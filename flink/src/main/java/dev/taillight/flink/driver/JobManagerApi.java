package dev.taillight.flink.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.taillight.beam.reach.Reach;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.program.ClusterClientProvider;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.rest.HttpMethodWrapper;
import org.apache.flink.runtime.rest.messages.EmptyMessageParameters;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.ResponseBody;
import org.apache.flink.runtime.rest.messages.RuntimeMessageHeaders;
import org.apache.flink.runtime.rest.util.RestClientException;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;
import org.apache.flink.util.ExceptionUtils;

/**
 * A reach into Flink: its documented REST API, through its own client, which knows the cluster's
 * TLS settings and finds the leading job manager.
 */
public final class JobManagerApi implements AutoCloseable {
  /**
   * How long a cluster of our own may cache its answers. Flink's default delays a job's end by 3 s.
   */
  public static final Duration FRESHNESS = Duration.ofMillis(100);

  private static final Duration ANSWER_WAIT = Duration.ofSeconds(5);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final RestClusterClient<?> client;

  /** Any JSON object. Flink reads it with a Jackson of its own. */
  public static final class Answer extends LinkedHashMap<String, Object> implements ResponseBody {
    private static final long serialVersionUID = 1;
  }

  private JobManagerApi(RestClusterClient<?> client) {
    this.client = client;
  }

  /** The API at the configuration's REST address. */
  public static JobManagerApi at(Configuration settings) {
    try {
      return new JobManagerApi(
          new RestClusterClient<>(settings, StandaloneClusterId.getInstance()));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** On YARN and Kubernetes only the job's client knows where the cluster is. */
  static JobManagerApi of(JobClient job, Configuration settings) {
    return job instanceof ClusterClientJobClientAdapter
        ? new JobManagerApi(
            (RestClusterClient<?>)
                ((ClusterClientProvider<?>) Reach.read(job, "clusterClientProvider"))
                    .getClusterClient())
        : at(settings);
  }

  /** The answer, or a missing node if the job manager knows of no such thing. */
  public JsonNode get(String path) throws IOException {
    CompletableFuture<Answer> answer =
        client.sendRequest(
            new Get(path), EmptyMessageParameters.getInstance(), EmptyRequestBody.getInstance());
    try {
      return JSON.valueToTree(answer.get(ANSWER_WAIT.toMillis(), TimeUnit.MILLISECONDS));
    } catch (ExecutionException e) {
      if (ExceptionUtils.findThrowable(e, RestClientException.class)
          .filter(refusal -> refusal.getHttpResponseStatus().equals(HttpResponseStatus.NOT_FOUND))
          .isPresent()) {
        return JSON.missingNode();
      }
      throw new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw new IOException("no answer in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    } finally {
      answer.cancel(false);
    }
  }

  @Override
  public void close() {
    client.close();
  }

  private record Get(String path)
      implements RuntimeMessageHeaders<EmptyRequestBody, Answer, EmptyMessageParameters> {
    @Override
    public String getTargetRestEndpointURL() {
      return path;
    }

    @Override
    public HttpMethodWrapper getHttpMethod() {
      return HttpMethodWrapper.GET;
    }

    @Override
    public Class<EmptyRequestBody> getRequestClass() {
      return EmptyRequestBody.class;
    }

    @Override
    public EmptyMessageParameters getUnresolvedMessageParameters() {
      return EmptyMessageParameters.getInstance();
    }

    @Override
    public Class<Answer> getResponseClass() {
      return Answer.class;
    }

    @Override
    public HttpResponseStatus getResponseStatusCode() {
      return HttpResponseStatus.OK;
    }

    @Override
    public String getDescription() {
      return path;
    }
  }
}
