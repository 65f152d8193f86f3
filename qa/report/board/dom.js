// Names from users' files only ever become text nodes and attribute values, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * A function is a listener, and what is false or missing is left out.
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(kind: string, text?: string) => HTMLElement} */
export const badge = (kind, text = kind) => html("span", { class: `badge ${kind}` }, text);

/**
 * A long name breaks after its punctuation, not in the middle of a word.
 * @param {string} name
 */
export const breakable = (name) => name.split(/(?<=[_+:/,.])/).flatMap((piece) => [piece, html("wbr")]);

/**
 * @param {string} label
 * @param {string} text
 * @param {() => unknown} click
 */
export const button = (label, text, click) => html("button", { type: "button", "aria-label": label, click }, text);

/**
 * @param {string | undefined} path
 * @param {string} caption
 */
export function picture(path, caption) {
  if (!path) return null;
  return html("figure", {}, html("figcaption", {}, caption), html("a", { href: path }, html("img", { src: path, alt: caption })));
}

/**
 * Appends a page of items at a time, since a sweep may have thousands.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} make
 * @returns The button that shows more; it is hidden when there are none.
 */
export function appendPaged(list, items, make) {
  const pageSize = 100;
  let shown = 0;
  const more = html("button", { type: "button", class: "more", click: () => showPage()?.querySelector("a")?.focus() });
  function showPage() {
    const page = items.slice(shown, (shown += pageSize)).map(make);
    list.append(...page);
    more.textContent = `Show more (${items.length - shown} left)`;
    more.hidden = shown >= items.length;
    return page.at(0);
  }
  showPage();
  return more;
}
