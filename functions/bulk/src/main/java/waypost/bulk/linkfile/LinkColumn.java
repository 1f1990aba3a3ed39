package waypost.bulk.linkfile;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Columns;
import waypost.core.json.Json;
import waypost.core.link.LinkContext;
import waypost.core.routing.Routing;
import waypost.management.link.LinkView;

/**
 * The columns of a file of links, in the order of an export. Each gives its names, how an export writes it, and how an
 * import reads it. The first name is Waypost's header, and the others are other shorteners'. If a
 * file has several of them, the earliest name wins.
 */
@SuppressWarnings("ImmutableEnumChecker") // The writers and readers hold no state, and nothing writes to the names.
public enum LinkColumn {
    SHORT_URL(
            "short_url short_link link bitlink source original_path address",
            (_, view) -> view.shortUrl(),
            Reader.BY_PLANNER),
    CUSTOM_LINKS("custom_link custom_links custom_bitlinks", null, Reader.BY_PLANNER),
    DOMAIN("domain", (_, view) -> view.domain(), Reader.BY_PLANNER),
    CODE("code short_code keyword alias key slug slashtag", (_, view) -> view.code(), Reader.BY_PLANNER),
    DESTINATION(
            "destination destination_url long_url original_url target url",
            (_, view) -> view.destination(),
            (cell, request) -> request.destination(cell.text())),
    TITLE("title description comment", (_, view) -> view.title(), (cell, request) -> request.title(cell.title())),
    TAGS("tags", (_, view) -> tagsCell(view.tags()), (cell, request) -> request.tags(cell.tags())),
    CREATED_AT(
            "created_at date_created timestamp created creation_date created_on",
            (_, view) -> view.createdAt(),
            Reader.BY_PLANNER),
    EARLIER_CLICKS(
            "earlier_clicks clicks visits hits engagements visit_count total_clicks",
            (_, view) -> view.earlierClicks(),
            Reader.BY_PLANNER),
    STATE("state status", (_, view) -> view.state().name().toLowerCase(Locale.ROOT), Reader.BY_PLANNER),
    EXPIRES_AT(
            "expires_at expiration_date expiration expiry_date expiry expires expire_in valid_until",
            (_, view) -> view.expiresAt(),
            (cell, request) -> request.expiresAt(cell.time())),
    CAMPAIGN_ID("campaign_id", (_, view) -> view.campaignId(), Reader.BY_PLANNER),
    SENDER("sender", (_, view) -> view.sender(), (cell, request) -> request.sender(cell.textOrNull())),
    MAX_CLICKS(
            "max_clicks max_visits", (_, view) -> view.maxClicks(), (cell, request) -> request.maxClicks(cell.count())),
    HAS_PASSWORD("has_password password password_protected", (_, view) -> view.hasPassword(), Reader.BY_PLANNER),
    ROUTING(
            "routing",
            (link, _) -> routingCell(link),
            (cell, request) -> cell.request().ifPresent(request::routingOf)),
    /** Only Waypost's own files have this column. */
    FORMAT_VERSION("waypost_format", (_, _) -> LinkColumn.FORMAT, Reader.BY_PLANNER),
    FORMER_URLS("former_urls", (_, view) -> String.join(" ", view.formerUrls()), Reader.BY_PLANNER),
    FOLDER("folder", (_, view) -> view.folder(), (cell, request) -> request.folder(cell.textOrNull())),
    EXTERNAL_ID(
            "external_id", (_, view) -> view.externalId(), (cell, request) -> request.externalId(cell.textOrNull())),
    METADATA(
            "metadata",
            (_, view) -> view.metadata().isEmpty() ? null : Json.write(view.metadata()),
            (cell, request) -> request.metadata(cell.field("metadata").metadata())),
    PREVIEW(
            "preview",
            (_, view) -> jsonCell(view.preview()),
            (cell, request) -> request.preview(cell.field("preview").preview())),
    APP(
            "app",
            (_, view) -> jsonCell(view.app()),
            (cell, request) -> request.app(cell.field("app").app())),
    /** Lets an edit tell which of a row's cells were changed. */
    AS_EXPORTED("as_exported", (link, view) -> LinkValues.checksumsOf(link, view), Reader.BY_PLANNER),
    ENABLED("enabled active is_enabled is_active", null, Reader.BY_PLANNER),
    DISABLED("disabled banned is_disabled", null, Reader.BY_PLANNER),
    /** That of the times in an export for Excel, whose writer adds it. */
    TIME_ZONE("time_zone", null, Reader.BY_PLANNER);

    public static final int FORMAT = 1;

    private static final Pattern NEEDS_JSON = Pattern.compile("[|,;\\[]");
    private static final List<LinkColumn> EXPORTED =
            Arrays.stream(values()).filter(column -> column.writer != null).toList();

    // These two orders decide which fault is reported when a header, or a row, has several.
    private static final List<LinkColumn> SEARCH_ORDER = importedStartingWith(DESTINATION, CODE);
    private static final List<LinkColumn> READ_ORDER = importedStartingWith(EXPIRES_AT, ROUTING);

    private interface Writer {
        @Nullable
        Object value(LinkContext link, LinkView view);
    }

    private interface Reader {
        /** For a link's address, creation and state, which are no part of its request. The import's planner reads them. */
        Reader BY_PLANNER = (_, _) -> {};

        void read(ImportCell cell, LinkRequestBuilder request);
    }

    private final String[] names;
    private final @Nullable Writer writer;
    private final @Nullable Reader reader;

    /** A column with no writer is never exported, and one with no reader is ignored by imports. */
    LinkColumn(String names, @Nullable Writer writer, @Nullable Reader reader) {
        this.names = names.split(" ");
        this.writer = writer;
        this.reader = reader;
    }

    public static List<String> exportHeader() {
        return EXPORTED.stream().map(column -> column.names[0]).toList();
    }

    public static List<String> exportRow(LinkContext link, LinkView view) {
        return EXPORTED.stream().map(column -> column.exported(link, view)).toList();
    }

    String exported(LinkContext link, LinkView view) {
        return Objects.toString(requireNonNull(writer).value(link, view), "");
    }

    public static boolean isHeader(List<String> cells) {
        Columns columns = new Columns(cells);
        return DESTINATION.isIn(columns) && (CODE.isIn(columns) || SHORT_URL.isIn(columns));
    }

    /** The position of each column that a file has. */
    public static Map<LinkColumn, Integer> locate(List<String> header) {
        Columns columns = new Columns(header);
        if (!isHeader(header)) {
            throw columns.lacking(DESTINATION.isIn(columns) ? "the code or short link" : "the destination");
        }
        return locateAny(header);
    }

    /** The same for a file that need have no destination. */
    public static Map<LinkColumn, Integer> locateAny(List<String> header) {
        Columns columns = new Columns(header);
        Map<LinkColumn, Integer> found = new EnumMap<>(LinkColumn.class);
        for (LinkColumn column : SEARCH_ORDER) {
            columns.find(column.names).ifPresent(position -> found.put(column, position));
        }
        columns.findStartingWith("engagements_max_history")
                .ifPresent(position -> found.putIfAbsent(EARLIER_CLICKS, position));
        if (!found.containsKey(FORMAT_VERSION)) {
            found.remove(TIME_ZONE);
        }
        return found;
    }

    /** What a row asks for, given its cell in each column. */
    public static LinkRequestBuilder request(Function<LinkColumn, ImportCell> cells) {
        LinkRequestBuilder request = new LinkRequestBuilder();
        for (LinkColumn column : READ_ORDER) {
            requireNonNull(column.reader).read(cells.apply(column), request);
        }
        return request;
    }

    private boolean isIn(Columns columns) {
        return Arrays.stream(names).anyMatch(columns::has);
    }

    private static List<LinkColumn> importedStartingWith(LinkColumn... first) {
        return Stream.concat(Arrays.stream(first), Arrays.stream(values()))
                .distinct()
                .filter(column -> column.reader != null)
                .toList();
    }

    private static String tagsCell(List<String> tags) {
        return tags.stream().anyMatch(tag -> NEEDS_JSON.matcher(tag).find())
                ? Json.write(tags)
                : String.join("|", tags);
    }

    private static @Nullable String jsonCell(@Nullable Object value) {
        return value == null ? null : Json.write(value);
    }

    /** A campaign's link imports as a plain one, so it takes along what its campaign gives it. */
    private static @Nullable String routingCell(LinkContext link) {
        Routing routing = link.routing().standalone();
        return routing.equals(Routing.PLAIN) ? null : Json.write(routing);
    }
}
