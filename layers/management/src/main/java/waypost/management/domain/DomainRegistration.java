package waypost.management.domain;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;

/**
 * One brand's request for a domain. Any number of brands may register one, so an unproven request locks nobody out.
 *
 * @param token what the brand publishes in a TXT record to prove that the domain is its own
 * @param verification present on the one registration that holds the domain
 */
public record DomainRegistration(
        @JsonProperty("domain") Domain domain,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("token") String token,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("content") Content content,
        @JsonProperty("verification") @Nullable Verification verification,
        @JsonProperty("version") long version)
        implements Stored {
    static final String PROOF_PREFIX = "waypost-verification=";

    public enum Verifier {
        @JsonProperty("dns")
        DNS,
        @JsonProperty("operator")
        OPERATOR
    }

    public record Verification(
            @JsonProperty("at") Instant at,
            @JsonProperty("by") Verifier by) {}

    /** What the domain answers besides links. The association files are JSON text. */
    public record Content(
            @JsonProperty("rootRedirect") @Nullable Destination rootRedirect,
            @JsonProperty("unknownRedirect") @Nullable Destination unknownRedirect,
            @JsonProperty("robotsTxt") @Nullable String robotsTxt,

            @JsonProperty("appleAppSiteAssociation") @Nullable
            String appleAppSiteAssociation,

            @JsonProperty("assetLinks") @Nullable String assetLinks) {
        public @Nullable JsonNode appleJson() {
            return parse(appleAppSiteAssociation);
        }

        public @Nullable JsonNode assetLinksJson() {
            return parse(assetLinks);
        }

        private static @Nullable JsonNode parse(@Nullable String json) {
            return json == null ? null : Json.read(json, JsonNode.class);
        }
    }

    public static DomainRegistration create(Domain domain, String brandId, Content content, Instant now) {
        return new DomainRegistration(domain, brandId, newToken(), now, content, null, 1);
    }

    /** Where the TXT record goes. It cannot be the domain itself, whose CNAME allows no other record beside it. */
    public static String proofName(Domain domain) {
        return "_waypost." + domain.name();
    }

    public String proofValue() {
        return PROOF_PREFIX + token;
    }

    public boolean isVerified() {
        return verification != null;
    }

    DomainRegistration edited(Content newContent) {
        return new DomainRegistration(domain, brandId, token, createdAt, newContent, verification, version + 1);
    }

    DomainRegistration verified(Verification proof) {
        return new DomainRegistration(domain, brandId, token, createdAt, content, proof, version + 1);
    }

    /** With a new token, so that a record left behind in DNS cannot win the domain back. */
    DomainRegistration displaced() {
        return new DomainRegistration(domain, brandId, newToken(), createdAt, content, null, version + 1);
    }

    /** All that the redirect needs to know. */
    Site toSite() {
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
        return new Site(domain, brandId, content.rootRedirect(), content.unknownRedirect(), files);
    }

    private static String newToken() {
        return Tokens.random(32);
    }
}
