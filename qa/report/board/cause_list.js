import { appendPaged, badge, breakable, counted, html } from "board/dom.js";
import { characterPanel } from "board/matrix.js";
import { linkTo } from "board/route.js";
import { causesOf, examplesOf } from "board/selection.js";

/**
 * How the garment compares with the baseline, where that concerns this cause.
 * @param {Run} run
 * @param {Cause} cause
 */
export function trendOf(run, cause) {
  const garment = run.garments.find(({ name }) => name === cause.garment);
  return garment && garment.trend !== "same" && cause.standing !== "warning" && html("span", { class: `trend ${garment.trend}` }, garment.text);
}

/**
 * @param {Run} run
 * @param {import("board/route.js").Route} route
 */
export function causeList(run, route) {
  const causes = causesOf(run, route);
  const family = run.families.find(({ name }) => name === route.family);
  const list = html("ol", { class: "panel causes" });
  const more = appendPaged(list, causes, ({ cause, sites }) => {
    const [example] = examplesOf(sites[0]);
    const isNarrowed = sites.length < cause.sites.length || Boolean(family);
    return html("li", {}, html("a", { href: linkTo({ ...route, cause: cause.id }) },
      html("div", {},
        html("div", { class: "row" },
          badge(cause.standing),
          html("b", {}, breakable(cause.garment)),
          trendOf(run, cause),
          html("span", { class: "faint" }, counted(sites.length, "place"), !isNarrowed && `, ${counted(cause.cases, "case")}`),
          cause.standing !== "warning" && sites.every(({ onlyWarns }) => onlyWarns) && badge("warning", "only warns here")),
        html("p", {}, isNarrowed || !run.suite ? example.message : cause.sentence)),
      example.image && html("img", { src: example.image, alt: "", loading: "lazy" })));
  });
  const errors = run.errors.slice(0, family ? 0 : 20).map(({ first_case: first, cases, reason }) =>
    html("p", { class: "panel" }, badge("error"), " ", html("b", {}, first), cases > 1 && ` and ${cases - 1} more`, `: ${reason}`));
  const nothing = run.causes.length > 0 ? "No cause matches these filters." : "No gate failed or warned.";
  return [
    ...errors,
    family && characterPanel(run, family, route),
    causes.length > 0 ? list : !(family && route.gate) && html("p", { class: "empty" }, family ? "No fault or warning here." : nothing),
    more,
  ];
}
