const NUMBER = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
const COMPACT = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });
const PERCENT = new Intl.NumberFormat(undefined, { style: "percent" });

export const numeral = (value) => NUMBER.format(value);

export const compact = (value) => (value < 10_000 ? NUMBER : COMPACT).format(value);

export const percent = (share) => (share > 0 && share < 0.005 ? `<${PERCENT.format(0.01)}` : PERCENT.format(share));

export const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "link.edited" as "Link edited", and "expiresAt" as "Expires at". */
export const humanise = (name) => capitalise(name.replace(/[._]|(?=[A-Z])/g, " ").toLowerCase());

export const withoutScheme = (url) => url.replace(/^https?:\/\//, "");

/** People paste shop.example/sale as often as a whole address. */
export const withScheme = (url) => (!url || /^[a-z][a-z0-9+.-]*:(?!\d+(\/|$))/i.test(url) ? url : `https://${url}`);
