// Runs on every redirect, cached or not, and does what differs from viewer to viewer: it picks a split's variant and
// forwards the query. The origin says what to do in one header, whose words are separated by spaces:
//
//     x-waypost-plan: FORWARD [SALT NAME WEIGHT URL NAME WEIGHT URL ...]
import cf from 'cloudfront';
import crypto from 'crypto';

function handler(event) {
    var response = event.response;
    var headers = response.headers;
    var plan = headers['x-waypost-plan'];
    if (!plan) {
        return response;
    }
    delete headers['x-waypost-plan'];
    if (!headers.location) {
        return response;
    }

    var location = headers.location.value;
    if (plan.value.length > 1) {
        var variant = variantFor(event, plan.value.split(' '));
        if (variant) {
            location = variant.url;
            cf.logCustomData('v1.' + variant.name);
        }
    }
    var query = event.request.headers['x-waypost-query'];
    if (query && plan.value.charAt(0) === '1') {
        location = withQuery(location, query.value);
    }
    headers.location = { value: location };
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
