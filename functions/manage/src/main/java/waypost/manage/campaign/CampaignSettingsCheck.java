package waypost.manage.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Placeholders;
import waypost.core.campaign.Template;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.routing.Routing;
import waypost.management.api.Checks;
import waypost.management.brand.Brand;
import waypost.management.link.LinkRequest;
import waypost.management.link.RoutingCheck;
import waypost.management.text.LooseName;
import waypost.management.url.DestinationPolicy;

/** Turns a request into a campaign's settings, or names what is wrong with it. Creation and edits pass the same checks. */
final class CampaignSettingsCheck {
    private static final int MAX_NAME_LENGTH = 200;
    private static final int MAX_COLUMN_LENGTH = 64;
    private static final int MAX_SEGMENTS = 5;
    private static final int MAX_PLACEHOLDERS = 20;

    /** Each of the redirect's environments reads the campaign every few seconds, all from one partition. */
    private static final int MAX_TOTAL_BYTES = 32 * 1024;

    private CampaignSettingsCheck() {}

    static CampaignSettings check(
            DestinationPolicy policy, Brand brand, CampaignRequest request, @Nullable Instant expiresAt) {
        String name = Checks.text("name", request.name(), MAX_NAME_LENGTH);
        Template destination = policy.checkTemplate(brand, "destination", request.destination());
        Routing routing = new RoutingCheck((field, text) ->
                        new Destination(policy.checkTemplate(brand, field, text).url()))
                .check(request);
        String key = request.keyColumn() == null || request.keyColumn().isBlank()
                ? null
                : column("keyColumn", request.keyColumn());
        CampaignSettings settings = new CampaignSettings(
                name,
                destination,
                request.sendAt(),
                expiresAt,
                routing.equals(Routing.PLAIN) ? null : routing,
                key,
                segments(request.segments(), key),
                LinkRequest.checkFolder(request.folder()),
                Boolean.TRUE.equals(request.archived()));
        checkPlaceholders(settings);
        if (Json.write(settings).getBytes(UTF_8).length > MAX_TOTAL_BYTES) {
            throw Problem.invalid(
                    "rules", "a campaign's rules, destinations and other fields are limited to 32 KB together");
        }
        return settings;
    }

    /** Each text that may hold placeholders, by its field. */
    static Map<String, String> textsOf(CampaignSettings settings) {
        Routing routing = settings.effectiveRouting();
        Map<String, String> texts = new LinkedHashMap<>();
        texts.put("destination", settings.destination().url());
        for (int i = 0; i < routing.rules().size(); i++) {
            texts.put(
                    "rules[" + i + "].destination",
                    routing.rules().get(i).destination().url());
        }
        for (int i = 0; i < routing.split().size(); i++) {
            texts.put(
                    "split[" + i + "].destination",
                    routing.split().get(i).destination().url());
        }
        if (routing.fallback() != null) {
            texts.put("fallback", routing.fallback().url());
        }
        if (routing.utm() != null) {
            Json.tree(routing.utm()).forEachEntry((name, value) -> texts.put("utm." + name, value.asText()));
        }
        return texts;
    }

    private static void checkPlaceholders(CampaignSettings settings) {
        Set<String> names = new HashSet<>();
        textsOf(settings).forEach((field, text) -> {
            names.addAll(Placeholders.namesIn(text));
            if (names.size() > MAX_PLACEHOLDERS) {
                throw Problem.invalid(field, "use at most " + MAX_PLACEHOLDERS + " placeholders");
            }
            String rest = Placeholders.fill(text, _ -> "");
            if (rest.contains("{") || rest.contains("}")) {
                throw Problem.invalid(
                        field,
                        "write a placeholder as {customer_id}, in letters, digits, '_' and '-', and use no other braces");
            }
        });
    }

    private static List<String> segments(List<String> given, @Nullable String keyColumn) {
        Set<String> seen = new HashSet<>();
        return Checks.each("segments", given, MAX_SEGMENTS, (field, text) -> {
            String name = column(field, text);
            if (name.contains(":")) {
                throw Problem.invalid(field, "leave out the colon; the column is found without its punctuation");
            } else if (!seen.add(LooseName.of(name))) {
                throw Problem.invalid(field, "“" + name + "” is named twice");
            } else if (keyColumn != null && LooseName.of(keyColumn).equals(LooseName.of(name))) {
                throw Problem.invalid(
                        field,
                        "the key column differs for each person, so it cannot be a segment; use a column such as the city");
            }
            return name;
        });
    }

    private static String column(String field, String text) {
        String name = Checks.text(field, text, MAX_COLUMN_LENGTH);
        if (LooseName.of(name).isEmpty()) {
            throw Problem.invalid(field, "name a column of the file, with at least one letter or digit");
        }
        return name;
    }
}
