package waypost.bulk.recipient;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import waypost.core.campaign.CodeSeed;
import waypost.core.link.Code;
import waypost.core.storage.Hmac;
import waypost.core.storage.Tokens;
import waypost.management.link.Codes;
import waypost.management.link.WordFilter;

/**
 * Each row's candidate codes: a hash of row and attempt under the job's secret, or of key and attempt under the campaign's.
 * They are the same on every run, cannot be guessed from other rows' codes, and need no counter that a restored backup
 * could roll back. Not thread-safe.
 */
public final class RowCodes {
    private static final int MAX_ATTEMPTS = 200;
    private static final int DIGEST_BYTES = 15;

    private final Mac mac;
    private final int wordList;
    private final long codes;

    public RowCodes(CodeSeed seed, long codes) {
        this.wordList = seed.wordList();
        this.codes = codes;
        this.mac = Hmac.withKey(seed.secret().getBytes(UTF_8));
    }

    public Stream<Code> of(long row) {
        return candidates(ByteBuffer.allocate(Long.BYTES).putLong(row).array());
    }

    /** What a link stores in place of a key, which may be a phone number. No code can be derived from it without the secret. */
    String digest(String key) {
        byte[] hash = mac.doFinal(("key:" + key).getBytes(UTF_8));
        return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(hash, DIGEST_BYTES));
    }

    Stream<Code> ofDigest(String digest) {
        return candidates(("code:" + digest).getBytes(UTF_8));
    }

    private Stream<Code> candidates(byte[] whose) {
        return IntStream.range(0, MAX_ATTEMPTS)
                .mapToObj(attempt -> candidate(whose, attempt))
                .filter(text -> WordFilter.allows(text, wordList))
                .map(Code::new);
    }

    private String candidate(byte[] whose, int attempt) {
        mac.update(whose);
        byte[] hash =
                mac.doFinal(ByteBuffer.allocate(Integer.BYTES).putInt(attempt).array());
        long number = Long.remainderUnsigned(ByteBuffer.wrap(hash).getLong(), codes);
        char[] text = new char[Codes.GENERATED_LENGTH];
        for (int i = 0; i < text.length; i++, number /= Tokens.BASE62.length()) {
            text[i] = Tokens.BASE62.charAt((int) (number % Tokens.BASE62.length()));
        }
        return new String(text);
    }
}
