// The review board.

import { causeList } from "board/cause_list.js";
import { causePage, listRoute } from "board/cause_page.js";
import { pageData } from "board/data.js";
import { fill, html } from "board/dom.js";
import { filterBar } from "board/filters.js";
import { masthead } from "board/masthead.js";
import { characterMatrix } from "board/matrix.js";
import { currentRoute, followRoute, go, linkTo } from "board/route.js";
import { garmentList, runDetails } from "board/run_details.js";

const run = /** @type {Run} */ (pageData());

const views = [
  { view: "", label: "Causes", count: run.causes.length, make: causeList },
  { view: "characters", label: "Characters", count: run.families.length, make: characterMatrix },
  ...(run.garments.length > 0 ? [{ view: "garments", label: "Garments", count: run.garments.length, make: garmentList }] : []),
  { view: "run", label: "Run", count: run.drifts.length + run.errors.length, make: runDetails },
];

const tabs = html("nav", { class: "tabs", "aria-label": "Views" });
const filters = filterBar(run);
const main = html("main");
const [verdict, ...rest] = run.verdict.split(" Cases: ");
const scope = [`Cases: ${rest.join("")}`, run.suite, run.filters.length > 0 && `only ${run.filters.join(" or ")}`, run.shard && `shard ${run.shard}`];
document.body.append(masthead(run.status, verdict, scope.filter(Boolean).join(" · ")), tabs, filters.element, main);

let shownCause = "";
followRoute((route) => {
  const current = views.find(({ view }) => view === route.view) ?? views[0];
  tabs.replaceChildren(...views.map(({ view, label, count }) =>
    html("a", { href: linkTo({ ...listRoute(route), view }), "aria-current": view === current.view }, label, " ", count > 0 && html("span", { class: "count" }, count))));
  filters.element.hidden = Boolean(route.cause) || ["garments", "run"].includes(current.view);
  filters.update(route);
  main.replaceChildren();
  main.className = route.cause ? "" : current.view;
  fill(main, {}, [route.cause ? causePage(run, route) : current.make(run, route)]);
  if (route.cause && route.cause !== shownCause) scrollTo(0, 0);
  shownCause = route.cause;
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target instanceof Element && event.target.matches("input, select"))) return;
  const follow = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (main.querySelector(selector))?.click();
  if (event.key === "j") follow("[rel=next], .causes a");
  if (event.key === "k") follow("[rel=prev]");
  if (event.key === "Escape" && currentRoute().cause) go(listRoute(currentRoute()));
  if (event.key !== "/" || filters.element.hidden) return;
  event.preventDefault();
  filters.search.focus();
});
