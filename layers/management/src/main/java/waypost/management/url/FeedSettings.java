package waypost.management.url;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.stop.Listing;
import waypost.core.storage.Secrets;
import waypost.core.storage.Stored;
import waypost.management.api.ApiJson;
import waypost.management.api.Checks;

/**
 * The feeds secret. Nothing is on by default, because each source has its own licence.
 *
 * @param sharedHosts hosts with many owners, besides the built-in ones: a feed can list their pages, never the whole
 * @param ignore hosts and URLs that a feed lists wrongly
 */
public record FeedSettings(
        @JsonProperty("feeds") List<Feed> feeds,
        @JsonProperty("sharedHosts") List<String> sharedHosts,
        @JsonProperty("ignore") List<String> ignore,
        @JsonProperty("webRisk") @Nullable WebRiskSettings webRisk)
        implements Stored {
    private static final int MAX_FEEDS = 10;
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9-]{0,39}");

    /** A host entry covers its subdomains, so listing one of these would stop the links of everyone who uses it. */
    private static final Set<String> SHARED_HOSTS = Set.of(
            "amazonaws.com",
            "s3.amazonaws.com",
            "cloudfront.net",
            "google.com",
            "docs.google.com",
            "drive.google.com",
            "sites.google.com",
            "forms.gle",
            "storage.googleapis.com",
            "blogspot.com",
            "web.app",
            "firebaseapp.com",
            "github.com",
            "github.io",
            "raw.githubusercontent.com",
            "dropbox.com",
            "onedrive.live.com",
            "forms.office.com",
            "sharepoint.com",
            "azurewebsites.net",
            "pages.dev",
            "workers.dev",
            "netlify.app",
            "vercel.app",
            "myshopify.com",
            "wordpress.com",
            "wixsite.com",
            "weebly.com",
            "facebook.com",
            "instagram.com",
            "youtube.com",
            "t.me",
            "wa.me",
            "linktr.ee",
            "co.uk",
            "co.in",
            "com.au",
            "com.br");

    public enum Format {
        @JsonProperty("urlhaus")
        URLHAUS,
        @JsonProperty("openphish")
        OPENPHISH,
        @JsonProperty("urls")
        URLS,
        @JsonProperty("hosts")
        HOSTS
    }

    /** The address and headers often hold a key, so they are never logged or shown. */
    public record Feed(
            @JsonProperty("name") String name,
            @JsonProperty("url") String url,
            @JsonProperty("format") Format format,
            @JsonProperty("headers") Map<String, String> headers) {}

    public record WebRiskSettings(
            @JsonProperty("key") String key,
            @JsonProperty("recheckHours") @Nullable Integer recheckHours,
            @JsonProperty("lookupsPerHour") @Nullable Integer lookupsPerHour,
            @JsonProperty("url") @Nullable String url) {}

    /** Refuses, naming the field, a secret that is not as it should be. */
    public static FeedSettings read(Secrets secrets) {
        String json =
                secrets.get(Secrets.Name.FEEDS).filter(text -> !text.isBlank()).orElse("{}");
        FeedSettings settings = ApiJson.bind(ApiJson.parse(json.getBytes(UTF_8)), FeedSettings.class);
        List<String> names = Checks.each(
                "feeds",
                settings.feeds,
                MAX_FEEDS,
                (field, feed) -> Checks.shape(
                        field + ".name", feed.name(), NAME, "use up to 40 lower-case letters, digits or '-'"));
        if (Set.copyOf(names).size() < names.size()) {
            throw Problem.invalid("feeds", "give each feed a name of its own");
        }
        return settings;
    }

    /** Whether the host is on the built-in list of those with many owners. */
    public static boolean isKnownToBeShared(String host) {
        return SHARED_HOSTS.contains(host);
    }

    /** Whether Waypost acts on an entry. */
    public boolean actsOn(Listing listing) {
        if (listing.isHost()) {
            String site = listing.host().replaceFirst("^www\\.", "");
            if (!site.contains(".")
                    || SHARED_HOSTS.contains(site)
                    || sharedHosts.contains(site)
                    || sharedHosts.contains(listing.host())) {
                return false;
            }
        }
        return ignore.stream()
                .filter(text -> text.toLowerCase(Locale.ROOT).contains(listing.host()))
                .noneMatch(text -> Listings.ofHost(text)
                        .or(() -> Listings.ofUrl(text))
                        .filter(listing::equals)
                        .isPresent());
    }
}
