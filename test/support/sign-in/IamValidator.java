import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.*;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;

/**
 * Stands in for Amazon MSK. A token is a URL in base64url that is presigned for kafka-cluster:Connect, and this works out
 * its Signature Version 4 again, with none of AWS's code, for one made-up key in eu-west-1.
 */
public class IamValidator implements AuthenticateCallbackHandler {
  private static final String HOST = "kafka.eu-west-1.amazonaws.com";

  record Token(String value, Set<String> scope, long lifetimeMs, String principalName, Long startTimeMs)
      implements OAuthBearerToken {}

  public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> entries) {}

  public void close() {}

  public void handle(Callback[] callbacks) {
    for (Callback callback : callbacks) {
      if (!(callback instanceof OAuthBearerValidatorCallback check)) continue;
      try {
        check.token(verify(check.tokenValue()));
      } catch (Exception error) {
        check.error("invalid_token", null, null);
      }
    }
  }

  private static Token verify(String token) throws Exception {
    URI url = new URI(new String(Base64.getUrlDecoder().decode(token), UTF_8));
    Map<String, String> query = new TreeMap<>();
    for (String pair : url.getRawQuery().split("&")) query.put(pair.split("=")[0], pair.split("=")[1]);
    String signature = query.remove("X-Amz-Signature");
    query.remove("User-Agent");
    String date = query.get("X-Amz-Date");
    String scope = date.substring(0, 8) + "/eu-west-1/kafka-cluster/aws4_request";
    StringJoiner pairs = new StringJoiner("&");
    query.forEach((name, value) -> pairs.add(name + "=" + value));
    String request = String.join("\n", "GET", "/", pairs.toString(), "host:" + HOST, "", "host", sha256(""));
    byte[] key = "AWS4made-up-secret".getBytes(UTF_8);
    for (String part : scope.split("/")) key = hmac(key, part);
    byte[] expected = hmac(key, String.join("\n", "AWS4-HMAC-SHA256", date, scope, sha256(request)));
    if (!HexFormat.of().formatHex(expected).equals(signature)
        || !HOST.equals(url.getHost())
        || !"kafka-cluster%3AConnect".equals(query.get("Action"))
        || !"made-up-session".equals(query.get("X-Amz-Security-Token"))
        || !("MADEUPKEY/" + scope).equals(URLDecoder.decode(query.get("X-Amz-Credential"), UTF_8)))
      throw new SecurityException();
    long start = Instant.from(DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssX").parse(date)).toEpochMilli();
    return new Token(token, Set.of(), start + 1000 * Long.parseLong(query.get("X-Amz-Expires")), "iam", start);
  }

  private static String sha256(String text) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
  }

  private static byte[] hmac(byte[] key, String text) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
