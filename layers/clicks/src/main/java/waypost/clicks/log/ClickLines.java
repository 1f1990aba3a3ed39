package waypost.clicks.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.routing.Utm;

/**
 * The JSON lines that clicks are stored as, in UTF-8. Their members are named here, since a mapper's reflection would add a tenth
 * to the time of counting. {@code ClickLinesTest} holds them to the records that read them.
 */
public final class ClickLines {
    private static final JsonFactory JSON =
            new JsonFactoryBuilder().rootValueSeparator("").build();

    private interface Members {
        void write(JsonGenerator json, Click click) throws IOException;
    }

    private ClickLines() {}

    /** Each reads as a {@link Click}. */
    static byte[] ofLog(List<Click> clicks) {
        return lines(clicks, ClickLines::writeLogged);
    }

    /** Each reads as a {@link FeedClick}. */
    public static byte[] ofFeed(List<Click> clicks) {
        return lines(clicks, (json, click) -> writeFed(json, FeedClick.of(click)));
    }

    private static byte[] lines(List<Click> clicks, Members members) {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        // Jackson's own encoder would keep half a surrogate pair, as an escape that is no valid text.
        try (JsonGenerator json = JSON.createGenerator(new OutputStreamWriter(bytes, UTF_8))) {
            for (Click click : clicks) {
                json.writeStartObject();
                members.write(json, click);
                json.writeEndObject();
                json.writeRaw('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void writeLogged(JsonGenerator json, Click click) throws IOException {
        number(json, "fmt", click.fmt());
        text(json, "request_id", click.requestId());
        number(json, "at_ms", click.atMs());
        text(json, "shard", click.shard());
        text(json, "sequence", click.sequence());
        text(json, "brand_id", click.brandId());
        text(json, "link_id", click.linkId());
        text(json, "campaign_id", click.campaignId());
        text(json, "job_id", click.jobId());
        text(json, "method", click.method());
        number(json, "status", click.status());
        text(json, "bot", click.bot());
        number(json, "rules", click.rules());
        text(json, "visitor", click.visitor());
        text(json, "network", click.network());
        number(json, "asn", click.asn());
        text(json, "agent", click.agent());
        text(json, "device", click.device());
        text(json, "os", click.os());
        text(json, "browser", click.browser());
        text(json, "country", click.country());
        text(json, "city", click.city());
        text(json, "referrer", click.referrer());
        text(json, "variant", click.variant());
        text(json, "channel", click.channel());
        number(json, "routing_rule", click.routingRule());
        text(json, "utm_source", click.utmSource());
        text(json, "utm_medium", click.utmMedium());
        text(json, "utm_campaign", click.utmCampaign());
        text(json, "utm_term", click.utmTerm());
        text(json, "utm_content", click.utmContent());
    }

    private static void writeFed(JsonGenerator json, FeedClick click) throws IOException {
        text(json, "id", click.id());
        text(json, "at", click.at().toString());
        text(json, "domain", click.domain());
        text(json, "code", click.code());
        text(json, "campaignId", click.campaignId());
        text(json, "jobId", click.jobId());
        text(json, "bot", click.bot());
        text(json, "visitor", click.visitor());
        text(json, "country", click.country());
        text(json, "city", click.city());
        text(json, "device", click.device());
        text(json, "os", click.os());
        text(json, "browser", click.browser());
        text(json, "referrer", click.referrer());
        text(json, "variant", click.variant());
        text(json, "channel", click.channel().equals(FeedClick.LINK) ? null : click.channel());
        number(json, "rule", click.rule());
        Utm utm = click.utm();
        if (utm != null) {
            json.writeObjectFieldStart("utm");
            text(json, "source", utm.source());
            text(json, "medium", utm.medium());
            text(json, "campaign", utm.campaign());
            text(json, "term", utm.term());
            text(json, "content", utm.content());
            json.writeEndObject();
        }
    }

    private static void text(JsonGenerator json, String name, @Nullable String value) throws IOException {
        if (value != null) {
            json.writeStringField(name, value);
        }
    }

    private static void number(JsonGenerator json, String name, @Nullable Number value) throws IOException {
        if (value != null) {
            json.writeNumberField(name, value.longValue());
        }
    }
}
