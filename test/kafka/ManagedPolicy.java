import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/**
 * A broker's policy for the tests. Topics whose names start with "cloud" get limits like Confluent Cloud's, and those that
 * start with "capped" may keep only so much. Other topics are free.
 */
public class ManagedPolicy implements CreateTopicPolicy, AlterConfigPolicy {
  private static final long MIB = 1 << 20, HOUR = 3_600_000, DAY = 24 * HOUR;
  private static final Set<String> FIXED = Set.of("compression.type", "unclean.leader.election.enable");

  public void validate(CreateTopicPolicy.RequestMetadata request) {
    if (request.topic().startsWith("cloud") && request.numPartitions() > 10)
      throw new PolicyViolationException("You may not create more than the maximum number of partitions");
    check(request.topic(), request.configs());
  }

  public void validate(AlterConfigPolicy.RequestMetadata request) {
    check(request.resource().name(), request.configs());
  }

  private static void check(String topic, Map<String, String> configs) {
    if (topic.startsWith("cloud")) {
      for (String name : FIXED)
        if (configs.get(name) != null)
          throw new PolicyViolationException("Altering config property '" + name + "' is disallowed.");
      within(configs, "segment.bytes", 50 * MIB, 1024 * MIB);
      within(configs, "segment.ms", 4 * HOUR, Long.MAX_VALUE);
      within(configs, "max.compaction.lag.ms", 7 * DAY, Long.MAX_VALUE);
      within(configs, "min.insync.replicas", 1, 2);
      within(configs, "max.message.bytes", 0, 8 * MIB);
    }
    if (topic.startsWith("capped")) {
      within(configs, "retention.ms", 0, 7 * DAY);
      within(configs, "retention.bytes", 0, 1024 * MIB);
    }
  }

  private static void within(Map<String, String> configs, String name, long least, long most) {
    if (configs.get(name) == null) return;
    long value = Long.parseLong(configs.get(name));
    String subject = "Config property '" + name + "' with value '" + value + "' is ";
    if (value < least)
      throw new PolicyViolationException(subject + "lower than the minimum allowed value of " + least + ".");
    if (value > most)
      throw new PolicyViolationException(subject + "higher than the maximum allowed value of " + most + ".");
  }

  public void configure(Map<String, ?> settings) {}

  public void close() {}
}
