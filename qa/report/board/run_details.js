// The views of a run that list neither causes nor characters.

import { appendPaged, badge, breakable, html, picture } from "board/dom.js";
import { linkTo } from "board/route.js";

/** @param {Run} run */
export function garmentList(run) {
  const list = html("ol", { class: "panel garments" });
  const more = appendPaged(list, run.garments, ({ name, trend, text }) => {
    const hasCause = run.causes.some(({ sites }) => sites.some(({ garments }) => garments.includes(name)));
    return html("li", { class: "row" }, badge(trend),
      html("b", {}, hasCause ? html("a", { href: linkTo({ garment: name }) }, breakable(name)) : breakable(name)), trend !== "same" && text);
  });
  return [html("p", { class: "faint" }, "Each garment against the baseline, by the area that shows wrongly in an average frame."), list, more];
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function section(title, lines) {
  if (lines.length === 0) return null;
  const list = html("ul");
  return html("section", { class: "panel" }, html("h2", {}, title), list, appendPaged(list, lines, (line) => html("li", {}, line)));
}

/** @param {Run} run */
export function runDetails(run) {
  return [
    section("Errors", run.errors.map((error) => `${error.first_case}${error.cases > 1 ? ` and ${error.cases - 1} more` : ""}: ${error.reason}`)),
    section("Notes", [...run.notes, "Cloth is not simulated."]),
    section("Passing figures that drifted", run.drifts.map((drift) => `${drift.group}: ${drift.figure} from ${drift.accepted} to ${drift.found}`)),
    section("In the baseline but no longer examined", run.stale_cases),
    picture(run.contact_sheet, "The characters"),
    section("Limits", Object.entries(run.limits).map(([name, value]) => `${name} ${value}`)),
  ];
}
