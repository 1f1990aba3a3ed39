package waypost.local.edge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;
import org.mozilla.javascript.Undefined;
import waypost.core.storage.Tokens;

/** One thread's copy of a CloudFront Function, with the parts of CloudFront's runtime that Waypost's functions use. */
final class FunctionRuntime {
    private static final ContextFactory CONTEXTS = new ContextFactory();
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (\\w+) from '(\\w+)';$");
    private static final String RUNTIME = """
            function require(name) {
                var hash = function (algorithm, text) {
                    return {
                        update: function (more) { return hash(algorithm, text + more); },
                        digest: function (encoding) { return digest(algorithm, encoding, text); }
                    };
                };
                return {
                    cloudfront: { logCustomData: logCustomData },
                    crypto: { createHash: function (algorithm) { return hash(algorithm, ''); } }
                }[name];
            }
            function Buffer(bytes) {
                this.bytes = bytes;
            }
            Buffer.from = function (text, encoding) {
                return new Buffer(encoding === 'hex' ? fromHex(text) : text);
            };
            Buffer.prototype.toString = function (to, start, end) {
                return to === 'base64url' ? base64url(this.bytes.slice(start, end)) : this.bytes;
            };
            """;

    private final Context context;
    private final ScriptableObject scope;
    private final Scriptable objectPrototype;
    private final Callable handler;
    private final LambdaFunction rawQueryString;
    private @Nullable String rawQuery;
    private @Nullable String logged;

    /** Compiles to bytecode. Rhino has no modules, so each import becomes the {@code require} that it stands for. */
    static Script compile(String name, String source) {
        try (Context context = CONTEXTS.enterContext()) {
            context.setLanguageVersion(Context.VERSION_ES6);
            String code = IMPORT.matcher(source).replaceAll("var $1 = require('$2');");
            return context.compileString("'use strict';" + code + RUNTIME, name, 1, null);
        }
    }

    FunctionRuntime(Script script) {
        try (Context entered = CONTEXTS.enterContext()) {
            context = entered;
            // A TopLevel remembers the built-in prototypes, which each call on a string needs.
            scope = entered.initSafeStandardObjects(new TopLevel(), false);
            objectPrototype = ScriptableObject.getObjectPrototype(scope);
            rawQueryString =
                    new LambdaFunction(scope, 0, (_, _, _, _) -> rawQuery == null ? Undefined.instance : rawQuery);
            scope.put("digest", scope, new LambdaFunction(scope, 3, (_, _, _, arguments) -> digest(arguments)));
            scope.put("fromHex", scope, new LambdaFunction(scope, 1, (_, _, _, arguments) -> fromHex(arguments)));
            scope.put("base64url", scope, new LambdaFunction(scope, 1, (_, _, _, arguments) -> base64url(arguments)));
            scope.put("logCustomData", scope, new LambdaFunction(scope, 1, (_, _, _, arguments) -> {
                logged = Context.toString(arguments[0]);
                return Undefined.instance;
            }));
            script.exec(entered, scope, scope);
            handler = (Callable) scope.get("handler", scope);
        }
    }

    /** Calls the function's handler, and gives the request or response that it returned. */
    Scriptable run(Scriptable event, @Nullable String query) {
        rawQuery = query;
        logged = null;
        try (Context entered = CONTEXTS.enterContext(context)) {
            return (Scriptable) handler.call(entered, scope, scope, new Object[] {event});
        }
    }

    /** What the last run gave to {@code logCustomData}. */
    @Nullable
    String logged() {
        return logged;
    }

    Callable rawQueryString() {
        return rawQueryString;
    }

    /** An object of names and values, given in turn. */
    Scriptable object(Object... members) {
        NativeObject object = new NativeObject();
        object.setParentScope(scope);
        object.setPrototype(objectPrototype);
        for (int i = 0; i < members.length; i += 2) {
            object.put((String) members[i], object, members[i + 1]);
        }
        return object;
    }

    /** The local edge holds a request's head with one character for each byte, and so does its {@code Buffer}. */
    private static String fromHex(Object[] arguments) {
        return new String(HexFormat.of().parseHex(Context.toString(arguments[0])), ISO_8859_1);
    }

    private static String base64url(Object[] arguments) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Context.toString(arguments[0]).getBytes(ISO_8859_1));
    }

    private static String digest(Object[] arguments) {
        if (!Context.toString(arguments[0]).equals("sha256")
                || !Context.toString(arguments[1]).equals("hex")) {
            throw Context.reportRuntimeError("the local edge has only SHA-256 in hexadecimal");
        }
        return Tokens.digest(Context.toString(arguments[2]));
    }
}
