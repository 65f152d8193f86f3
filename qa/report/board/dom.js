// Names from users' files only ever become text nodes and attribute values, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Appends `items` a page at a time, since a sweep may have thousands. `make` turns one into an element.
function appendPaged(parent, buttonParent, items, make) {
  const pageSize = 100;
  let shown = 0;
  const more = html("button", { type: "button", click: () => showPage().querySelector("button, summary")?.focus() });
  function showPage() {
    const page = items.slice(shown, (shown += pageSize)).map(make);
    parent.append(...page);
    more.textContent = `Show more (${items.length - shown} left)`;
    if (shown < items.length) buttonParent.append(more);
    else more.remove();
    return page[0];
  }
  showPage();
}

// A table of buttons is one stop for Tab, and the arrow keys move within it.
function gridOfButtons(label, columns, rows, makeRow) {
  const body = html("tbody");
  const head = html("thead", {}, html("tr", {}, html("td"), columns.map((name) => html("th", { scope: "col" }, name))));
  const table = html("table", { "aria-label": label, focusin: moveTabStop, keydown: moveFocus }, head, body);
  const holder = html("div", {}, table);
  appendPaged(body, holder, rows, makeRow);
  body.querySelector("button")?.setAttribute("tabindex", 0);
  return holder;
}

function moveTabStop(event) {
  event.currentTarget.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  event.target.setAttribute("tabindex", 0);
}

function moveFocus(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = event.currentTarget.rows;
  const buttonsOf = (row) => [...(row?.querySelectorAll("button") ?? [])];
  const row = event.target.closest("tr");
  if (step[1]) return buttonsOf(row)[buttonsOf(row).indexOf(event.target) + step[1]]?.focus();
  // A sampled sweep leaves gaps, so take the nearest cell of the next row.
  const distance = (button) => Math.abs(button.parentNode.cellIndex - event.target.parentNode.cellIndex);
  buttonsOf(rows[row.rowIndex + step[0]]).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}
