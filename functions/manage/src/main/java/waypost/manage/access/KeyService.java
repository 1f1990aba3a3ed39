package waypost.manage.access;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Write;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Role;
import waypost.management.audit.AuditEntry;
import waypost.management.office.Office;

/** Makes and ends one brand's keys, each change with its audit entry under the key {@code actor}. */
record KeyService(Office office, String brandId, String actor) {
    private static final int MAX_WORKING_KEYS = 100;

    ApiKeyRepository.Minted create(String name, Role role) {
        checkRoom();
        ApiKeyRepository.Minted minted = office.keys().mint(brandId, name, role);
        ApiKey key = minted.key();
        office.audit().commit(entry("key.created", null, key), List.of(new Write.Put(key.toItem())));
        return minted;
    }

    /** A key that has leaked can always be replaced: without a grace period, no more keys work than before. */
    ApiKeyRepository.Minted rotate(String id, Duration grace) {
        return Contention.retry(() -> {
            Item stored = require(id);
            ApiKey old = stored.read(ApiKey.class);
            if (old.expiresAt() != null) {
                throw Problem.conflict("key_ended", "This key has already been rotated or revoked. Make a new one.");
            } else if (grace.isPositive()) {
                checkRoom();
            }
            ApiKeyRepository.Minted minted = office.keys().mint(brandId, old.name(), old.role());
            ApiKey ended = old.endingAt(office.clock().instant().plus(grace));
            List<Write> writes = List.of(
                    Write.after(stored.version(), ended.toItem()),
                    new Write.Put(minted.key().toItem()));
            return office.audit().attempt(entry("key.rotated", old, minted.key()), writes, minted);
        });
    }

    void revoke(String id) {
        Contention.retry(() -> {
            Item stored = require(id);
            ApiKey key = stored.read(ApiKey.class);
            ApiKey ended = key.endingAt(office.clock().instant());
            if (ended.equals(key)) {
                return Optional.of(key);
            }
            Write write = Write.after(stored.version(), ended.toItem());
            return office.audit().attempt(entry("key.revoked", key, ended), List.of(write), ended);
        });
    }

    private void checkRoom() {
        Instant now = office.clock().instant();
        long working = office.tables()
                .queryAll(ApiKey.ofBrand(brandId))
                .filter(item -> item.read(ApiKey.class).worksAt(now))
                .count();
        if (working >= MAX_WORKING_KEYS) {
            throw Problem.conflict(
                    "too_many_keys", "A brand may have " + MAX_WORKING_KEYS + " working keys. Revoke one first.");
        }
    }

    private Item require(String id) {
        return office.tables()
                .get(ApiKey.storageKey(id))
                .filter(item -> item.read(ApiKey.class).brandId().equals(brandId))
                .orElseThrow(() -> Problem.notFound("key"));
    }

    private AuditEntry entry(String action, @Nullable ApiKey before, ApiKey after) {
        String subject = (before == null ? after : before).id();
        return office.audit()
                .entry(actor, action, brandId, subject, before == null ? null : KeyView.of(before), KeyView.of(after));
    }
}
