/** @type {Choice<Api.Rule["os"][number]>[]} */
export const SYSTEMS = [
  ["android", "Android"],
  ["ios", "iOS"],
  ["windows", "Windows"],
  ["macos", "macOS"],
  ["linux", "Linux"],
  ["other", "Other"],
];
