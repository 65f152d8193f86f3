import { html } from "board/dom.js";
import { whenLeft } from "board/route.js";

/**
 * A button that plays and pauses.
 * @param {(seconds: number) => void} advance Hears the time since it last did.
 */
export function playButton(advance) {
  let request = 0;
  const element = html("button", { type: "button", class: "play", click: () => setPlaying(!request) }, "Play");
  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    cancelAnimationFrame(request);
    element.textContent = isPlaying ? "Pause" : "Play";
    let last = performance.now();
    const tick = () => {
      request = requestAnimationFrame(tick);
      const now = performance.now();
      advance((now - last) / 1000);
      last = now;
    };
    request = isPlaying ? requestAnimationFrame(tick) : 0;
  }
  whenLeft(() => setPlaying(false));
  return { element, setPlaying };
}
