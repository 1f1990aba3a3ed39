package waypost.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;

/**
 * The keys under which visitors are hashed: one for each brand and calendar day in its zone. A key expires with the
 * raw logs, after which nobody can test an address against a hash.
 */
final class VisitorKeys {
    private static final Duration KEY_LIFETIME = Duration.ofDays(7);
    private static final String ALGORITHM = "HmacSHA256";
    private static final int HASH_BYTES = 12;

    record Secret(@JsonProperty("secret") String secret) implements Stored {}

    private record BrandDay(String brandId, LocalDate day) {}

    /** Hashes under one key, for one thread. */
    record Hasher(Mac mac) {
        String hash(String text) {
            return Base64.getUrlEncoder().encodeToString(Arrays.copyOf(mac.doFinal(text.getBytes(UTF_8)), HASH_BYTES));
        }
    }

    /** The hashers of one batch. */
    final class Hashers {
        private final Map<String, ZoneId> zoneOfBrand = new HashMap<>();
        private final Map<BrandDay, Hasher> made = new HashMap<>();

        Hasher of(String brandId, Instant at) {
            ZoneId zone = zoneOfBrand.computeIfAbsent(brandId, zones::get);
            BrandDay day = new BrandDay(brandId, LocalDate.ofInstant(at, zone));
            return made.computeIfAbsent(day, _ -> hasher(secrets.get(day)));
        }
    }

    private final Tables tables;
    private final BrandRepository brands;
    private final Clock clock;
    private final LoadingCache<String, ZoneId> zones;
    private final LoadingCache<BrandDay, Secret> secrets;

    VisitorKeys(Tables tables, BrandRepository brands, Clock clock) {
        this.brands = brands;
        this.tables = tables;
        this.clock = clock;
        this.zones = cache().build(this::readZone);
        this.secrets = cache().build(this::readOrMakeSecret);
    }

    Hashers hashers() {
        return new Hashers();
    }

    private Caffeine<Object, Object> cache() {
        return Caffeine.newBuilder()
                .maximumSize(50_000)
                .expireAfterWrite(Duration.ofMinutes(1))
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()));
    }

    private ZoneId readZone(String brandId) {
        return brands.find(brandId).map(Brand::timeZone).orElse(ZoneOffset.UTC);
    }

    private Secret readOrMakeSecret(BrandDay day) {
        Key key = TableName.SCRATCH.key("visitor-key#" + day.brandId() + "#" + day.day());
        return Contention.retry(() -> tables.get(key)
                .map(item -> item.read(Secret.class))
                .or(() -> {
                    Secret fresh = new Secret(Tokens.random(43));
                    Item item = Item.of(key, fresh).expiring(clock.instant().plus(KEY_LIFETIME));
                    return tables.write(new Write.PutIfAbsent(item)) ? Optional.of(fresh) : Optional.empty();
                }));
    }

    private static Hasher hasher(Secret key) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.secret().getBytes(UTF_8), ALGORITHM));
            return new Hasher(mac);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
