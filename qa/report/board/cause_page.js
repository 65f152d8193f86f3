import { trendOf } from "board/cause_list.js";
import { acceptCommand, command } from "board/commands.js";
import { appendPaged, badge, breakable, counted, html, picture } from "board/dom.js";
import { plotOverTime } from "board/plot.js";
import { go, linkTo } from "board/route.js";
import { causesOf, classOf, examplesOf } from "board/selection.js";
import { openViewer } from "board/viewer.js";

/** @typedef {import("board/route.js").Route} Route */

/** @param {Route} route */
export const listRoute = (route) => ({ ...route, cause: "", site: "", example: "" });

/** @type {(label: string, text: string | false | undefined) => HTMLElement | null} */
const line = (label, text) => (text ? html("p", {}, html("b", {}, `${label}: `), text) : null);

/**
 * A new fault has no picture in the baseline, so the character's portraits stand in.
 * @param {Run} run
 * @param {Example} example
 */
function pictures(run, example) {
  const pair = (/** @type {(HTMLElement | null)[]} */ ...figures) => html("div", { class: "pictures" }, figures);
  if (example.image_before) return [pair(picture(example.image_before, "Before: as it was accepted"), picture(example.image, "After: this run"))];
  const family = run.families.find(({ name }) => name === example.family);
  const isNews = example.standing === "fixed" || classOf(example.standing) === "failing";
  return [
    pair(picture(example.image, "This run")),
    isNews && family?.portrait_before
      ? pair(picture(family.portrait_before, "Before: at rest, as it was accepted"), picture(family.portrait, "After: at rest, in this run"))
      : isNews && run.garments.length > 0 && html("p", { class: "faint" }, "The baseline has no picture of this character from before."),
  ];
}

/**
 * @param {Cause} cause
 * @param {Example} example
 * @param {Route} route
 */
function whyNoScene(cause, example, route) {
  if (example.standing === "fixed") return null;
  const site = cause.sites.find(({ examples }) => examples.some(({ scene, family }) => scene && family === example.family));
  const reason = example.standing === "warning" ? "a warning gets none"
    : example.is_past_budget ? "the run's pictures ran out, or were switched off; raise --max-images"
    : example.image ? "only the worst place has one"
    : "this fault is not on a mesh, or its picture was left out by --no-images or --max-images";
  return html("p", { class: "faint no-scene" }, `No 3D view: ${reason}. `,
    site && html("a", { href: linkTo({ cause: cause.id, site: site.id, example: example.family, family: route.family }) }, "Another place has one."));
}

/**
 * @param {Cause} cause
 * @param {Example} example
 * @param {Route} route
 */
function inMotion(cause, example, route) {
  const plot = example.series && plotOverTime(example.series, example.time_s);
  const { scene } = example;
  if (!scene) return [whyNoScene(cause, example, route), plot?.element];
  const holder = html("div", { class: "viewer" });
  const open = () => openViewer(holder, scene, (time) => plot?.moveCursor(time))
    .catch((/** @type {Error} */ error) => holder.replaceChildren(html("p", { class: "no-scene" }, `No 3D view: ${error.message}`)));
  holder.append(html("button", { type: "button", class: "primary", click: open }, "Show in 3D"));
  return [holder, plot?.element];
}

/**
 * @param {Run} run
 * @param {Cause} cause
 * @param {import("board/selection.js").SiteMatch} match
 * @param {Route} route
 */
function sitePanel(run, cause, match, route) {
  const { site } = match;
  const examples = examplesOf(match);
  const example = examples.find(({ family }) => family === route.example) ?? examples[0];
  const chooser = html("select", { "aria-label": "Shown on", change: (event) => go({ ...route, example: event.target.value }) },
    examples.map(({ family }) => html("option", { value: family, selected: family === example.family }, family)));
  return html("section", { class: "panel site" },
    html("div", { class: "row" }, badge(example.standing), html("b", {}, breakable(example.case)), examples.length > 1 && chooser),
    html("p", {}, example.message),
    line("Accepted", example.accepted && `${example.accepted.reason} (${example.accepted.figures})`),
    line("Note", site.earlier_figures && "Its figures are from an earlier analysis; fitgate accept renews them."),
    line("Try", !cause.explains_all && site !== cause.sites[0] && example.remedy),
    pictures(run, example),
    inMotion(cause, example, route),
    command("Run again", site.command),
    command("Export", example.export_command));
}

/**
 * @param {Run} run
 * @param {Route} route
 */
export function causePage(run, route) {
  const causes = causesOf(run, route);
  const number = causes.findIndex(({ cause }) => cause.id === route.cause);
  /** @type {(step: number, rel: string, text: string) => HTMLElement | undefined} */
  const neighbour = (step, rel, text) => causes[number + step] && html("a", { rel, href: linkTo({ ...listRoute(route), cause: causes[number + step].cause.id }) }, text);
  const back = html("a", { href: linkTo(listRoute(route)), class: "back" }, "← All causes");
  if (number < 0) return [back, html("p", { class: "empty" }, "This run has no such cause. It may have been fixed or accepted since the link was made.")];

  const { cause, sites } = causes[number];
  const shown = sites.find(({ site }) => site.id === route.site) ?? sites[0];
  const list = html("ol", { class: "panel sites" });
  const more = appendPaged(list, sites, ({ site }) => html("li", {},
    html("a", { href: linkTo({ ...route, site: site.id }), "aria-current": site === shown.site }, badge(site.standing), " ", site.sentence)));
  return [
    html("nav", { class: "row", "aria-label": "Causes" }, back, neighbour(-1, "prev", "Previous"), neighbour(1, "next", "Next")),
    html("section", { class: "panel cause" },
      html("h2", { class: "row" }, badge(cause.standing), html("span", {}, breakable(cause.garment)), trendOf(run, cause)),
      html("p", {}, cause.diagnosis),
      line("Try", cause.remedy),
      command("Repair", cause.fix_command),
      acceptCommand(cause)),
    html("div", { class: sites.length > 1 && "beside" },
      sites.length > 1 && html("div", {}, html("h3", {}, counted(sites.length, "place")), list, more),
      sitePanel(run, cause, shown, route)),
  ];
}
