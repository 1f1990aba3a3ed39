import { session } from "../lib/session.js";

/** @import { Route } from "../lib/router.js" */

/**
 * In the order of the menu, where those with a label appear. The first that a key may open is its start page.
 * @type {(Route & { role?: Parameters<typeof session.may>[0], label?: string, key?: string, gap?: boolean })[]}
 */
const ROUTES = [
  { path: "links", role: "viewer", label: "Links", key: "l", load: () => import("../links/links-page.js") },
  { path: "links/labels", role: "viewer", load: () => import("../links/labels-page.js") },
  { path: "links/:domain/:code/:tab?", role: "viewer", load: () => import("../links/link-page.js") },
  {
    path: "campaigns",
    role: "viewer",
    label: "Campaigns",
    key: "c",
    load: () => import("../campaigns/campaigns-page.js"),
  },
  { path: "campaigns/:id/:tab?", role: "viewer", load: () => import("../campaigns/campaign-page.js") },
  { path: "analytics", role: "viewer", label: "Analytics", key: "a", load: () => import("../stats/analytics-page.js") },
  { path: "shares", role: "editor", label: "Shared reports", key: "p", load: () => import("../shares/shares-page.js") },
  {
    path: "reviews/:tab?",
    role: "operator",
    label: "Reviews",
    key: "r",
    load: () => import("../operator/reviews-page.js"),
  },
  { path: "blocks", role: "operator", label: "Blocks", key: "x", load: () => import("../operator/blocks-page.js") },
  { path: "brands", role: "operator", label: "Brands", key: "b", load: () => import("../operator/brands-page.js") },
  { path: "brands/:id/:tab?", role: "operator", load: () => import("../operator/brand-page.js") },
  { path: "days", role: "operator", label: "Reconciliation", key: "n", load: () => import("../operator/days-page.js") },
  { path: "explain", label: "Explain", key: "e", load: () => import("../links/explain-page.js") },
  {
    path: "domains",
    role: "viewer",
    label: "Domains",
    key: "d",
    gap: true,
    load: () => import("../brand/domains-page.js"),
  },
  {
    path: "domains",
    role: "operator",
    label: "Domains",
    key: "d",
    gap: true,
    load: () => import("../operator/domains-page.js"),
  },
  {
    path: "screening",
    role: "operator",
    label: "Screening",
    key: "s",
    load: () => import("../operator/screening-page.js"),
  },
  { path: "keys", role: "admin", label: "Keys", key: "k", load: () => import("../brand/keys-page.js") },
  { path: "webhooks", role: "admin", label: "Webhooks", key: "w", load: () => import("../brand/webhooks-page.js") },
  { path: "webhooks/:id", role: "admin", load: () => import("../brand/webhook-page.js") },
  {
    path: "transfer/:tab?",
    role: "editor",
    label: "Import & export",
    key: "i",
    load: () => import("../jobs/transfer-page.js"),
  },
  { path: "activity", label: "Activity", key: "h", load: () => import("../brand/activity-page.js") },
  {
    path: "settings/:tab?",
    role: "viewer",
    label: "Settings",
    key: "s",
    load: () => import("../brand/settings-page.js"),
  },
];

export function availableRoutes() {
  return ROUTES.filter((route) => !route.role || session.may(route.role));
}

/** Each with `path` cut down to the page's own name. */
export function menuRoutes() {
  return availableRoutes()
    .filter((route) => route.label)
    .map((route) => ({ ...route, path: route.path.split("/")[0] }));
}
