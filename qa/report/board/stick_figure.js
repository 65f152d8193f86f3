import { floatsOf } from "board/data.js";
import { html } from "board/dom.js";

const colours = { left: "#2f81f7", right: "#e8820c" };

/**
 * The source of a take, or its result, on a canvas of its own.
 * @param {Motion} motion
 * @param {0 | 1} side
 */
export function stickFigure(motion, side) {
  const points = floatsOf(motion.points[side]);
  const count = motion.joints.length + 2;
  const last = motion.frames - 1;
  /** @type {(frame: number, point: number) => Point} */
  function at(frame, point) {
    const from = Math.floor(frame);
    const along = (/** @type {number} */ axis) =>
      points[3 * (from * count + point) + axis] * (1 - frame + from) + points[3 * (Math.min(from + 1, last) * count + point) + axis] * (frame - from);
    return [along(0), along(1), along(2)];
  }
  const size = motion.head_heights_m[side];
  const start = at(0, 0);
  const strayOf = (/** @type {number} */ frame) => Math.hypot(at(frame, 0)[0] - start[0], at(frame, 0)[2] - start[2]);
  // A camera that followed every sway would hide a jump of the hips.
  const travels = Array.from({ length: motion.frames }, (_, frame) => strayOf(frame)).some((stray) => stray > 0.25 * size);
  let top = 1.25 * size;
  for (let i = 1; i < points.length; i += 3) top = Math.max(top, Math.min(points[i], 3 * size));
  const canvas = html("canvas", { role: "img", "aria-label": side === 0 ? "The source" : "The result" });

  /**
   * @param {number} frame It may lie between two.
   * @param {number} laps How often the clip's travel has been added.
   * @param {number} turn Radians from the front.
   */
  function draw(frame, laps, turn) {
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const [width, height] = [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    const scale = Math.min(height / (1.25 * top), width / (1.3 * size));
    const centre = travels ? at(frame, 0) : start;
    /** @type {(point: Point) => [number, number]} */
    function project([x, y, z]) {
      const [across, near] = [x - centre[0], z - centre[2]];
      const tilt = 0.2 * (across * Math.sin(turn) + near * Math.cos(turn));
      return [width / 2 + scale * (across * Math.cos(turn) - near * Math.sin(turn)), 0.87 * height - scale * (y - tilt)];
    }
    /** @type {(from: Point, to: Point, colour: string, thickness: number) => void} */
    const line = (from, to, colour, thickness) => {
      Object.assign(pen, { strokeStyle: colour, lineWidth: thickness * size * scale, lineCap: "round" });
      pen.beginPath();
      pen.moveTo(...project(from));
      pen.lineTo(...project(to));
      pen.stroke();
    };
    const [pitch, reach] = [size / 4, size * 0.75];
    const [shiftX, , shiftZ] = centre.map((along, axis) => (along + (travels ? laps * (at(last, 0)[axis] - start[axis]) : 0)) % pitch);
    for (let offset = -reach; offset <= reach + 1e-6; offset += pitch) {
      const [x, z] = [centre[0] + offset - shiftX, centre[2] + offset - shiftZ];
      line([x, 0, centre[2] - reach], [x, 0, centre[2] + reach], "#8886", 0.002);
      line([centre[0] - reach, 0, z], [centre[0] + reach, 0, z], "#8886", 0.002);
    }
    const ink = getComputedStyle(canvas).color;
    for (const [joint, { parents: { [side]: parent }, side: half, is_finger: isFinger }] of motion.joints.entries()) {
      if (parent >= 0) line(at(frame, parent), at(frame, joint), half === "middle" ? ink : colours[half], isFinger ? 0.005 : 0.02);
    }
    const head = at(frame, count - 2);
    line(head, [head[0], head[1] + 0.02 * size, head[2]], "#999", 0.11);
    line(head, at(frame, count - 1), ink, 0.012);
  }
  return { canvas, draw };
}
