// Runs on every redirect, cached or not, and does what differs from viewer to viewer: it picks a split's variant,
// forwards the query, and logs where that led. The origin says what to do in one header, whose words are separated by
// spaces. Without the header, the Location stays as it is.
//
//     x-waypost-plan: FORWARD[rRULE] [SALT NAME WEIGHT URL NAME WEIGHT URL ...]
//
// A page that stands in for a redirect is logged like one. Its header has a letter for its kind, and then where it leads.
//
//     x-waypost-page: aURL (opens an app) or pURL (a preview)
import cf from 'cloudfront';
import crypto from 'crypto';

// CloudFront logs 800 bytes. Each value has its own share, so that a long one takes nothing from another. As base64
// they come to 736, which leaves room for the variant and the rule.
var UTM_NAMES = ['utm_source', 'utm_medium', 'utm_campaign', 'utm_term', 'utm_content'];
var UTM_MAX_BYTES = [100, 50, 200, 100, 100];

// A parameter would become part of a phone number or a message.
var WITHOUT_QUERY = /^((tel|sms|mailto):|[^:]*:([^\/?#][^?#]*)?(#|$))/;
var PLAY_LISTING = /^(https?:\/\/play\.google\.com\/store\/apps\/|market:\/\/)details\?/;
var INTENT_FALLBACK = ';S.browser_fallback_url=';

function handler(event) {
    var response = event.response;
    var headers = response.headers;
    var plan = headers['x-waypost-plan'];
    var page = headers['x-waypost-page'];
    var words = plan ? plan.value.split(' ') : ['0'];
    delete headers['x-waypost-plan'];
    delete headers['x-waypost-page'];
    if (!headers.location && !page) {
        return response;
    }

    var variant = words.length > 1 ? variantFor(event, words) : null;
    var location = variant ? variant.url : page ? page.value.slice(1) : headers.location.value;
    var sent = event.request.headers['x-waypost-query'];
    var query = sent && words[0].charAt(0) === '1' ? sent.value : '';

    // An Android intent holds the web address for those without the app. The click records that one's UTM values.
    var at = location.slice(0, 7) === 'intent:' ? location.indexOf(INTENT_FALLBACK, location.lastIndexOf('#')) : -1;
    var start = at + INTENT_FALLBACK.length;
    var arrival = withQuery(at < 0 ? location : decoded(location.slice(start, -';end'.length)), query);
    if (!page) {
        headers.location = {
            value: at < 0 ? arrival : withQuery(location.slice(0, start), query) + encodeURIComponent(arrival) + ';end'
        };
    }

    var rule = words[0].slice(2);
    var utm = utmOf(arrival);
    if (page || rule || utm.join('')) {
        var kind = page ? '.' + page.value.charAt(0) : '';
        cf.logCustomData('v2.' + (variant ? variant.name : '') + '.' + rule + '.' + utm.join('.') + kind);
    } else if (variant) {
        cf.logCustomData('v1.' + variant.name);
    }
    return response;
}

// The same viewer always draws the same number for one salt, so a split is sticky without a cookie.
function variantFor(event, words) {
    var total = 0;
    var i;
    for (i = 2; i + 2 < words.length; i += 3) {
        total += Number(words[i + 1]);
    }
    var agent = event.request.headers['user-agent'];
    var viewer = words[1] + ' ' + event.viewer.ip + ' ' + (agent ? agent.value : '');
    var draw = parseInt(crypto.createHash('sha256').update(viewer).digest('hex').slice(0, 8), 16) / 4294967296 * total;
    for (i = 2; i + 2 < words.length; i += 3) {
        draw -= Number(words[i + 1]);
        if (draw < 0) {
            return { name: words[i], url: words[i + 2] };
        }
    }
    return null;
}

// Appends the viewer's parameters in their own order and spelling, except those that the owner has set.
function withQuery(location, query) {
    if (!query || WITHOUT_QUERY.test(location)) {
        return location;
    }
    var base = withoutFragment(location);
    var mark = base.indexOf('?');
    var owned = pairsOf(location).map(nameOf);
    var added = query.split('&').filter(function (pair) {
        return pair !== '' && (mark < 0 || owned.indexOf(nameOf(pair)) < 0);
    });
    if (added.length === 0) {
        return location;
    }
    var last = base.charAt(base.length - 1);
    var joint = mark < 0 ? '?' : mark === base.length - 1 || last === '&' ? '' : '&';
    return base + joint + added.join('&').split('#').join('%23') + location.slice(base.length);
}

function withoutFragment(location) {
    var hash = location.indexOf('#');
    return hash < 0 ? location : location.slice(0, hash);
}

// As the destination will read it: "r%65f" must not get past the owner's "ref".
function nameOf(pair) {
    var equals = pair.indexOf('=');
    return decoded(withSpaces(equals < 0 ? pair : pair.slice(0, equals)));
}

// Splits and patterns are slow, so here and below a plain search spares the usual tap most of them.
function withSpaces(text) {
    return text.indexOf('+') < 0 ? text : text.split('+').join(' ');
}

function decoded(text) {
    try {
        return text.indexOf('%') < 0 ? text : decodeURIComponent(text);
    } catch (brokenEscape) {
        return text;
    }
}

// The query's pairs. Google Play reads UTM values inside its referrer, so those follow that pair.
function pairsOf(location) {
    var base = withoutFragment(location);
    var mark = base.indexOf('?');
    var pairs = mark < 0 ? [] : base.slice(mark + 1).split('&');
    var play = base.indexOf('/details?') >= 0 && PLAY_LISTING.test(base);
    return play ? pairs.map(withInnerPairs).join('&').split('&') : pairs;
}

function withInnerPairs(pair) {
    return pair.slice(0, 9) === 'referrer=' ? 'referrer&' + decoded(pair.slice(9)) : pair;
}

// The first value of each name, as a site reads it. The owner's come before the viewer's.
function utmOf(location) {
    var values = ['', '', '', '', ''];
    var pairs = pairsOf(location);
    var seen = [];
    for (var i = 0; i < pairs.length; i++) {
        var first = pairs[i].charAt(0);
        var field = first === 'u' || first === '%' ? UTM_NAMES.indexOf(nameOf(pairs[i])) : -1;
        if (field >= 0 && !seen[field]) {
            seen[field] = true;
            var equals = pairs[i].indexOf('=');
            values[field] = equals < 0 ? '' : base64Of(pairs[i].slice(equals + 1), UTM_MAX_BYTES[field]);
        }
    }
    return values;
}

// The bytes that a value stands for, in an alphabet that comes through the logs' own escaping unchanged.
function base64Of(escaped, maxBytes) {
    var text = withSpaces(escaped.slice(0, 3 * maxBytes));
    var bytes = text.indexOf('%') < 0 ? text : text.replace(/(%[0-9A-Fa-f]{2})+/g, textOf);
    return Buffer.from(bytes).toString('base64url', 0, maxBytes);
}

// A whole run at once, since a call for each escape would use up the compute limit. Bad UTF-8 does not throw here.
function textOf(escapes) {
    return Buffer.from(escapes.split('%').join(''), 'hex').toString();
}
