package waypost.local.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.VariableDeclaration;
import waypost.core.http.Destination;
import waypost.core.http.Percent;
import waypost.core.http.Reply;
import waypost.core.link.QrMarker;
import waypost.core.routing.Languages;
import waypost.kit.SharedData;

/** The files in {@code infra/edge}, as shipped. */
class EdgeFunctionsTest {
    /** Syntax from ES 5.1, by Rhino's names for it. */
    private static final Set<String> SYNTAX = Set.of("""
            AstRoot ArrayLiteral Assignment Block CatchClause ConditionalExpression ElementGet EmptyExpression
            ExpressionStatement ForLoop FunctionCall FunctionNode IfStatement InfixExpression KeywordLiteral Name
            NumberLiteral ObjectLiteral ObjectProperty ParenthesizedExpression PropertyGet RegExpLiteral ReturnStatement
            Scope StringLiteral TryStatement UnaryExpression UpdateExpression VariableDeclaration VariableInitializer
            """.split("\\s+"));

    /** Each of these is in CloudFront's runtime 2.0. Look a name up there before adding it. */
    private static final Set<String> LIBRARY = Set.of("""
            charAt charCodeAt createHash decodeURIComponent digest encodeURIComponent failOver filter from indexOf join
            lastIndexOf logCustomData map Number parseFloat parseInt rawQueryString replace slice split test toLowerCase
            toString toUpperCase trim update
            """.split("\\s+"));

    @ParameterizedTest
    @ValueSource(strings = {"viewer-request.js", "viewer-response.js"})
    void staysWithinCloudFrontsSizeAndLanguage(String file) {
        String source = EdgeFunctions.source(file);

        assertThat(source.getBytes(UTF_8).length).isLessThanOrEqualTo(10_000);
        assertThat(outsideTheSubset(source)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (var x of y) {}",
                "var [a] = b;",
                "var {a} = b;",
                "a = b?.c;",
                "a = b ?? c;",
                "new Map();",
                "a.replaceAll(1);",
                "eval('1');"
            })
    void theSubsetCheckNotices(String source) {
        assertThat(outsideTheSubset(source)).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host                      | Go.Shop.Example:8443                      | host     | go.shop.example
            host                      | [::1]                                     | host     | [::1]
            x-waypost-host            | forged.example                            | host     | -
            cloudfront-viewer-country | IN                                        | country  | IN
            cloudfront-viewer-country | India                                     | country  | -
            x-waypost-country         | US                                        | country  | -
            user-agent                | Mozilla/5.0 (Linux; Android 10; K)        | os       | android
            user-agent                | Mozilla/5.0 (iPad; CPU OS like Mac OS X)  | os       | ios
            user-agent                | Mozilla/5.0 (Windows NT 10.0; Win64)      | os       | windows
            user-agent                | Mozilla/5.0 (Macintosh; Intel Mac OS X)   | os       | macos
            user-agent                | Mozilla/5.0 (X11; CrOS x86_64)            | os       | linux
            user-agent                | curl/8.0                                  | os       | other
            accept-language           | hi,en;q=0.5                               | language | hi
            accept-language           | en;q=0.5, HI-in ; q=0.8, ta;q=0.8         | language | hi
            accept-language           | *,fil-PH;q=0.1                            | language | fil
            accept-language           | en;q=0,english,e1,ta;q=x                  | language | -
            accept-language           | en-IN,en;q=0.9                            | language | en
            user-agent                | WhatsApp/2.23.20.0 A                      | client   | robot
            user-agent                | Mozilla/5.0 (Linux; Android 14; K; wv)    | client   | webview
            user-agent                | Mozilla/5.0 (iPhone) [LinkedInApp]        | client   | -
            waypost-app               | 1                                         | client   | app
            x-waypost-client          | robot                                     | client   | -
            x-waypost-address         | 203.0.113.9                               | address  | 192.0.2.1
            x-waypost-query           | forged=1                                  | query    |
            """)
    void reducesAViewerToWhatALinkRoutesOn(String sentName, String sentValue, String fact, String expected) {
        assertThat(onRequest(Map.of(sentName, sentValue)).headers().get("x-waypost-" + fact))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            zh-TW,      zh-TW
            ZH_tw,      zh-TW
            zh-Hant,    zh-TW
            zh-Hant-HK, zh-HK
            zh-MO,      zh-HK
            zh-Hans-HK, zh-CN
            zh-SG,      zh-CN
            zh-US,      zh
            pt-br,      pt-BR
            pt-PT,      pt-PT
            pt-AO,      pt
            en-GB,      en
            """)
    void keepsARegionOnlyWhereItChangesTheWrittenLanguage(String tag, String kept) {
        assertThat(onRequest(Map.of("accept-language", tag + ";q=0.9,ta;q=0.1")).headers())
                .containsEntry("x-waypost-language", kept);
        assertThat(Languages.ofViewer(tag)).isEqualTo(kept);
    }

    @Test
    void takesNoPersonForAPreviewRobot() throws IOException {
        List<String> people = Files.readAllLines(SharedData.file("user-agents/isbot.tsv")).stream()
                .filter(line -> line.startsWith("human\t"))
                .map(line -> line.split("\t", 4)[3])
                .toList();

        assertThat(people)
                .hasSizeGreaterThan(500)
                .filteredOn(agent -> onRequest(Map.of("user-agent", agent))
                        .headers()
                        .get("x-waypost-client")
                        .equals("robot"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            tel:+911234567890 fbclid=abc ''
            tel://911234567890 fbclid=abc ''
            sms:+911234567890?body=Hi fbclid=abc ''
            geo:18.5,73.8 fbclid=abc ''
            shopapp://item?id=7 id=8&a=1 &a=1
            shopapp:item?id=7 id=8&a=1 &a=1
            shopapp:item#top?id=7 a=1 ''
            market://details?id=a.b&referrer=utm_source%3Dsms utm_source=x&referrer=y&a=1 &a=1
            https://example.com/?referrer=utm_source%3Dsms utm_source=x &utm_source=x
            """)
    void theEdgeAndExplainAddTheSameParameters(String stored, String query, String added) {
        assertThat(onResponse(stored, "1", "/x?" + query, "192.0.2.1").headers())
                .containsEntry("location", stored + added);
        assertThat(new Destination(stored)
                        .withParameters(List.of(query.split("&")))
                        .url())
                .isEqualTo(stored + added);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pune", "São Paulo", "मुंबई", "100%"})
    void logsTheCityInHexadecimal(String city) {
        assertThat(onRequest(Map.of(Places.CITY, Percent.encodeComponent(city))).logData())
                .isEqualTo("c1." + HexFormat.of().formatHex(city.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /?ref=brand      ; ref=blog&x=1               ; /?ref=brand&x=1
            /?ref=brand      ; r%65f=blog&ref&Ref=1       ; /?ref=brand&Ref=1
            /?shoe+size=8    ; shoe%20size=9              ; /?shoe+size=8
            /                ; t=1&b=2&t=3&shoe%20size=9  ; /?t=1&b=2&t=3&shoe%20size=9
            /?promo#top      ; promo=2&a=x|y&50%off       ; /?promo&a=x|y&50%off#top
            /#!/map?id=1     ; id=2                       ; /?id=2#!/map?id=1
            /?               ; &&a=$&&                    ; /?a=$
            /?a=1&           ; b=2#c                      ; /?a=1&b=2%23c
            /?q=why?         ; constructor=1              ; /?q=why?&constructor=1
            /a               ; ''                         ; /a
            """)
    void mergesTheQuery(String stored, String query, String expected) {
        assertThat(onResponse("https://example.com" + stored, "1", "/x?" + query, "192.0.2.1")
                        .headers())
                .isEqualTo(Map.of("location", "https://example.com" + expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            _qr                    ; true  ; ''
            _qr=                   ; true  ; ''
            _qr=1                  ; true  ; ''
            a=1&_qr                ; true  ; ?a=1
            _qr&_qr=2&b=2&%5fqr&c  ; true  ; ?b=2&c
            %5F%71%72=x=y&a        ; true  ; ?a
            _qrs=1&a_qr&b=_qr&_QR  ; false ; ?_qrs=1&a_qr&b=_qr&_QR
            a=%26_qr&_qr%3D&%255Fqr; false ; ?a=%26_qr&_qr%3D&%255Fqr
            """)
    void theMarkerIsLoggedAndNeverForwarded(String query, boolean scanned, String forwarded) {
        WireRequest request = WireRequest.of("GET", "/x?" + query, Map.of(Places.CITY, "Pune"), "192.0.2.1");

        assertThat(EdgeFunctions.onRequest(request).logData()).isEqualTo(scanned ? "c2.q.50756e65" : "c1.50756e65");
        assertThat(onResponse("https://example.com/", "1", "/x?" + query, "192.0.2.1")
                        .headers())
                .containsEntry("location", "https://example.com/" + forwarded);
        assertThat(Stream.of(query.split("&")).anyMatch(QrMarker::is)).isEqualTo(scanned);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | sec-purpose | prefetch                     | c2.p.
            GET  | sec-purpose | prefetch;prerender           | c2.p.
            GET  | sec-purpose | prefetch;anonymous-client-ip | c2.p.
            GET  | purpose     | Prefetch                     | c2.p.
            GET  | x-moz       | prefetch                     | c2.p.
            GET  | x-purpose   | preview                      | c2.p.
            GET  | purpose     | prefetching                  |
            GET  | x-moz       | microsummary                 |
            HEAD | sec-purpose | prefetch                     |
            POST | sec-purpose | prefetch                     |
            """)
    void logsAPrefetch(String method, String header, String value, String logged) {
        assertThat(EdgeFunctions.onRequest(WireRequest.of(method, "/x", Map.of(header, value), "192.0.2.1"))
                        .logData())
                .isEqualTo(logged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /?utm_source=sms          ; 1    ; utm_source=x&utm_term=t       ; v2|||sms|||t|
            /?utm_source=sms          ; 0r12 ; utm_term=t                    ; v2||12|sms||||
            /                         ; 1r1  ; fbclid=1&UTM_SOURCE=x&utm_id=1; v2||1|||||
            /?utm_source=&utm_term    ; 1r2  ; utm_source=x&utm_term=t       ; v2||2|||||
            /                         ; 1    ; %75tm%5Fmedium=a&utm_medium=b ; v2||||a|||
            /?utm_campaign=a+b%2Bc=d  ; 1    ; utm_content=50%off%zz%        ; v2|||||a b+c=d||50%off%zz%
            /?utm_term=%E0%A4%A6?>~   ; 1    ; utm_content=%2541             ; v2||||||द?>~|%41
            /#/map?utm_source=sms     ; 1    ; utm_medium=m                  ; v2||||m|||
            /                         ; 1    ; utm_source=a%FFb%20c          ; v2|||a\uFFFDb c||||
            /?utm_source=first        ; 1 s b 1 https://example.com/?utm_source=b ; utm_medium=m ; v2|b||b|m|||
            """)
    void logsTheRuleAndTheUtmValuesAtWhichTheViewerArrives(String stored, String plan, String query, String logged) {
        assertThat(parts(onResponse("https://example.com" + stored, plan, "/x?" + query, "192.0.2.1")))
                .containsExactly(logged.split("\\|", -1));
    }

    @Test
    void longValuesAreCutEachToItsOwnShareOfTheLogsField() {
        String name = "n".repeat(32);
        String query = Stream.of("content", "term", "medium", "source")
                .map(field -> "utm_" + field + "=" + "%41".repeat(600))
                .collect(Collectors.joining("&"));
        String plan = "1r50 s " + name + " 1 https://example.com/?utm_campaign=" + "c".repeat(300);

        EdgeFunctions.Outcome outcome = onResponse("https://example.com/", plan, "/x?" + query, "192.0.2.1");

        assertThat(outcome.logData()).matches("[A-Za-z0-9._-]{1,800}");
        assertThat(parts(outcome))
                .containsExactly(
                        "v2",
                        name,
                        "50",
                        "A".repeat(100),
                        "A".repeat(50),
                        "c".repeat(200),
                        "A".repeat(100),
                        "A".repeat(100));
    }

    @Test
    void splitsByWeightAndKeepsEachViewerOnOneVariant() {
        String plan = "0 salt a 70 https://example.com/a none 0 https://example.com/none b 30 https://example.com/b";
        int first = 0;
        for (int i = 0; i < 2_000; i++) {
            String address = "198.18.%d.%d".formatted(i / 256, i % 256);
            EdgeFunctions.Outcome outcome = onResponse("https://example.com/a", plan, "/x?dropped=1", address);

            assertThat(outcome.logData()).isIn("v1.a", "v1.b");
            assertThat(outcome.headers())
                    .containsEntry(
                            "location",
                            "https://example.com/" + outcome.logData().substring(3));
            assertThat(onResponse("https://example.com/a", plan, "/x", address).headers())
                    .isEqualTo(outcome.headers());
            first += outcome.logData().equals("v1.a") ? 1 : 0;
        }
        assertThat(first).isBetween(1_340, 1_460);
    }

    private static EdgeFunctions.Outcome onRequest(Map<String, String> headers) {
        return EdgeFunctions.onRequest(WireRequest.of("GET", "/x", headers, "192.0.2.1"));
    }

    private static EdgeFunctions.Outcome onResponse(String location, String plan, String target, String address) {
        WireRequest request = WireRequest.of("GET", target, Map.of(), address);
        Reply reply = Reply.empty(302).withHeader("location", location).withHeader("x-waypost-plan", plan);
        return EdgeFunctions.onResponse(request, EdgeFunctions.onRequest(request), reply);
    }

    /** What the viewer-response function logged, with the UTM values decoded. */
    private static List<String> parts(EdgeFunctions.Outcome outcome) {
        String[] parts = outcome.logData().split("\\.", -1);
        return IntStream.range(0, parts.length)
                .mapToObj(i ->
                        i < 3 ? parts[i] : new String(Base64.getUrlDecoder().decode(parts[i]), UTF_8))
                .toList();
    }

    private static List<String> outsideTheSubset(String source) {
        CompilerEnvirons modern = new CompilerEnvirons();
        modern.setLanguageVersion(Context.VERSION_ES6);
        List<String> found = new ArrayList<>();
        String script = source.replaceAll("(?m)^import \\w+ from '(cloudfront|crypto)';$", "");
        new Parser(modern).parse(script, "function", 1).visit(node -> {
            if (!isInSubset(node, source)) {
                found.add(node.shortName() + " on line " + node.getLineno());
            }
            return true;
        });
        return found;
    }

    private static boolean isInSubset(AstNode node, String source) {
        return SYNTAX.contains(node.shortName())
                && node.getType() != Token.NULLISH_COALESCING
                && node.getType() != Token.QUESTION_DOT
                && switch (node) {
                    case VariableDeclaration declaration ->
                        declaration.isVar()
                                && declaration.getVariables().stream().noneMatch(v -> v.isDestructuring());
                    case FunctionNode function -> function.getFunctionType() != FunctionNode.ARROW_FUNCTION;
                    case FunctionCall call
                    when call.getTarget() instanceof PropertyGet method ->
                        LIBRARY.contains(method.getProperty().getIdentifier());
                    case FunctionCall call
                    when call.getTarget() instanceof Name name ->
                        LIBRARY.contains(name.getIdentifier())
                                || source.contains("function " + name.getIdentifier() + "(");
                    default -> true;
                };
    }
}
