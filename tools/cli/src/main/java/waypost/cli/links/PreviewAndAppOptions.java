package waypost.cli.links;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.Fields;

/** What a link shows in chat apps, and which apps it opens. An edit changes only the parts that are given. */
final class PreviewAndAppOptions {
    @Option(
            names = "--preview-title",
            paramLabel = "TEXT",
            description = "The title that chat apps show under the link.")
    private @Nullable String title;

    @Option(names = "--preview-description", paramLabel = "TEXT", description = "The text that they show.")
    private @Nullable String description;

    @Option(names = "--preview-image", paramLabel = "URL", description = "The picture that they show.")
    private @Nullable String image;

    @Option(names = "--android-url", paramLabel = "URL", description = "Where it opens in your Android app.")
    private @Nullable String androidUrl;

    @Option(names = "--android-package", paramLabel = "NAME", description = "That app's id, such as com.example.shop.")
    private @Nullable String androidPackage;

    @Option(names = "--ios-url", paramLabel = "URL", description = "Where it opens in your iOS app.")
    private @Nullable String iosUrl;

    @Option(names = "--ios-store-url", paramLabel = "URL", description = "Where iPhones without the app go.")
    private @Nullable String iosStoreUrl;

    Fields addTo(Fields request) {
        Fields preview = new Fields()
                .with("title", title)
                .with("description", description)
                .with("imageUrl", image);
        Fields android = new Fields().with("url", androidUrl).with("package", androidPackage);
        Fields ios = new Fields().with("url", iosUrl).with("storeUrl", iosStoreUrl);
        Fields app = new Fields().with("android", ifAny(android)).with("ios", ifAny(ios));
        return request.with("preview", ifAny(preview)).with("app", ifAny(app));
    }

    private static @Nullable Fields ifAny(Fields fields) {
        return fields.isEmpty() ? null : fields;
    }
}
