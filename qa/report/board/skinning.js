import { bufferOf, floatsOf, loadScript } from "board/data.js";

/**
 * @param {ScenePart} part
 * @returns Its triangles, and a function that poses its points.
 */
export async function loadPart(part) {
  const file = /** @type {MeshFile} */ (await loadScript(part.mesh));
  const morphs = await Promise.all(part.morphs.map(async (morph) => ({
    offsets: floatsOf(/** @type {Bytes} */ (await loadScript(morph.file))),
    weights: floatsOf(morph.weights),
  })));
  const [bound, weights, inverseBinds] = [file.points, file.weights, file.inverse_binds].map(floatsOf);
  const [counts, joints] = [file.counts, file.joints].map((bytes) => new Uint16Array(bufferOf(bytes)));
  const points = new Float32Array(bound.length);
  const palette = new Float32Array(inverseBinds.length);

  /**
   * @param {Float32Array} world Twelve numbers for each bone.
   * @param {number} frame
   */
  function pose(world, frame) {
    for (let i = 0; i < palette.length; i++) {
      const [joint, row, column] = [Math.floor(i / 12), i % 12 - (i % 4), i % 4];
      const [left, right] = [12 * part.bones[joint] + row, 12 * joint + column];
      palette[i] = world[left] * inverseBinds[right] + world[left + 1] * inverseBinds[right + 4] +
        world[left + 2] * inverseBinds[right + 8] + (column === 3 ? world[left + 3] : 0);
    }
    points.set(bound);
    for (const { offsets, weights: { [frame]: weight } } of morphs) {
      for (let i = 0; weight !== 0 && i < points.length; i++) points[i] += weight * offsets[i];
    }
    for (let point = 0, first = 0; point < counts.length; first += counts[point++]) {
      const x = points[3 * point], y = points[3 * point + 1], z = points[3 * point + 2];
      for (let axis = 0; axis < 3; axis++) {
        let sum = 0;
        for (let i = first; i < first + counts[point]; i++) {
          const at = 12 * joints[i] + 4 * axis;
          sum += weights[i] * (palette[at] * x + palette[at + 1] * y + palette[at + 2] * z + palette[at + 3]);
        }
        points[3 * point + axis] = sum;
      }
    }
  }
  return { points, triangles: new Uint32Array(bufferOf(file.triangles)), pose };
}

/**
 * The corners of all that is marked in one frame.
 * @param {FrameFault} fault
 * @param {{points: Float32Array, triangles: Uint32Array} | undefined} inner Posed.
 */
export function markedCorners(fault, inner) {
  const corners = [...floatsOf(fault.marks)];
  const bits = new Uint8Array(bufferOf(fault.triangles));
  for (let bit = 0; inner && bit < 8 * bits.length; bit++) {
    if (!(bits[bit >> 3] & (1 << (bit & 7)))) continue;
    const first = 3 * (fault.first_triangle + bit);
    for (const point of inner.triangles.subarray(first, first + 3)) corners.push(...inner.points.subarray(3 * point, 3 * point + 3));
  }
  return Float32Array.from(corners);
}
