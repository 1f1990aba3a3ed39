package waypost.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.security.GeneralSecurityException;
import java.text.Normalizer;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import waypost.core.storage.Tokens;

/** A link's password as PBKDF2-HMAC-SHA256, which the JDK has, so that redirect needs no further library. */
public record PasswordHash(
        @JsonProperty("iterations") int iterations,
        @JsonProperty("salt") String salt,
        @JsonProperty("hash") String hash) {
    public static final int MAX_PASSWORD_LENGTH = 128;

    private static final int ITERATIONS = 600_000;

    public static PasswordHash of(String password) {
        String salt = Tokens.random(22);
        return new PasswordHash(ITERATIONS, salt, derive(password, salt, ITERATIONS));
    }

    public boolean matches(String password) {
        return !password.isEmpty()
                && password.length() <= MAX_PASSWORD_LENGTH
                && Tokens.same(hash, derive(password, salt, iterations));
    }

    private static String derive(String password, String salt, int iterations) {
        // Keyboards differ in whether they send an accent apart from its letter.
        char[] letters = Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
        try {
            byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(letters, salt.getBytes(UTF_8), iterations, 256))
                    .getEncoded();
            return Base64.getEncoder().encodeToString(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
