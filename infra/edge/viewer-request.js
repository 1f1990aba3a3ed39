// Runs on every tap, before the cache. It reduces the viewer to the few facts that a link may route on, so that
// viewers who are alike share one cache entry. Plain ES 5.1: CloudFront runs a subset of JavaScript, up to 10 KB.
// Patterns and splits are slow, so a plain search spares the usual tap most of them.
import cf from 'cloudfront';

var MAX_CITY_LENGTH = 200;
var MAX_LANGUAGES = 30;
var PURPOSE_HEADERS = ['sec-purpose', 'purpose', 'x-moz', 'x-purpose'];

// The parameter _qr, however it is escaped, with the "&" before it.
var QR_MARKER = /&(_|%5[Ff])(q|%71)(r|%72)(=[^&]*)?(?=&|$)/g;

// API Gateway answers /ping and /sping itself. This is each spelling that it might take for one of them.
var GATEWAY_PATHS = /^\/+(s|%73)?(p|%70)(i|%69)(n|%6e)(g|%67)$/i;

// Those that fetch a link to show a preview of it. iMessage calls itself facebookexternalhit, and Signal WhatsApp. The
// same companies' browsers, in which people tap, must not match.
var ROBOTS = /^(whatsapp|viber$|pinterest\/0\.\d|synapse |bluesky\/|mastodon\/)|facebookexternalhit|facebot|(twitter|slack|telegram|discord|linkedin|pinterest|reddit|mattermost-)bot|(link|uri|url|microsoft|bluesky) ?preview|googlemessages|web\/snippet|cardyb|\(mastodon\/|embedly|iframely|vkshare|kakaotalk-scrap/i;

// Each region is one more cache entry, so it is kept only where it changes the written language. The first match counts.
var REGIONS = [
    [/^zh.*-hans(-|$)/, 'zh-CN'],
    [/^zh.*-(hk|mo)(-|$)/, 'zh-HK'],
    [/^zh.*-(tw|hant)(-|$)/, 'zh-TW'],
    [/^zh.*-(cn|sg)(-|$)/, 'zh-CN'],
    [/^pt.*-br(-|$)/, 'pt-BR'],
    [/^pt.*-pt(-|$)/, 'pt-PT']
];

// In order: iPhones say "like Mac OS X", and Android says "Linux".
var SYSTEMS = [
    ['Android', 'android'],
    ['iPhone', 'ios'],
    ['iPad', 'ios'],
    ['iPod', 'ios'],
    ['Windows', 'windows'],
    ['Macintosh', 'macos'],
    ['Linux', 'linux'],
    ['CrOS', 'linux'],
    ['X11', 'linux']
];

function handler(event) {
    var request = event.request;
    var headers = request.headers;

    // Each is overwritten, so a viewer cannot choose its own.
    headers['x-waypost-host'] = { value: hostOf(valueOf(headers.host)) };
    headers['x-waypost-country'] = { value: countryOf(valueOf(headers['cloudfront-viewer-country'])) };
    headers['x-waypost-os'] = { value: osOf(valueOf(headers['user-agent'])) };
    headers['x-waypost-language'] = { value: languageOf(valueOf(headers['accept-language'])) };
    headers['x-waypost-client'] = { value: clientOf(headers) };
    headers['x-waypost-address'] = { value: event.viewer.ip };

    // Redirect and the rollup both ignore a full stop after a code.
    if ('gG7'.indexOf(request.uri.slice(-1)) >= 0 && GATEWAY_PATHS.test(request.uri)) {
        request.uri += '.';
    }

    // For the viewer-response function. The parsed query keeps neither order nor spelling.
    var sent = '&' + (request.rawQueryString() || '');
    var kept = sent === '&' ? sent : sent.replace(QR_MARKER, '');
    var query = kept.slice(1);
    if (query) {
        headers['x-waypost-query'] = { value: query };
    } else {
        delete headers['x-waypost-query'];
    }

    var city = valueOf(headers['cloudfront-viewer-city']);
    var cityHex = city.length <= MAX_CITY_LENGTH ? hexOf(city) : '';
    var flags = (kept.length < sent.length ? 'q' : '') + (isPrefetch(request) ? 'p' : '');
    if (flags) {
        cf.logCustomData('c2.' + flags + '.' + cityHex);
    } else if (cityHex) {
        cf.logCustomData('c1.' + cityHex);
    }

    // A stack with a read region appends failover.js.
    if (typeof failOver === 'function') {
        failOver(request);
    }
    return request;
}

function valueOf(header) {
    return header ? header.value : '';
}

// Each browser has its own header for a page that it loads before anyone has asked for it.
function isPrefetch(request) {
    for (var i = 0; i < PURPOSE_HEADERS.length; i++) {
        var purpose = request.headers[PURPOSE_HEADERS[i]];
        if (purpose && /^(prefetch|preview) *([;,]|$)/i.test(purpose.value)) {
            return request.method === 'GET';
        }
    }
    return false;
}

function hostOf(host) {
    var colon = host.lastIndexOf(':');
    return (colon > host.lastIndexOf(']') ? host.slice(0, colon) : host).toLowerCase() || '-';
}

function countryOf(code) {
    return code.length === 2 && isLetters(code.toLowerCase()) ? code.toUpperCase() : '-';
}

function osOf(agent) {
    for (var i = 0; i < SYSTEMS.length; i++) {
        if (agent.indexOf(SYSTEMS[i][0]) >= 0) {
            return SYSTEMS[i][1];
        }
    }
    return 'other';
}

function clientOf(headers) {
    var agent = valueOf(headers['user-agent']);
    if (headers['waypost-app']) {
        return 'app';
    }
    // The pattern is slow on a long text, and nearly every tap comes from a phone's browser.
    var phone = agent.indexOf('Mozilla/5.0 (Linux; Android') === 0 || agent.indexOf('Mozilla/5.0 (iPhone') === 0;
    if (!phone && ROBOTS.test(agent.slice(0, 300))) {
        return 'robot';
    }
    return agent.indexOf('; wv)') >= 0 ? 'webview' : '-';
}

// The language with the highest q. Among equals the first wins.
function languageOf(accepted) {
    var best = '-';
    var bestWeight = 0;
    var ranges = accepted ? accepted.toLowerCase().split(',', MAX_LANGUAGES) : [];
    for (var i = 0; i < ranges.length && bestWeight < 1; i++) {
        var q = ranges[i].indexOf('q=');
        var weight = q < 0 ? 1 : parseFloat(ranges[i].slice(q + 2));
        var tag = before(ranges[i], ';').trim();
        var language = before(before(tag, '-'), '_');
        if (weight > bestWeight && (language.length === 2 || language.length === 3) && isLetters(language)) {
            best = language === 'zh' || language === 'pt' ? withRegion(tag.split('_').join('-'), language) : language;
            bestWeight = weight;
        }
    }
    return best;
}

function withRegion(tag, language) {
    for (var i = 0; i < REGIONS.length; i++) {
        if (REGIONS[i][0].test(tag)) {
            return REGIONS[i][1];
        }
    }
    return language;
}

function before(text, mark) {
    var at = text.indexOf(mark);
    return at < 0 ? text : text.slice(0, at);
}

function isLetters(text) {
    for (var i = 0; i < text.length; i++) {
        var code = text.charCodeAt(i);
        if (code < 97 || code > 122) {
            return false;
        }
    }
    return true;
}

// CloudFront percent-encodes the city's UTF-8. Hexadecimal comes through the logs' own escaping unchanged.
function hexOf(encoded) {
    var hex = '';
    for (var i = 0; i < encoded.length; i++) {
        if (encoded.charAt(i) === '%' && /^[0-9a-fA-F]{2}$/.test(encoded.slice(i + 1, i + 3))) {
            hex += encoded.slice(i + 1, i + 3).toLowerCase();
            i += 2;
        } else {
            hex += (256 + (encoded.charCodeAt(i) & 255)).toString(16).slice(1);
        }
    }
    return hex;
}
