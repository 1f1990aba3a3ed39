package waypost.cli.stats;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Which clicks a report counts. A repeated option means any of its values, and different options must all hold. */
final class FilterOptions {
    private static final int ORDER = 500;

    @Option(names = "--country", paramLabel = "CODE", order = ORDER, description = "Filter: such as IN, or unknown.")
    private List<String> country = new ArrayList<>();

    @Option(names = "--city", paramLabel = "CITY", order = ORDER, description = "Filter: as --by city names it.")
    private List<String> city = new ArrayList<>();

    @Option(names = "--device", paramLabel = "KIND", order = ORDER, description = "Filter: such as mobile or desktop.")
    private List<String> device = new ArrayList<>();

    @Option(names = "--os", paramLabel = "SYSTEM", order = ORDER, description = "Filter: such as android or ios.")
    private List<String> os = new ArrayList<>();

    @Option(names = "--browser", paramLabel = "BROWSER", order = ORDER, description = "Filter: such as chrome.")
    private List<String> browser = new ArrayList<>();

    @Option(names = "--referrer", paramLabel = "HOST", order = ORDER, description = "Filter: a host, or direct.")
    private List<String> referrer = new ArrayList<>();

    @Option(
            names = "--variant",
            paramLabel = "NAME",
            order = ORDER,
            description = "Filter: a split's variant, or none.")
    private List<String> variant = new ArrayList<>();

    @Option(
            names = "--channel",
            paramLabel = "qr|link",
            order = ORDER,
            description = "Filter: scans of a QR code, or taps.")
    private List<String> channel = new ArrayList<>();

    @Option(
            names = "--rule",
            paramLabel = "N",
            order = ORDER,
            description = "Filter: the rule that matched, from 1, or none.")
    private List<String> rule = new ArrayList<>();

    @Option(names = "--tag", paramLabel = "TAG", order = ORDER, description = "Filter: links that have this tag now.")
    private List<String> tag = new ArrayList<>();

    @Option(
            names = "--folder",
            paramLabel = "FOLDER",
            order = ORDER,
            description = "Filter: links that are in this folder now.")
    private List<String> folder = new ArrayList<>();

    @Option(
            names = "--utm-source",
            paramLabel = "TEXT",
            order = ORDER,
            description = "Filter: the utm_source that a click arrived at.")
    private List<String> utmSource = new ArrayList<>();

    @Option(names = "--utm-medium", paramLabel = "TEXT", order = ORDER, description = "Filter: likewise, utm_medium.")
    private List<String> utmMedium = new ArrayList<>();

    @Option(
            names = "--utm-campaign",
            paramLabel = "TEXT",
            order = ORDER,
            description = "Filter: likewise, utm_campaign.")
    private List<String> utmCampaign = new ArrayList<>();

    @Option(
            names = "--segment",
            paramLabel = "NAME:VALUE",
            order = ORDER,
            description = "Filter: a campaign's recipients with this value.")
    private List<String> segment = new ArrayList<>();

    /** The filters that were given, by the API's names. */
    Map<String, List<String>> given() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        all.put("country", country);
        all.put("city", city);
        all.put("device", device);
        all.put("os", os);
        all.put("browser", browser);
        all.put("referrer", referrer);
        all.put("variant", variant);
        all.put("channel", channel);
        all.put("rule", rule);
        all.put("tag", tag);
        all.put("folder", folder);
        all.put("utmSource", utmSource);
        all.put("utmMedium", utmMedium);
        all.put("utmCampaign", utmCampaign);
        all.put("segment", segment);
        all.values().removeIf(List::isEmpty);
        return all;
    }
}
