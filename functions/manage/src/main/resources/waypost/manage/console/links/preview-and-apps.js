import { h } from "../lib/dom.js";
import { field, sideBySide } from "../ui/fields.js";

/** @param {Partial<Api.Link>} [link] */
export function previewFields({ preview } = {}) {
  return [
    h(
      "p.muted",
      "What WhatsApp, iMessage, Slack and the like show under the link. Without it, they read the destination.",
    ),
    field("preview.title", "Preview title", { value: preview?.title }),
    field("preview.description", "Preview description", { value: preview?.description }),
    field("preview.imageUrl", "Preview image", {
      type: "url",
      value: preview?.imageUrl,
      hint: "The address of a public picture. Waypost does not fetch it, so it cannot tell you if it is missing.",
    }),
  ];
}

/** @param {Partial<Api.Link>} [link] */
export function appFields({ app } = {}) {
  const example = "Such as shopapp://item?id=7";
  return [
    h("p.muted", "Open your app where it is installed. Everyone else goes to the destination."),
    sideBySide(
      field("app.android.url", "Android app address", { type: "url", value: app?.android?.url, placeholder: example }),
      field("app.android.package", "Android package", {
        value: app?.android?.package,
        placeholder: "Such as com.example.shop",
      }),
    ),
    sideBySide(
      field("app.ios.url", "iOS app address", { type: "url", value: app?.ios?.url, placeholder: example }),
      field("app.ios.storeUrl", "App Store address", {
        type: "url",
        value: app?.ios?.storeUrl,
        hint: "If given, iPhones without the app go here instead.",
      }),
    ),
  ];
}

/**
 * A system whose fields are all empty has no app, which the API takes as null for the whole system.
 * @param {Values} values all that the form holds
 * @param {Values} [request] what is to be sent of them
 * @returns {Values}
 */
export function withoutEmptyApps(values, request = values) {
  if (!request.app) return request;
  const systems = Object.entries(request.app).map(([system, fields]) => [
    system,
    Object.values(values.app[system]).some(Boolean) ? fields : null,
  ]);
  return { ...request, app: Object.fromEntries(systems) };
}
