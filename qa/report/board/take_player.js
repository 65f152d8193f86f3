// Plays a take's source beside its result, round and round.

import { playButton } from "board/clock.js";
import { floatsOf, loadScript } from "board/data.js";
import { button, html } from "board/dom.js";
import { whenLeft } from "board/route.js";
import { stickFigure } from "board/stick_figure.js";

/**
 * The seam is in the middle of the slider, so that one can drag across it.
 * @param {HTMLElement} holder
 * @param {Take} take
 * @param {TakeVariant | undefined} variant
 */
export async function openPlayer(holder, take, variant) {
  const motion = /** @type {Motion} */ (await loadScript(take.motion));
  if (!holder.isConnected) return;
  const isPingPong = variant?.name === "ping-pong";
  const frames = isPingPong ? [...floatsOf(motion.ping_pong)] : [...Array(motion.frames).keys()];
  // A closing frame repeats the first, and is not played.
  const count = Math.max(frames.length - (variant?.has_closing_frame ? 1 : 0), 1);
  const half = Math.floor(count / 2);
  const figures = [stickFigure(motion, 0), stickFigure(motion, 1)];
  let played = 0;

  const slider = html("input", { type: "range", "aria-label": "Frame", min: -half, max: half, input: (event) => pauseAt(event.target.valueAsNumber) });
  const turn = html("input", { type: "range", min: -180, max: 180, value: 35, input: draw });
  const speed = html("select", { "aria-label": "Speed" }, [1, 0.5, 0.25, 0.1].map((value) => html("option", { value }, `${value}×`)));
  const onlySeam = html("input", { type: "checkbox" });
  const readout = html("output");
  const pair = html("div", { class: "pair" }, figures.map(({ canvas }, side) =>
    html("figure", {}, html("figcaption", {}, side === 0 ? `Source: ${take.file}` : "Result"), canvas)));
  const fromSeam = () => ((((Math.floor(played) + half) % count) + count) % count) - half;
  const play = playButton((seconds) => {
    const reach = Math.ceil(0.4 / motion.step_s);
    played += (Number(speed.value) * seconds) / motion.step_s;
    if (onlySeam.checked && Math.abs(fromSeam()) > reach) played = -reach;
    draw();
  });

  function draw() {
    const frame = (fromSeam() + count) % count;
    for (const figure of figures) figure.draw(frames[frame], isPingPong ? 0 : Math.floor(played / count), (turn.valueAsNumber * Math.PI) / 180);
    const isAtSeam = Math.abs(fromSeam() + 0.5) < Math.min(2, count / 4);
    slider.valueAsNumber = fromSeam();
    pair.classList.toggle("at-seam", isAtSeam);
    readout.value = `Frame ${frame} of ${count}${isAtSeam ? " · seam" : ""}`;
  }
  /** @param {number} frame */
  function pauseAt(frame) {
    play.setPlaying(false);
    played = frame;
    draw();
  }

  holder.replaceChildren(pair,
    html("div", { class: "row transport" }, play.element,
      button("Previous frame", "‹", () => pauseAt(Math.floor(played) - 1)), button("Next frame", "›", () => pauseAt(Math.floor(played) + 1)),
      html("div", { class: "timeline" }, slider, html("span", { class: "seam" }, "seam")), readout),
    html("div", { class: "row" }, speed, html("label", {}, onlySeam, "Only around the seam"), html("label", {}, "Turn", turn),
      html("span", { class: "faint" }, "Left limbs are blue, right ones orange.")));
  const sizes = new ResizeObserver(draw);
  sizes.observe(pair);
  whenLeft(() => sizes.disconnect());
  draw();
  play.setPlaying(!matchMedia("(prefers-reduced-motion)").matches);
}
