import { html } from "board/dom.js";
import { currentRoute, go, linkTo } from "board/route.js";
import { axisPrefix, causesOf, classOf } from "board/selection.js";

/** @typedef {import("board/route.js").Route} Route */

const classes = { "": "All", failing: "Failing", known: "Known", fixed: "Fixed", warning: "Warnings" };

/** @param {Iterable<string>} values */
const sorted = (values) => [...new Set(values)].filter(Boolean).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));

/**
 * Each filter's key, label and values.
 * @param {Run} run
 * @returns {[string, string, string[]][]}
 */
function choicesIn(run) {
  /** @type {Map<string, Set<string>>} */
  const axes = new Map();
  for (const [axis, values] of run.families.flatMap(({ places }) => places.flatMap((place) => Object.entries(place.axes)))) {
    axes.set(axis, new Set([...(axes.get(axis) ?? []), ...values]));
  }
  const sites = run.causes.flatMap((cause) => cause.sites);
  const sightings = sites.flatMap((site) => site.sightings);
  return [
    ["family", "characters", sorted(run.families.map(({ name }) => name))],
    ...[...axes].map(([axis, values]) => /** @type {[string, string, string[]]} */ ([
      axisPrefix + axis, axis, [...values].every((value) => !isNaN(Number(value))) ? [...values].sort((a, b) => Number(a) - Number(b)) : [...values],
    ])),
    ["garment", "garments", sorted([...sites.flatMap((site) => site.garments), ...run.garments.map(({ name }) => name)])],
    ["clip", "clips", sorted(sightings.map(({ clip }) => clip))],
    ["gate", "gates", run.gates],
  ];
}

/**
 * It is made once, so that typing is not interrupted.
 * @param {Run} run
 */
export function filterBar(run) {
  const search = html("input", {
    type: "search",
    placeholder: "Search (press /)",
    "aria-label": "Search",
    input: ({ target: { value } }) => go({ ...currentRoute(), q: value }, Boolean(currentRoute().q && value)),
  });
  const selects = choicesIn(run).filter(([, , values]) => values.length > 1).map(([name, label, values]) =>
    html("select", {
      name,
      "aria-label": label,
      change: (event) => go({ ...currentRoute(), place: "", [name]: event.target.value }),
    }, html("option", { value: "" }, `All ${label}`), values.map((value) => html("option", { value }, value))));
  const chips = html("nav", { class: "chips", "aria-label": "Standing" });
  const clear = html("a", {}, "Clear filters");

  /** @param {Route} route */
  function update(route) {
    if (search.value !== (route.q ?? "")) search.value = route.q ?? "";
    for (const select of selects) {
      select.value = route[select.name] ?? "";
      select.classList.toggle("set", Boolean(select.value));
    }
    const causes = causesOf(run, { ...route, standing: "" });
    chips.replaceChildren(...Object.entries(classes).map(([standing, label]) =>
      html("a", { href: linkTo({ ...route, standing }), "aria-current": standing === (route.standing ?? "") }, label, " ",
        html("span", { class: "count" }, causes.filter(({ cause }) => !standing || classOf(cause.standing) === standing).length))));
    clear.href = linkTo({ view: route.view });
    clear.hidden = Object.keys(route).every((key) => key === "view");
  }
  const element = html("search", {}, html("div", { class: "row" }, search, chips), html("div", { class: "row selects" }, selects, clear));
  return { element, search, update };
}
