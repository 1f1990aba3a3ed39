package waypost.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Unguessable base62 text. Its source is {@link SecureRandom}, the one generator that is safe under SnapStart. */
public final class Tokens {
    public static final String BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    public static String random(int length) {
        StringBuilder token = new StringBuilder(length);
        byte[] bytes = new byte[length + 4];
        while (token.length() < length) {
            RANDOM.nextBytes(bytes);
            for (int i = 0; i < bytes.length && token.length() < length; i++) {
                int sixBits = bytes[i] & 63;
                if (sixBits < BASE62.length()) {
                    token.append(BASE62.charAt(sixBits));
                }
            }
        }
        return token.toString();
    }

    /** A number from 0 up to but not including the bound, which no other restored environment draws in step. */
    public static long below(long bound) {
        return RANDOM.nextLong(bound);
    }

    /** A new id such as {@code cmp_3kTMd92LqPz7XaB1}. */
    public static String id(String kind) {
        return kind + "_" + random(16);
    }

    /** Whether the text could be an id. What fails this names nothing, and is kept out of keys. */
    public static boolean isId(String text) {
        return !text.isEmpty() && text.length() <= 64 && text.chars().allMatch(c -> c == '_' || BASE62.indexOf(c) >= 0);
    }

    /** SHA-256, in hexadecimal. */
    public static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Compares in a time that says nothing of where the two differ. */
    public static boolean same(String secret, String offered) {
        return MessageDigest.isEqual(secret.getBytes(UTF_8), offered.getBytes(UTF_8));
    }
}
