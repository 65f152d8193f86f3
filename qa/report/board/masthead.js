import { button, html } from "board/dom.js";

const themeKey = "fitgate-theme";

/** @param {string | null} theme */
function setTheme(theme) {
  if (theme) document.documentElement.style.colorScheme = theme;
}

function switchTheme() {
  const chosen = document.documentElement.style.colorScheme;
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setTheme(isDark ? "light" : "dark");
  localStorage.setItem(themeKey, document.documentElement.style.colorScheme);
}

/**
 * The top of a page. The theme is the system's until it is switched.
 * @param {string} status
 * @param {string} verdict
 * @param {string} scope
 */
export function masthead(status, verdict, scope) {
  try {
    setTheme(localStorage.getItem(themeKey));
  } catch {
    // A sandboxed page has no storage.
  }
  document.title = `${verdict} · fitgate`;
  return html("header", { class: `masthead ${status}` },
    html("div", {}, html("h1", {}, verdict), html("p", { class: "faint" }, scope)),
    button("Switch between the light and the dark theme", "◐", switchTheme));
}
