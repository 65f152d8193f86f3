// All that a page shows follows from its address, so every view can be sent, reloaded and gone back to.

/** @typedef {Record<string, string>} Route */

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(2)));

/** @param {Route} route */
export const linkTo = (route) => `#?${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

/**
 * @param {Route} route
 * @param {boolean} replaces Whether Back should skip the view that is left.
 */
export function go(route, replaces = false) {
  if (replaces) location.replace(linkTo(route));
  else location.hash = linkTo(route);
}

/** @type {(() => void)[]} */
const farewells = [];

/**
 * For whatever plays on until it is stopped.
 * @param {() => void} stop
 */
export const whenLeft = (stop) => void farewells.push(stop);

/** @param {(route: Route) => void} show */
export function followRoute(show) {
  addEventListener("hashchange", () => {
    for (const stop of farewells.splice(0)) stop();
    show(currentRoute());
  });
  show(currentRoute());
}
