// The page: the board, the heat map of one of its cells, and the causes that the chosen cell and filters leave.

const run = JSON.parse(byId("data").textContent);
const kindOf = ({ standing }) => (standing === "worse" || standing === "moved" ? "new" : standing);
const gravity = ["skipped", "pass", "warn", "known", "fail", "error"];
const toCell = ([status, worstCases, cases, depthMm, causes]) => ({ status, worstCases, cases, depthMm, causes });

// The cell chosen on the board, then the one in its heat map; each is {button, cell, name}.
const chosen = [];

function choose(level, choice) {
  for (const old of chosen.splice(level)) old.button.setAttribute("aria-pressed", false);
  if (choice) chosen.push(choice);
  choice?.button.setAttribute("aria-pressed", true);
  if (chosen.length === 0) byId("heat-map").replaceChildren();
  showCauses();
}

function cellButton(level, packed, name, textOf, onChoose = () => {}) {
  if (!packed) return html("td");
  const cell = toCell(packed);
  const label = `${name}: ${cell.status} in ${cell.worstCases} of ${counted(cell.cases, "case")}`;
  const attributes = { type: "button", class: cell.status, tabindex: -1, title: label, "aria-label": label };
  const button = html("button", { ...attributes, "aria-pressed": false }, textOf(cell));
  button.addEventListener("click", () => {
    choose(level, { button, cell, name });
    onChoose();
  });
  return html("td", {}, button);
}

function showHeatMap(family, gate) {
  const holder = byId("heat-map");
  holder.replaceChildren();
  if (family.places.length < 2) return;
  const cells = new Map(family.places.map(([row, column, byGate]) => [`${row} ${column}`, byGate[gate]]));
  const deepest = toCell(family.cells[gate]).depthMm || 1;
  const depthOrStatus = (cell) => (cell.depthMm > 0 ? `${cell.depthMm.toFixed(1)} mm` : cell.status);
  const title = `${family.name}, ${run.gates[gate]}`;
  const makeRow = ([row, rowName]) =>
    html("tr", {}, html("th", { scope: "row" }, rowName), family.columns.map((columnName, column) => {
      const packed = cells.get(`${row} ${column}`);
      const place = cellButton(1, packed, `${title}, ${rowName}, ${columnName}`, depthOrStatus);
      if (packed) place.style.setProperty("--heat", toCell(packed).depthMm / deepest);
      return place;
    }));
  holder.append(html("h2", {}, title), gridOfButtons("Heat map", family.columns, [...family.rows.entries()], makeRow));
  holder.querySelector("button").focus();
}

function showBoard() {
  const search = byId("search").value.toLowerCase();
  const worstOf = (family) => Math.max(...family.cells.map((cell) => gravity.indexOf(cell?.[0])));
  const named = run.families.filter((family) => family.name.toLowerCase().includes(search));
  const families = (named.length > 0 ? named : [...run.families]).sort((a, b) => worstOf(b) - worstOf(a));
  const statusAndCount = (cell) => (cell.worstCases < cell.cases ? `${cell.status} ${cell.worstCases}` : cell.status);
  const makeRow = (family) =>
    html("tr", {}, html("th", { scope: "row" }, family.name), family.cells.map((packed, gate) =>
      cellButton(0, packed, `${family.name}, ${run.gates[gate]}`, statusAndCount, () => showHeatMap(family, gate))));
  byId("board").replaceChildren(gridOfButtons("Build board", run.gates, families, makeRow));
}

function showCauses() {
  const search = byId("search").value.toLowerCase();
  const kinds = [...document.querySelectorAll("#standings :checked")].map((box) => box.name);
  const choice = chosen.at(-1);
  const found = new Set(run.families.filter((family) => search && family.name.toLowerCase().includes(search))
    .flatMap((family) => family.cells.flatMap((cell) => (cell ? toCell(cell).causes : []))));
  const matches = (number) => found.has(number) || run.causes[number].sentence.toLowerCase().includes(search);
  const causes = (choice?.cell.causes ?? [...run.causes.keys()])
    .filter((number) => kinds.includes(kindOf(run.causes[number])) && matches(number))
    .map((number) => run.causes[number]);
  byId("cause-count").replaceChildren(`${causes.length} of ${counted(run.causes.length, "cause")}`);
  if (choice) byId("cause-count").append(`, in ${choice.name} `, html("button", { click: goBack }, "Back"));
  closeViewer();
  byId("causes").replaceChildren();
  appendPaged(byId("causes"), byId("causes"), causes, causeItem);
}

function goBack() {
  const button = chosen.at(-1)?.button;
  if (!button) return;
  choose(chosen.length - 1);
  button.focus();
}

function showFilters() {
  const hasMoreThanWarnings = run.causes.some((cause) => cause.standing !== "warning");
  for (const kind of ["new", "known", "fixed", "warning"]) {
    const box = html("input", { type: "checkbox", name: kind, change: showCauses });
    box.checked = kind !== "warning" || !hasMoreThanWarnings;
    const count = run.causes.filter((cause) => kindOf(cause) === kind).length;
    byId("standings").append(html("label", {}, box, ` ${kind} (${count})`));
  }
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("search").addEventListener("input", () => {
    showBoard();
    choose(0);
  });
}

function foldedList(title, lines) {
  const list = html("ul");
  const holder = html("details", {}, html("summary", {}, `${title} (${lines.length})`), list);
  appendPaged(list, holder, lines, (line) => html("li", {}, line));
  return lines.length > 0 && holder;
}

function showRest() {
  byId("verdict").textContent = document.title = run.verdict;
  const scope = [run.suite, ...run.filters.map((glob) => `only ${glob}`), run.shard && `shard ${run.shard}`];
  byId("scope").textContent = [scope.filter(Boolean).join(", "), run.notes.join(" ")].filter(Boolean).join(". ");
  const errors = foldedList("Errors", run.errors.map((one) => `${one.first_case} (${counted(one.cases, "case")}): ${one.reason}`));
  if (errors) byId("errors").append(fill(errors, { open: "" }, []));
  fill(byId("extras"), {}, [
    foldedList("Passing figures that drifted", run.drifts.map((one) => `${one.group}: ${one.figure} from ${one.accepted} to ${one.found}`)),
    foldedList("In the baseline but no longer examined", run.stale_cases),
    run.contact_sheet && html("details", {}, html("summary", {}, "Contact sheet"), picture(run.contact_sheet, "The subjects")),
  ]);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("search")) return;
  const summaries = [...document.querySelectorAll("#causes summary")];
  const current = summaries.indexOf(event.target.closest("#causes details")?.firstChild);
  const action = {
    "/": () => byId("search").focus(),
    Escape: goBack,
    j: () => summaries[current + 1]?.focus(),
    k: () => summaries[current - 1]?.focus(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

showFilters();
showBoard();
showCauses();
showRest();
document.querySelector("#causes details")?.setAttribute("open", "");
