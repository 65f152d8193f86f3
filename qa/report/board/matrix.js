// The tables of characters against gates, and of one character's bodies.

import { appendPaged, breakable, counted, html } from "board/dom.js";
import { linkTo } from "board/route.js";
import { axisFilters, cellOf, familiesOf, placesOf } from "board/selection.js";

/** @typedef {import("board/route.js").Route} Route */
/** @typedef {import("board/selection.js").Cell} Cell */

const verbs = { skipped: "skipped", pass: "passed", warn: "warned", known: "known to fail", fail: "failed", error: "could not run" };

/** @param {Cell} cell */
export function cellText({ status, worstCases, cases, depthMm, reason }) {
  const depth = depthMm > 0 ? `, up to ${depthMm.toFixed(1)} mm deep` : "";
  return `${worstCases} of ${counted(cases, "case")} ${verbs[status]}${depth}${reason ? `: ${reason}` : "."}`;
}

/**
 * @param {Cell | null} cell
 * @param {Route} route Where it leads.
 * @param {string} [text]
 */
function cellElement(cell, route, text) {
  if (!cell) return html("td");
  const words = cell.status === "skipped" ? "skip" : cell.status === "pass" ? "pass" : `${cell.status} ${cell.worstCases}`;
  return html("td", {}, html("a", { class: `cell ${cell.status}`, href: linkTo(route), title: cellText(cell), tabindex: -1 }, text ?? words));
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const from = event.target instanceof Element ? event.target.closest("td") : null;
  const row = from?.closest("tr");
  if (!step || !from || !row) return;
  event.preventDefault();
  const cells = [...(row.closest("table")?.rows[row.rowIndex + step[0]]?.querySelectorAll("td") ?? [])];
  // A sampled sweep leaves gaps, so take the nearest cell that way.
  const offset = (/** @type {HTMLTableCellElement} */ cell) => cell.cellIndex - from.cellIndex;
  const next = cells.filter((cell) => cell.firstChild && (!step[1] || offset(cell) * step[1] > 0));
  next.sort((a, b) => Math.abs(offset(a)) - Math.abs(offset(b)))[0]?.querySelector("a")?.focus();
}

/**
 * Its headings stay in view while it scrolls. It is one stop for Tab, and the arrow keys move within it.
 * @template Row
 * @param {string} label
 * @param {string[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => [string, HTMLElement[]]} make
 */
function grid(label, columns, rows, make) {
  const body = html("tbody");
  const more = appendPaged(body, rows, (row) => {
    const [name, cells] = make(row);
    return html("tr", {}, html("th", { scope: "row" }, breakable(name)), cells);
  });
  body.querySelector("a")?.setAttribute("tabindex", "0");
  const head = html("thead", {}, html("tr", {}, html("th"), columns.map((name) => html("th", { scope: "col" }, name))));
  return html("div", { class: "grid" }, html("table", { "aria-label": label, keydown: moveFocus }, head, body), more);
}

/**
 * @param {Run} run
 * @param {Route} route
 */
export function characterMatrix(run, route) {
  const families = familiesOf(run, route);
  if (families.length === 0) return [html("p", { class: "empty" }, "No character matches these filters.")];
  const places = families.flatMap((one) => one.places);
  const wanted = run.gates.filter((gate) => !route.gate || gate === route.gate);
  const idle = wanted.filter((gate) => !route.gate && (cellOf(run, places, gate)?.status ?? "skipped") === "skipped");
  const gates = wanted.filter((gate) => !idle.includes(gate));
  return [
    grid("Characters and gates", gates, families, ({ family }) => [family.name, gates.map((gate) =>
      cellElement(cellOf(run, placesOf(family, route), gate), { ...axisFilters(route), family: family.name, gate }))]),
    idle.length > 0 && html("details", {}, html("summary", {}, `${counted(idle.length, "gate")} found nothing here to examine`),
      html("ul", {}, idle.map((gate) => html("li", {}, html("b", {}, gate), `: ${cellOf(run, places, gate)?.reason ?? "not run on these"}`)))),
  ];
}

/**
 * What the gates made of one character, and of each of its bodies.
 * @param {Run} run
 * @param {Family} family
 * @param {Route} route
 */
export function characterPanel(run, family, route) {
  const places = placesOf(family, route);
  const here = { ...axisFilters(route), family: family.name };
  const cell = route.gate ? cellOf(run, places, route.gate) : null;
  const gates = run.gates.flatMap((gate) => {
    const one = cellOf(run, places, gate);
    const href = linkTo({ ...here, place: route.place, gate: gate === route.gate ? "" : gate });
    return one ? html("a", { class: `cell ${one.status}`, href, title: cellText(one), "aria-current": gate === route.gate }, gate) : [];
  });
  const place = route.place ? places[0] : null;
  return html("section", { class: "panel character" },
    html("div", {},
      html("h2", {}, breakable(family.name), place && ` · ${family.rows[place.row]} ${family.columns[place.column]}`),
      html("div", { class: "row" }, gates),
      cell && html("p", { role: "status" }, html("b", {}, route.gate), `: ${cellText(cell)}`),
      family.places.length > 1 && heatMap(run, family, route)),
    family.portrait && html("img", { src: family.portrait, alt: `${family.name} at rest` }));
}

/**
 * @param {Run} run
 * @param {Family} family
 * @param {Route} route
 */
function heatMap(run, family, route) {
  const order = ["error", "fail", "known", "warn", "pass", "skipped"];
  const numberIn = (/** @type {string} */ name) => Number(/-?[\d.]+$/.exec(name)?.[0]);
  const columns = [...family.columns.keys()].sort((a, b) => numberIn(family.columns[a]) - numberIn(family.columns[b]) || 0);
  return grid("Bodies", columns.map((column) => family.columns[column]), [...family.rows.keys()], (row) => [family.rows[row], columns.map((column) => {
    const number = family.places.findIndex((place) => place.row === row && place.column === column);
    const cells = (route.gate ? [route.gate] : run.gates).flatMap((gate) => cellOf(run, number < 0 ? [] : [family.places[number]], gate) ?? []);
    const [worst = null] = cells.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status) || b.depthMm - a.depthMm);
    return cellElement(worst, { family: family.name, gate: route.gate, place: String(number) }, worst?.depthMm ? `${worst.depthMm.toFixed(1)} mm` : undefined);
  })]);
}
