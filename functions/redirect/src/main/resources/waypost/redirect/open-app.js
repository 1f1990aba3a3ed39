(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("[data-open]"));
  /** @param {string} pair */
  const nameOf = (pair) => [...new URLSearchParams(pair).keys()][0];

  // The page is cached without the tap's query, so it is added here as the edge adds it to a redirect.
  for (const link of main.querySelectorAll("a[data-forward]")) {
    const [base, ...fragment] = (link.getAttribute("href") ?? "").split(/(?=#)/);
    const owned = new URLSearchParams(base.includes("?") ? base.slice(base.indexOf("?")) : "");
    const added = location.search
      .slice(1)
      .split("&")
      .filter((pair) => pair && nameOf(pair) !== "_qr" && !owned.has(nameOf(pair)));
    const joint = !base.includes("?") ? "?" : /[?&]$/.test(base) ? "" : "&";
    if (added.length > 0) link.setAttribute("href", base + joint + added.join("&") + fragment.join(""));
  }
  if (main.dataset.open !== "now") return;

  // A page cannot ask whether an app is installed. If it stays in front for 2 s, the app did not open. The time does
  // not run while the system's own question has the focus.
  const [app, wayOut] = main.querySelectorAll("a");
  let ticks = 0;
  const timer = setInterval(() => {
    if (document.hasFocus() && ++ticks === 8) location.replace(wayOut.href);
  }, 250);
  for (const event of ["visibilitychange", "pagehide", "click"]) addEventListener(event, () => clearInterval(timer));
  location.href = app.href;
})();
