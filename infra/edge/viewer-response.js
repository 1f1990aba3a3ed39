// Runs on every redirect, cached or not, and does what differs from viewer to viewer: it picks a split's variant,
// forwards the query, and logs where that led. The origin says what to do in one header, whose words are separated by
// spaces. Without the header, the Location stays as it is.
//
//     x-waypost-plan: FORWARD[rRULE] [SALT NAME WEIGHT URL NAME WEIGHT URL ...]
import cf from 'cloudfront';
import crypto from 'crypto';

// CloudFront logs 800 bytes. Each value has its own share, so that a long one takes nothing from another. As base64
// they come to 736, which leaves room for the variant and the rule.
var UTM_NAMES = ['utm_source', 'utm_medium', 'utm_campaign', 'utm_term', 'utm_content'];
var UTM_MAX_BYTES = [100, 50, 200, 100, 100];

function handler(event) {
    var response = event.response;
    var headers = response.headers;
    var plan = headers['x-waypost-plan'];
    var words = (plan ? plan.value : '0').split(' ');
    delete headers['x-waypost-plan'];
    if (!headers.location) {
        return response;
    }

    var variant = words.length > 1 ? variantFor(event, words) : null;
    var location = variant ? variant.url : headers.location.value;
    var query = event.request.headers['x-waypost-query'];
    if (query && words[0].charAt(0) === '1') {
        location = withQuery(location, query.value);
    }
    headers.location = { value: location };

    var rule = words[0].slice(2);
    var utm = utmOf(location);
    if (rule || utm.join('')) {
        cf.logCustomData('v2.' + (variant ? variant.name : '') + '.' + rule + '.' + utm.join('.'));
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
    var hash = location.indexOf('#');
    var base = hash < 0 ? location : location.slice(0, hash);
    var mark = base.indexOf('?');
    var owned = mark < 0 ? [] : base.slice(mark + 1).split('&').map(nameOf);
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

// As the destination will read it: "r%65f" must not get past the owner's "ref".
function nameOf(pair) {
    var equals = pair.indexOf('=');
    var name = (equals < 0 ? pair : pair.slice(0, equals)).split('+').join(' ');
    try {
        return decodeURIComponent(name);
    } catch (brokenEscape) {
        return name;
    }
}

// The first value of each name, as a site reads it. The owner's come before the viewer's.
function utmOf(location) {
    var values = ['', '', '', '', ''];
    var base = location.split('#', 1)[0];
    var mark = base.indexOf('?');
    var pairs = mark < 0 ? [] : base.slice(mark + 1).split('&');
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
    var text = escaped.slice(0, 3 * maxBytes).split('+').join(' ').replace(/(%[0-9A-Fa-f]{2})+/g, textOf);
    return Buffer.from(text).toString('base64url', 0, maxBytes);
}

// A whole run at once, since a call for each escape would use up the compute limit. Bad UTF-8 does not throw here.
function textOf(escapes) {
    return Buffer.from(escapes.split('%').join(''), 'hex').toString();
}
