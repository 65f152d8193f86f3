// How far fitgate's poses are from three.js's. Usage: node compare.mjs CHARACTER CLIP [CHARACTER CLIP]...

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Glb } from "./glb.mjs";
import { Player, STEPS_PER_S } from "./player.mjs";

export const MOST_VERTEX_MM = 0.1;
const MOST_TIP_MM = 5;
const SWING_S = 2;

export const scratch = mkdtempSync(join(tmpdir(), "fitgate-engines-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** The vertices of each part. */
function poseInFitgate(file, clipFile, timeS, flags) {
  const obj = join(scratch, "posed.obj");
  const words = ["pose", file, "--clips", clipFile, "--time", `${timeS}`, "--influences", "4", "-o", obj, ...flags];
  execFileSync(process.env.FITGATE, words, { stdio: "pipe" });
  const parts = new Map();
  let points;
  for (const line of readFileSync(obj, "utf8").split("\n")) {
    if (line.startsWith("o ")) parts.set(line.slice(2), (points = []));
    if (line.startsWith("v ")) points.push(line.split(" ").slice(1, 4).map(Number));
  }
  return parts;
}

function distanceMm(a, b) {
  return 1000 * Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** The greatest distance from a point to the nearest of the others. The two programs order vertices differently. */
function furthestMm(points, others) {
  const sorted = others.toSorted((a, b) => a[1] - b[1]);
  let furthest = 0;
  let start = 0;
  for (const point of points.toSorted((a, b) => a[1] - b[1])) {
    while (start + 1 < sorted.length && sorted[start][1] < point[1]) ++start;
    let nearest = Infinity;
    for (const way of [1, -1]) {
      for (let i = way > 0 ? start : start - 1; sorted[i] && 1000 * Math.abs(sorted[i][1] - point[1]) < nearest; i += way)
        nearest = Math.min(nearest, distanceMm(point, sorted[i]));
    }
    furthest = Math.max(furthest, nearest);
  }
  return furthest;
}

/** Skinned, morphed and constrained, with the springs off, at moments between keys. */
export async function vertexErrorMm(file, clipFile) {
  const player = await Player.open(file, clipFile);
  let worst = 0;
  for (const share of [0, 0.217, 0.503, 0.871]) {
    player.seek(share * player.lengthS);
    const theirs = player.vertices();
    const ours = [...poseInFitgate(file, clipFile, share * player.lengthS, ["--no-springs"]).values()].flat();
    worst = Math.max(worst, furthestMm(ours, theirs), furthestMm(theirs, ours));
  }
  return worst;
}

/** A copy of the file with a triangle on each spring bone, whose first corner is the tail. */
function withTipsMarked(file, player) {
  const glb = new Glb(readFileSync(file));
  const joints = player.springs.map((joint) => player.gltf.parser.associations.get(joint.bone).nodes);
  const vertices = player.springs.flatMap((joint, number) =>
    [[0, 0, 0], [0.001, 0, 0], [0, 0.001, 0]].map((corner) => ({
      position: joint.initialLocalChildPosition.toArray().map((x, axis) => x + corner[axis]),
      joints: [number, 0, 0, 0],
      weights: [1, 0, 0, 0],
    })));
  glb.addSkinned("tips", vertices, { joints });
  const marked = join(scratch, "marked.vrm");
  writeFileSync(marked, glb.bytes());
  return marked;
}

/** The worst error of any tail at every sixth step, and how far the springs took one from where it would have been. */
export async function tipErrorMm(file, clipFile, { keepsBoneLengths = false } = {}) {
  const player = await Player.open(file, clipFile);
  if (keepsBoneLengths) player.keepBoneLengths();
  // three-vrm also swings the objects that it makes for colliders and primitives.
  player.springs = player.springs.filter((joint) => player.gltf.parser.associations.get(joint.bone)?.nodes !== undefined);
  if (player.springs.length === 0) return undefined;
  const marked = withTipsMarked(file, player);
  const tipsAt = (step, ...flags) =>
    poseInFitgate(marked, clipFile, step / STEPS_PER_S, ["--role", "tips=cloth", ...flags]).get("tips").filter((_, i) => i % 3 === 0);
  const result = { count: player.springs.length, errorMm: 0, swingMm: 0 };
  const apartMm = (these, those) => Math.max(...these.map((tip, i) => distanceMm(tip, those[i])));
  for (const [step, theirs] of [...player.swing(Math.min(SWING_S, player.lengthS))].entries()) {
    if (step % 6 === 0) result.errorMm = Math.max(result.errorMm, apartMm(theirs, tipsAt(step)));
    if (step % 30 === 0) result.swingMm = Math.max(result.swingMm, apartMm(theirs, tipsAt(step, "--no-springs")));
  }
  return result;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (let i = 2; i + 1 < process.argv.length; i += 2) {
    const [file, clipFile] = process.argv.slice(i, i + 2);
    const vertexMm = await vertexErrorMm(file, clipFile);
    const tips = await tipErrorMm(file, clipFile);
    const springs = tips ? `; ${tips.count} spring tips ${tips.errorMm.toFixed(3)} mm, in a swing of ${tips.swingMm.toFixed(0)} mm` : "";
    console.log(`${basename(file)} in ${basename(clipFile)}: vertices ${vertexMm.toFixed(4)} mm${springs}`);
    if (!(vertexMm <= MOST_VERTEX_MM) || (tips && !(tips.errorMm <= MOST_TIP_MM))) process.exitCode = 1;
  }
}
