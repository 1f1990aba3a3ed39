package waypost.clicks.agent;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import ua_parser.DeviceParser;

/** The crawlers that the ua-parser project lists. Its hundreds of rules for phone models are left out, for speed. */
final class SpiderList {
    private static final String SPIDER = "Spider";
    private static final DeviceParser SPIDERS = load();

    /** The list takes any "bot" for one, even Abbott's. */
    private static final Pattern WITHIN_A_WORD = Pattern.compile("(?<=[A-Za-z])bot(?=[a-z])");

    private SpiderList() {}

    static boolean names(String agent) {
        return SPIDER.equals(SPIDERS.parse(WITHIN_A_WORD.matcher(agent).replaceAll("-")).family);
    }

    private static DeviceParser load() {
        try (InputStream file = DeviceParser.class.getResourceAsStream("/ua_parser/regexes.yaml")) {
            Map<String, List<Map<String, String>>> rules =
                    new Yaml(new SafeConstructor(new LoaderOptions())).load(file);
            return DeviceParser.fromList(requireNonNull(rules.get("device_parsers")).stream()
                    .filter(rule -> SPIDER.equals(rule.get("device_replacement")))
                    .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
