import { html } from "board/dom.js";

/** @returns {unknown} What was written into this page. */
export const pageData = () => JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/**
 * Runs a script once, and gives the data that it holds.
 * @param {string} src
 */
export function loadScript(src) {
  const loading = loaded.get(src) ?? new Promise((resolve, reject) => {
    const script = html("script", {
      src,
      load: (event) => resolve(document.head.removeChild(event.target).data),
      error: () => reject(new Error(`${src} is missing; keep its folder beside this page`)),
    });
    document.head.append(script);
  });
  loaded.set(src, loading);
  return loading;
}

/** @param {Bytes} text */
export function bufferOf(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes.buffer;
}

/** @param {Bytes} text */
export const floatsOf = (text) => new Float32Array(bufferOf(text));
