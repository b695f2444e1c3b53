import java.io.IOException;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerExtensionsValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;

/** Kafka's own validator of JWTs, which also wants the extension that names a cluster, as Confluent Cloud does. */
public class ClusterValidator extends OAuthBearerValidatorCallbackHandler {
  @Override
  public void handle(Callback[] callbacks) throws IOException, UnsupportedCallbackException {
    super.handle(callbacks);
    for (Callback callback : callbacks)
      if (callback instanceof OAuthBearerExtensionsValidatorCallback check
          && !"lkc-1".equals(check.inputExtensions().map().get("logicalCluster")))
        check.error("logicalCluster", "no such cluster");
  }
}
