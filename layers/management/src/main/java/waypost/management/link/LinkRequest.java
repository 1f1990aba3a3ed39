package waypost.management.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.AppTargets;
import waypost.core.link.LinkPreview;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.routing.Routing;
import waypost.core.routing.RoutingPart;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.management.api.Checks;

/**
 * A link as its owner asks for it. It checks the fields that stand alone; {@link LinkSettingsCheck} checks those that
 * depend on the brand or the campaign.
 */
public record LinkRequest(
        @JsonPropertyDescription("Required, unless the link fills its campaign's template with values") @Nullable
        String destination,

        @JsonPropertyDescription("The code to use instead of a generated one") @Nullable
        String alias,

        @JsonPropertyDescription("One of the brand's verified domains; else the campaign's, or the shared one")
        @Nullable
        String domain,

        @JsonPropertyDescription("An SMS sender header, which makes the path /SENDER/CODE") @Nullable
        String sender,

        @Nullable Instant expiresAt,
        @Nullable String campaignId,

        @JsonPropertyDescription("A value for each of the campaign's placeholders")
        Map<String, String> values,

        @Nullable String title,
        List<String> tags,

        @JsonPropertyDescription("301, 302 (the default), 307 or 308") @Nullable
        Integer redirectStatus,

        @JsonPropertyDescription("Whether a tap's query is added to the destination; true by default") @Nullable
        Boolean forwardQuery,

        @Nullable Utm utm,

        @JsonPropertyDescription("Tried in order; the first that matches decides")
        List<Rule> rules,

        @JsonPropertyDescription("Shares out the viewers whom no rule matched")
        List<Variant> split,

        @Nullable String password,

        @JsonPropertyDescription("The link expires shortly after this many clicks") @Nullable
        Long maxClicks,

        @JsonPropertyDescription("Where the link leads once it has expired") @Nullable
        String fallback,

        @JsonPropertyDescription("One name. A link without a folder is in its campaign's") @Nullable
        String folder,

        @JsonPropertyDescription("The brand's own id for the link, which none of its other links may have") @Nullable
        String externalId,

        @JsonPropertyDescription("The brand's own names and texts, which come back with the link and its events")
        Map<String, String> metadata,

        @JsonPropertyDescription("What chat apps and social sites show under the link") @Nullable
        LinkPreview preview,

        @JsonPropertyDescription("Opens the brand's app where it is installed") @Nullable
        AppTargets app,

        @JsonPropertyDescription(
                "If a link has this externalId: fail with 409, which is the default, or return or update that link with 200")
        @Nullable
        IfExists ifExists)
        implements RoutingRequest {
    /** Those that only a request for a new link may have. */
    public static final List<String> FIXED_FIELDS = List.of("alias", "domain", "campaignId", "ifExists");

    public static final int MAX_TITLE_LENGTH = 500;
    private static final int MAX_TAGS = 20;
    public static final int MAX_TAG_LENGTH = 64;
    public static final int MAX_FOLDER_LENGTH = 64;
    private static final int MAX_EXTERNAL_ID_LENGTH = 255;
    private static final int MAX_METADATA_NAMES = 20;
    private static final int MAX_METADATA_BYTES = 2048;

    private static final long MAX_CLICKS = 1_000_000_000;
    private static final Pattern METADATA_NAME = Pattern.compile("[A-Za-z0-9_.-]{1,40}");
    private static final Pattern SENDER = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]{1,10}");

    /** A request that gives no field. */
    public static LinkRequest empty() {
        return Json.read("{}", LinkRequest.class);
    }

    /** The request that would give these settings, but for the password, which cannot be read back. */
    public static LinkRequest of(LinkSettings settings) {
        Routing routing = settings.ownRouting();
        return new LinkRequest(
                Objects.toString(settings.destination(), null),
                null,
                null,
                settings.sender(),
                settings.expiresAt(),
                settings.campaignId(),
                settings.values(),
                settings.title(),
                settings.tags(),
                settings.chooses(RoutingPart.REDIRECT_STATUS) ? routing.redirectStatus() : null,
                settings.chooses(RoutingPart.FORWARD_QUERY) ? routing.forwardQuery() : null,
                routing.utm(),
                routing.rules(),
                routing.split(),
                null,
                settings.maxClicks(),
                Objects.toString(routing.fallback(), null),
                settings.folder(),
                settings.externalId(),
                settings.metadata(),
                settings.preview(),
                settings.app(),
                null);
    }

    public static boolean isSender(String text) {
        return SENDER.matcher(text).matches() && !WordFilter.isReserved(text);
    }

    public static @Nullable String checkSender(@Nullable String sender) {
        if (sender != null && !isSender(sender)) {
            throw Problem.invalid("sender", "use 2 to 11 letters, digits or '-', and no reserved name");
        }
        return sender;
    }

    /** For a link or a campaign. */
    public static @Nullable String checkFolder(@Nullable String folder) {
        return Checks.optionalText("folder", folder, MAX_FOLDER_LENGTH);
    }

    public static String checkExternalId(String externalId) {
        return Checks.text("externalId", externalId, MAX_EXTERNAL_ID_LENGTH);
    }

    /** Checks all but the destination, the routing and the apps. {@code keptPassword} stays unless a new one is given. */
    LinkSettings.Builder checkOwnFields(@Nullable PasswordHash keptPassword) {
        return LinkSettings.builder()
                .campaignId(campaignId)
                .values(values)
                .sender(checkSender(sender))
                .expiresAt(expiresAt)
                .title(Checks.optionalText("title", title, MAX_TITLE_LENGTH))
                .tags(checkTags("tags", tags))
                .folder(checkFolder(folder))
                .externalId(Checks.optionalText("externalId", externalId, MAX_EXTERNAL_ID_LENGTH))
                .metadata(checkMetadata(metadata))
                .preview(PreviewCheck.check(preview))
                .password(password == null ? keptPassword : hash(password))
                .maxClicks(maxClicks == null ? null : Checks.range("maxClicks", maxClicks, 1, MAX_CLICKS));
    }

    public static List<String> checkTags(String name, List<String> tags) {
        return Checks.each(name, tags, MAX_TAGS, (field, tag) -> Checks.text(field, tag, MAX_TAG_LENGTH)).stream()
                .distinct()
                .toList();
    }

    /** A value is kept as it was sent, since a program will compare it. */
    private static Map<String, String> checkMetadata(Map<String, String> metadata) {
        if (metadata.size() > MAX_METADATA_NAMES) {
            throw Problem.invalid("metadata", "use at most " + MAX_METADATA_NAMES + " names");
        }
        metadata.keySet()
                .forEach(name -> Checks.shape(
                        "metadata", name, METADATA_NAME, "a name has 1 to 40 letters, digits, '_', '-' or '.'"));
        if (Json.write(metadata).getBytes(UTF_8).length > MAX_METADATA_BYTES) {
            throw Problem.invalid("metadata", "use at most 2,048 bytes of JSON");
        }
        return metadata;
    }

    public static PasswordHash hash(String password) {
        if (password.isEmpty() || password.length() > PasswordHash.MAX_PASSWORD_LENGTH) {
            throw Problem.invalid("password", "use 1 to " + PasswordHash.MAX_PASSWORD_LENGTH + " characters");
        }
        return PasswordHash.of(password);
    }
}
