// What the filters in an address leave of a run.

/** @typedef {import("board/route.js").Route} Route */
/** @typedef {{site: Site, families: Set<string>, onlyWarns: boolean}} SiteMatch */
/** @typedef {{status: Status, worstCases: number, cases: number, depthMm: number, reason: string}} Cell */

/** The filter for an axis, such as "ages", has its name after this. */
export const axisPrefix = "by-";

/** @type {Status[]} */
const statuses = ["skipped", "pass", "warn", "known", "fail", "error"];

/** @param {Standing} standing */
export const classOf = (standing) => (["new", "worse", "moved"].includes(standing) ? "failing" : standing);

/** @param {Route} route */
export const axisFilters = (route) => Object.fromEntries(Object.entries(route).filter(([key]) => key.startsWith(axisPrefix)));

/** @param {Route} route */
const wordsOf = (route) => (route.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);

/** @param {Place} place */
const textOf = (place) => Object.values(place.axes).flat().join(" ").toLowerCase();

/**
 * @param {Family} family
 * @param {Route} route
 */
export function placesOf(family, route) {
  const wanted = Object.entries(axisFilters(route));
  if (route.family && route.family !== family.name) return [];
  return family.places.filter((place, number) =>
    (!route.place || route.place === String(number)) &&
    wanted.every(([key, value]) => place.axes[key.slice(axisPrefix.length)]?.includes(value)));
}

/**
 * The families that the search leaves, each with its places. A word may be of its name, or of an age or a build.
 * @param {Run} run
 * @param {Route} route
 */
export function familiesOf(run, route) {
  const words = wordsOf(route);
  const seen = route.garment || route.clip || route.standing
    ? new Set(causesOf(run, { ...route, q: "" }).flatMap(({ sites }) => sites.flatMap((match) => [...match.families])))
    : null;
  return run.families.filter((family) => seen?.has(family.name) ?? true).map((family) => ({
    family,
    places: placesOf(family, route).filter((place) => words.every((word) => `${family.name.toLowerCase()} ${textOf(place)}`.includes(word))),
  })).filter(({ places }) => places.length > 0);
}

/**
 * The cases of one gate on some places; null if there are none.
 * @param {Run} run
 * @param {Place[]} places
 * @param {string} gate
 * @returns {Cell | null}
 */
export function cellOf(run, places, gate) {
  const cells = places.map((place) => place.cells[run.gates.indexOf(gate)]).filter((cell) => cell != null);
  const status = statuses.findLast((one) => cells.some(([worst]) => worst === one));
  if (!status) return null;
  const worst = cells.filter((cell) => cell[0] === status);
  return {
    status,
    worstCases: worst.reduce((sum, cell) => sum + cell[1], 0),
    cases: cells.reduce((sum, cell) => sum + cell[2], 0),
    depthMm: cells.reduce((most, cell) => Math.max(most, cell[3]), 0),
    reason: run.reasons[worst[0][4]],
  };
}

/**
 * A search looks at where a fault was seen, not only at its sentence, which may say "all ages".
 * @param {Run} run
 * @param {Route} route
 * @returns {{cause: Cause, sites: SiteMatch[]}[]}
 */
export function causesOf(run, route) {
  const places = run.families.map((family) => new Set(placesOf(family, route)));
  const words = wordsOf(route);
  /** @type {(cause: Cause, site: Site) => SiteMatch[]} */
  function match(cause, site) {
    if (route.garment && route.garment !== cause.garment && !site.garments.includes(route.garment)) return [];
    const said = `${cause.garment} ${site.sentence} ${site.codes.join(" ")}`.toLowerCase();
    const missing = words.filter((word) => !said.includes(word));
    const sightings = site.sightings.filter(({ family, clip, gate, places: numbers }) => {
      if ((route.clip && route.clip !== clip) || (route.gate && route.gate !== gate)) return false;
      const where = `${run.families[family].name} ${clip} ${gate}`.toLowerCase();
      return numbers.map((number) => run.families[family].places[number]).some((place) =>
        places[family].has(place) && missing.every((word) => `${where} ${textOf(place)}`.includes(word)));
    });
    const families = new Set(sightings.map(({ family }) => run.families[family].name));
    return families.size > 0 ? [{ site, families, onlyWarns: sightings.every(({ warns }) => warns) }] : [];
  }
  return run.causes
    .filter((cause) => !route.standing || route.standing === classOf(cause.standing))
    .map((cause) => ({ cause, sites: cause.sites.flatMap((site) => match(cause, site)) }))
    .filter(({ sites }) => sites.length > 0);
}

/**
 * The worst example among the families that the filters leave, so that no other character's picture is shown.
 * @param {SiteMatch} match
 */
export const examplesOf = ({ site, families }) => site.examples.filter((example) => families.has(example.family));
