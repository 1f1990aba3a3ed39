package waypost.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** Keeps text as text in a page. */
public final class Html {
    private Html() {}

    /** Safe between tags and in a quoted attribute. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** A small page with no script and no further request. The title and content must already be escaped. */
    public static Reply page(int status, String language, String title, String content) {
        return page(status, language, title, "", content, "");
    }

    /** With further tags in the head, and with one script, unless that is empty, which alone may run. */
    public static Reply page(int status, String language, String title, String head, String content, String script) {
        String html = """
                <!doctype html>
                <html lang="%s"><head><meta charset="utf-8">
                <meta name="viewport" content="width=device-width,initial-scale=1"><meta name="robots" content="noindex">
                <link rel="icon" href="data:,"><title>%s</title>%s
                <style>
                :root{color-scheme:light dark}
                body{margin:0;font:1.125rem/1.55 system-ui,sans-serif;background:light-dark(#f7f7f4,#15181d);color:light-dark(#1b2027,#e9ebee)}
                main{max-width:32rem;margin:14vh auto 2rem;padding:0 1.5rem;overflow-wrap:anywhere}
                h1{font-size:1.6rem;line-height:1.3}
                blockquote{margin:1rem 0;padding:.6rem 1rem;border-left:4px solid #c2701a;background:light-dark(#fff,#20252c)}
                label{display:block;margin-top:1rem;font-weight:600}
                input,select,textarea,button{box-sizing:border-box;width:100%%;margin-top:.4rem;padding:.7rem;font:inherit;border:1px solid #7b838d;border-radius:.5rem}
                button{margin-top:1.25rem;border:0;background:#17605a;color:#fff;font-weight:600}
                a.button{display:block;margin-top:1.25rem;padding:.7rem;border-radius:.5rem;background:#17605a;color:#fff;font-weight:600;text-align:center;text-decoration:none}
                [role=alert]{color:light-dark(#a8231a,#ff9d94);font-weight:600}
                </style></head>
                <body><main><h1>%s</h1>
                %s</main>%s</body></html>
                """.formatted(
                language, title, head, title, content, script.isEmpty() ? "" : "<script>" + script + "</script>");
        return Reply.of(status, "text/html; charset=utf-8", html)
                // No form-action: browsers apply it to the redirect that answers a form.
                .withHeader(
                        "content-security-policy",
                        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
                                + (script.isEmpty() ? "" : "; script-src 'sha256-" + sha256(script) + "'"))
                .withHeader("x-content-type-options", "nosniff");
    }

    private static String sha256(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
