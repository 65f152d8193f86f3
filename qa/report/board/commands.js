import { html } from "board/dom.js";

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @param {HTMLElement} code
 * @param {HTMLElement} button
 */
async function copy(code, button) {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // A page served without TLS has no clipboard.
    button.textContent = "Press Ctrl+C";
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} code
 * @param {HTMLElement} [field]
 */
function commandRow(label, code, field) {
  /** @type {HTMLElement} */
  const button = html("button", { type: "button", click: () => copy(code, button), blur: () => (button.textContent = "Copy") }, "Copy");
  return html("div", { class: "command" }, html("span", { class: "faint" }, label), html("div", {}, field, code), button);
}

/** @type {(label: string, text: string) => HTMLElement | null} */
export const command = (label, text) => (text ? commandRow(label, html("code", {}, text)) : null);

/** @param {Cause} cause */
export function acceptCommand(cause) {
  if (!cause.accept_command) return null;
  const isFixed = cause.standing === "fixed";
  const usual = isFixed ? "Fixed" : (cause.standing === "known" && cause.sites[0].examples[0].accepted?.reason) || "Why it may stay";
  const code = html("code", {}, `${cause.accept_command} ${quoted(usual)}`);
  const reason = html("input", {
    placeholder: "Why it may stay",
    "aria-label": "Reason",
    input: (event) => (code.textContent = `${cause.accept_command} ${quoted(event.target.value || usual)}`),
  });
  return commandRow(isFixed ? "Retire" : "Accept", code, isFixed || cause.standing === "known" ? undefined : reason);
}
