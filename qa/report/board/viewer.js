// The controls of the 3D view.

import { playButton } from "board/clock.js";
import { loadScript } from "board/data.js";
import { breakable, button, fill, html } from "board/dom.js";
import { figureText } from "board/plot.js";
import { whenLeft } from "board/route.js";
import { loadStage } from "board/stage.js";

/** @type {Record<string, [number, number, number] | undefined>} */
const orbits = { ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], "+": [0, 0, -1], "=": [0, 0, -1], "-": [0, 0, 1] };

/**
 * @param {HTMLElement} holder
 * @param {string} path
 * @param {(time: number) => void} onTime Hears the seconds from the clip's start.
 */
export async function openViewer(holder, path, onTime) {
  holder.replaceChildren("Loading…");
  const file = /** @type {SceneFile} */ (await loadScript(path));
  const stage = await loadStage(file);
  if (!holder.isConnected) return stage.close();
  const { frames } = file;
  const isEverMarked = frames.some(({ fault }) => fault);
  let frame = file.worst;
  let time = frames[frame].time_s;

  const ring = html("div", { class: "ring" });
  const readout = html("output");
  const slider = html("input", { type: "range", "aria-label": "Frame", max: frames.length - 1, input: (event) => pauseAt(event.target.valueAsNumber) });
  const play = playButton((seconds) => {
    time = time + seconds > frames[frames.length - 1].time_s ? frames[0].time_s : time + seconds;
    const next = frames.findLastIndex((one) => one.time_s <= time);
    if (next !== frame) show(next);
  });

  function draw() {
    stage.draw();
    const place = frame === file.worst ? file.spot : frames[frame].fault?.place;
    ring.hidden = !place;
    const { x, y } = stage.project(place ?? file.spot);
    Object.assign(ring.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  }
  /** @param {number} number */
  function show(number) {
    frame = slider.valueAsNumber = number;
    const { label, fault, time_s: seconds } = frames[frame];
    const state = fault ? figureText(fault.figure, fault.value) : isEverMarked && "no fault";
    readout.value = [frames.length > 1 && `Frame ${label}`, state].filter(Boolean).join(" · ");
    stage.pose(frame);
    onTime(seconds);
    draw();
  }
  /** @param {number} number */
  function pauseAt(number) {
    play.setPlaying(false);
    show((number + frames.length) % frames.length);
    time = frames[frame].time_s;
  }
  function showWorst() {
    pauseAt(file.worst);
    stage.aim();
    draw();
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const orbit = orbits[event.key];
    if (orbit) stage.orbit(...orbit);
    else if (",.".includes(event.key)) pauseAt(frame + (event.key === "," ? -1 : 1));
    else return;
    event.preventDefault();
  }

  const layers = stage.layers.map(({ part, mesh }) => html("label", {},
    html("input", { type: "checkbox", checked: true, change: (event) => { mesh.visible = event.target.checked; draw(); } }),
    html("span", { class: "swatch", style: `background: ${part.colour}` }), html("span", {}, breakable(part.name))));
  fill(stage.canvas, { tabindex: 0, "aria-label": "3D view: arrows turn it, plus and minus zoom, comma and full stop step", keydown: onKey });
  holder.replaceChildren();
  fill(holder, {}, [
    html("div", { class: "stage" }, stage.canvas, ring, readout),
    frames.length > 1 && html("div", { class: "row transport" }, play.element,
      button("Previous frame", "‹", () => pauseAt(frame - 1)), button("Next frame", "›", () => pauseAt(frame + 1)),
      slider, button("Worst frame", "Worst frame", showWorst)),
    html("div", { class: "row layers", role: "group", "aria-label": "Layers" }, layers),
    !file.is_in_sight && html("p", { class: "faint" }, "Nothing outside can see this fault, so its marks are drawn over what hides it."),
    file.parts.some((part) => !part.is_linear) && html("p", { class: "faint" }, "This view skins linearly; the gates used the file's dual quaternions."),
  ]);
  const sizes = new ResizeObserver(draw);
  sizes.observe(stage.canvas);
  stage.controls.addEventListener("change", draw);
  whenLeft(() => {
    sizes.disconnect();
    stage.close();
  });
  showWorst();
  stage.canvas.focus({ preventScroll: true });
  holder.scrollIntoView({ block: "nearest" });
}
