// One cause in the list. Its body is made when it is first opened.

function picture(path, caption) {
  if (!path) return null;
  const image = html("img", { src: path, alt: caption, loading: "lazy" });
  return html("figure", {}, html("a", { href: path }, image), html("figcaption", {}, caption));
}

// Returns the figure, and a function that moves its cursor to a time.
function plotOverTime({ figure, times_s: times, values }, worstTime) {
  const [left, right, top, bottom] = [48, 390, 12, 170];
  const peak = Math.max(...values) || 1;
  const x = (time) => left + ((right - left) * time) / (times.at(-1) || 1);
  const y = (value) => bottom - ((bottom - top) * value) / peak;
  const points = times.map((time, i) => `${x(time)},${y(values[i])}`).join(" ");
  const cursor = svg("line", { y1: top, y2: bottom, stroke: "#1559b8" });
  const moveCursor = (time) => fill(cursor, { x1: x(time), x2: x(time) }, []);
  moveCursor(worstTime);
  const chart = svg("svg", { viewBox: "0 0 400 195", role: "img", "aria-label": `${figure} over time, up to ${peak}` },
    svg("path", { d: `M${left},${top}V${bottom}H${right}`, fill: "none", stroke: "#59626e" }),
    svg("polyline", { points, fill: "none", stroke: "#ce2230", "stroke-width": 2 }),
    cursor,
    svg("text", { x: left - 5, y: top + 4, "text-anchor": "end" }, String(peak)),
    svg("text", { x: left - 5, y: bottom + 4, "text-anchor": "end" }, "0"),
    svg("text", { x: right, y: bottom + 17, "text-anchor": "end" }, `${times.at(-1).toFixed(2)} s`));
  return [html("figure", {}, chart, html("figcaption", {}, `${figure} through the clip`)), moveCursor];
}

function sceneOpener(cause, onTime) {
  const holder = html("figure");
  const open = () =>
    openViewer(holder, cause, onTime).catch((error) => holder.append(html("p", {}, `No 3D view: ${error.message}`)));
  holder.append(html("button", { type: "button", click: open }, "Show in 3D"));
  return holder;
}

function causeBody(cause) {
  const line = (label, text) => text && html("p", {}, html("b", {}, `${label}: `), text);
  const example = (label, one) => line(label, `${one.case}: ${one.message}`);
  const [plot, moveCursor] = cause.series ? plotOverTime(cause.series, cause.worst.time_s) : [null, () => {}];
  return html("div", {},
    example("Worst", cause.worst),
    cause.accepted && line("Accepted", `${cause.accepted.reason} (${cause.accepted.figures})`),
    cause.earlier_figures && line("Note", "Its figures are from an earlier analysis; fitgate accept renews them."),
    line("Try", cause.remedy),
    html("div", { class: "figures" },
      picture(cause.image_before, "Before: as it was accepted"),
      picture(cause.image, cause.image_before ? "After: this run" : "This run")),
    html("div", { class: "figures" }, plot, cause.scene && sceneOpener(cause, moveCursor)),
    cause.smallest.case !== cause.worst.case && example("Smallest", cause.smallest),
    html("pre", {}, [cause.command, cause.export_command].filter(Boolean).join("\n")));
}

function causeItem(cause) {
  const summary = html("summary", {},
    html("span", { class: `badge ${cause.standing}` }, cause.standing),
    cause.sentence,
    html("span", { class: "count" }, ` (${counted(cause.cases, "case")})`));
  const item = html("details", {}, summary);
  item.addEventListener("toggle", () => {
    if (item.open && item.children.length === 1) item.append(causeBody(cause));
    if (!item.open && item.querySelector("canvas")) closeViewer();
  });
  return item;
}
