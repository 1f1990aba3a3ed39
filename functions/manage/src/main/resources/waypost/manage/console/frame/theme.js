const CHOICE = "waypost.theme";

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(CHOICE) ?? "";
}

/** Switching back forgets the choice, so the console follows the system again. */
export function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  if (localStorage.getItem(CHOICE) === opposite) localStorage.removeItem(CHOICE);
  else localStorage.setItem(CHOICE, opposite);
  applyTheme();
}
