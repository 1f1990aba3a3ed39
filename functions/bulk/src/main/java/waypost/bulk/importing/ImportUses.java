package waypost.bulk.importing;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import waypost.bulk.linkfile.LinkColumn;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;

/** Says in words what an import does with each of a file's columns. */
final class ImportUses {
    private ImportUses() {}

    /** By position. A column that changes nothing has none. */
    static Map<Integer, String> of(Map<LinkColumn, Integer> positions, JobSpec.Import spec) {
        Map<Integer, String> uses = new TreeMap<>();
        positions.forEach((column, position) -> useOf(column, spec).ifPresent(use -> uses.put(position, use)));
        return uses;
    }

    private static Optional<String> useOf(LinkColumn column, JobSpec.Import spec) {
        return Optional.ofNullable(
                switch (column) {
                    case SHORT_URL -> "short link";
                    case CUSTOM_LINKS -> "further short links";
                    case DOMAIN -> spec.domain() == null ? "domain" : null;
                    case CODE -> "code";
                    case DESTINATION -> "destination";
                    case TITLE -> "title";
                    case TAGS -> "tags";
                    case CREATED_AT -> "time of creation";
                    case EARLIER_CLICKS -> "earlier clicks";
                    case STATE -> "state";
                    case EXPIRES_AT -> "expiry";
                    case CAMPAIGN_ID, AS_EXPORTED -> null;
                    case EXTERNAL_ID -> JobPlan.Layout.EXTERNAL_ID_USE;
                    case ENABLED -> "whether it was active";
                    case DISABLED -> "whether it was stopped";
                    case SENDER -> "sender header";
                    case MAX_CLICKS -> "click cap";
                    case HAS_PASSWORD -> "whether it had a password";
                    case ROUTING -> "routing";
                    case FORMAT_VERSION -> "version of the file";
                    case FORMER_URLS -> "earlier addresses";
                    case FOLDER -> "folder";
                    case METADATA -> "metadata";
                    case PREVIEW -> "preview";
                    case APP -> "apps";
                    case TIME_ZONE -> "zone of the times";
                });
    }
}
