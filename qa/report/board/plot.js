import { fill, html, svg } from "board/dom.js";

/**
 * Such as "depth 4.2 mm", from a figure whose name ends in its unit.
 * @param {string} figure
 * @param {number} value
 */
export function figureText(figure, value) {
  const [, name, unit = ""] = /^(.*?)(?:_(mm2|mm|deg|px))?$/.exec(figure) ?? [];
  const isLarge = unit === "mm2" && value >= 1000;
  const sign = isLarge ? " cm²" : ({ "": "", mm2: " mm²", deg: "°" }[unit] ?? ` ${unit}`);
  return `${name.replaceAll("_", " ")} ${Number((isLarge ? value / 100 : value).toFixed(1))}${sign}`;
}

/**
 * @param {Series} series
 * @param {number} worstTime
 */
export function plotOverTime({ figure, times_s: times, values }, worstTime) {
  const [width, height] = [1000, 100];
  const length = times.at(-1) || 1;
  const peak = Math.max(...values) || 1;
  const x = (/** @type {number} */ time) => (width * time) / length;
  const points = times.map((time, i) => `${x(time)},${height * (1 - (0.95 * values[i]) / peak)}`);
  const cursor = svg("line", { y1: 0, y2: height });
  const moveCursor = (/** @type {number} */ time) => void fill(cursor, { x1: x(time), x2: x(time) });
  moveCursor(worstTime);
  const caption = `Through the clip's ${length.toFixed(2)} s; at most ${figureText(figure, peak)}`;
  const chart = svg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", role: "img", "aria-label": caption },
    svg("polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}` }), cursor);
  return { element: html("figure", { class: "plot" }, html("figcaption", {}, caption), chart), moveCursor };
}
