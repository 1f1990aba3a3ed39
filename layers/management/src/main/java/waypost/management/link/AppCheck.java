package waypost.management.link;

import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.AppTargets;
import waypost.core.link.AppTargets.AndroidApp;
import waypost.core.link.AppTargets.IosApp;
import waypost.management.api.Checks;

/** Checks a link's apps. Each of their addresses is a destination. */
final class AppCheck {
    private static final int MAX_PACKAGE_LENGTH = 255;
    private static final Pattern PACKAGE = Pattern.compile("[A-Za-z]\\w*(\\.[A-Za-z]\\w*)+");

    private final BiFunction<String, String, Destination> destinations;

    AppCheck(BiFunction<String, String, Destination> destinations) {
        this.destinations = destinations;
    }

    @Nullable
    AppTargets check(@Nullable AppTargets given) {
        if (given == null || (given.android() == null && given.ios() == null)) {
            return null;
        }
        return new AppTargets(
                given.android() == null ? null : android(given.android()),
                given.ios() == null ? null : ios(given.ios()));
    }

    private AndroidApp android(AndroidApp given) {
        String url = destinations.apply("app.android.url", given.url()).url();
        if (url.contains("#Intent;")) {
            throw Problem.invalid(
                    "invalid_destination", "app.android.url", "leave out '#Intent;', since Waypost writes that part");
        }
        String field = "app.android.package";
        String name = Checks.text(field, given.packageName(), MAX_PACKAGE_LENGTH);
        return new AndroidApp(
                url, Checks.shape(field, name, PACKAGE, "use the app's id in Google Play, such as com.example.shop"));
    }

    private IosApp ios(IosApp given) {
        String store = given.storeUrl();
        return new IosApp(
                destinations.apply("app.ios.url", given.url()).url(),
                store == null || store.isBlank()
                        ? null
                        : destinations.apply("app.ios.storeUrl", store).url());
    }
}
