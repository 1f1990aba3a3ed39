package waypost.onboarding;

import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.domain.Site;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.TableName;
import waypost.token.Tokens;

/**
 * One brand's claim to a domain. Any number of brands may claim one, so an idle claim locks nobody out.
 *
 * @param token what the brand publishes in a TXT record to prove the claim
 * @param verification present on the one registration that holds the domain
 */
public record Registration(
        Domain domain,
        String brandId,
        String token,
        Instant createdAt,
        Content content,
        @Nullable Verification verification,
        long version) {

    public enum Verifier {
        DNS,
        OPERATOR
    }

    public record Verification(Instant at, Verifier by) {}

    /** What the domain answers besides links. The association files are JSON text. */
    public record Content(
            @Nullable Destination rootRedirect,
            @Nullable Destination unknownRedirect,
            @Nullable String robotsTxt,
            @Nullable String appleAppSiteAssociation,
            @Nullable String assetLinks) {}

    public static Registration create(Domain domain, String brandId, Content content, Instant now) {
        return new Registration(domain, brandId, newToken(), now, content, null, 1);
    }

    public static Key storageKey(Domain domain, String brandId) {
        return TableName.CONTROL.key(Hosting.partition(domain), "brand#" + brandId);
    }

    public static Query ofDomain(Domain domain) {
        return Query.of(TableName.CONTROL, Hosting.partition(domain)).startingWith("brand#");
    }

    public static Query ofBrand(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "domains#" + brandId);
    }

    public static Query all() {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "domains");
    }

    /** Where the TXT record goes. It cannot be the domain itself, whose CNAME allows no other record beside it. */
    public static String proofName(Domain domain) {
        return "_waypost." + domain.name();
    }

    public String proofValue() {
        return "waypost-verification=" + token;
    }

    public boolean isVerified() {
        return verification != null;
    }

    Registration edited(Content newContent) {
        return new Registration(domain, brandId, token, createdAt, newContent, verification, version + 1);
    }

    Registration verified(Verification proof) {
        return new Registration(domain, brandId, token, createdAt, content, proof, version + 1);
    }

    /** With a new token, so that a record left behind in DNS cannot win the domain back. */
    Registration displaced() {
        return new Registration(domain, brandId, newToken(), createdAt, content, null, version + 1);
    }

    Item toItem() {
        return Item.of(storageKey(domain, brandId), this)
                .withVersion(version)
                .indexed(Index.BY_OWNER, "domains#" + brandId, domain.name())
                .indexed(Index.BY_TOPIC, "domains", domain.name() + " " + brandId);
    }

    /** All that the redirect needs to know. */
    Item toSiteItem() {
        Map<String, String> files = new TreeMap<>();
        if (content.robotsTxt() != null) {
            files.put("/robots.txt", content.robotsTxt());
        }
        if (content.appleAppSiteAssociation() != null) {
            files.put("/.well-known/apple-app-site-association", content.appleAppSiteAssociation());
            files.put("/apple-app-site-association", content.appleAppSiteAssociation());
        }
        if (content.assetLinks() != null) {
            files.put("/.well-known/assetlinks.json", content.assetLinks());
        }
        return Item.of(
                Site.storageKey(domain),
                new Site(domain, brandId, content.rootRedirect(), content.unknownRedirect(), files));
    }

    private static String newToken() {
        return Tokens.random(32);
    }
}
