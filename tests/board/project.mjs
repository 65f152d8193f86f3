// A small project for the board to report on, run through the real program.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { fitgate } from "./browsers.mjs";

export const hostileName = "</script><img src=x onerror=alert(1)>";

const [sides, rings] = [16, 9];
const vertices = [...Array(sides * rings).keys()];
const isInPatch = (vertex) => [4, 5].includes(Math.floor(vertex / sides)) && vertex % sides < 2;

function tubePoints(radiusOf, bottom, top) {
  return vertices.flatMap((vertex) => {
    const angle = (2 * Math.PI * (vertex % sides)) / sides;
    const height = bottom + ((top - bottom) * Math.floor(vertex / sides)) / (rings - 1);
    return [radiusOf(vertex) * Math.sin(angle), height, radiusOf(vertex) * Math.cos(angle)];
  });
}

// A post in a coat. Its morph "belly" pushes a patch out by `belly` metres. In its clip it goes five metres to the side
// while the belly swells.
function writeFigure(folder, file, coat, belly) {
  const gltf = { asset: { version: "2.0" }, buffers: [], bufferViews: [], accessors: [], scenes: [{ nodes: [0] }] };
  function accessor(type, width, array) {
    const [buffer, byteLength] = [gltf.buffers.length, array.byteLength];
    const uri = `data:application/octet-stream;base64,${Buffer.from(array.buffer).toString("base64")}`;
    gltf.buffers.push({ uri, byteLength });
    gltf.bufferViews.push({ buffer, byteLength });
    const componentType = array instanceof Float32Array ? 5126 : 5123;
    return gltf.accessors.push({ bufferView: buffer, componentType, type, count: array.length / width }) - 1;
  }
  const tube = (...shape) => ({ POSITION: accessor("VEC3", 3, Float32Array.from(tubePoints(...shape))) });
  const indices = accessor("SCALAR", 1, Uint16Array.from(vertices.slice(0, -sides).flatMap((here) => {
    const next = here - (here % sides) + ((here + 1) % sides);
    return [here, next, next + sides, here, next + sides, here + sides];
  })));
  const targets = [tube((vertex) => (isInPatch(vertex) ? belly : 0), 0, 0)];
  gltf.meshes = [
    { primitives: [{ attributes: tube(() => 0.1, 0, 1), indices, targets }], extras: { targetNames: ["belly"] } },
    { primitives: [{ attributes: tube(() => 0.115, 0.1, 0.9), indices }] },
  ];
  gltf.nodes = [{ name: "spine", children: [1, 2] }, { name: "body", mesh: 0 }, { name: coat, mesh: 1 }];
  const input = accessor("SCALAR", 1, Float32Array.of(0, 0.5));
  const outputs = [accessor("VEC3", 3, Float32Array.of(0, 0, 0, 5, 0, 0)), accessor("SCALAR", 1, Float32Array.of(0, 1.1))];
  const channels = [{ sampler: 0, target: { node: 0, path: "translation" } }, { sampler: 1, target: { node: 1, path: "weights" } }];
  gltf.animations = [{ name: "slide", samplers: outputs.map((output) => ({ input, output })), channels }];
  writeFileSync(join(folder, `${file}.gltf`), JSON.stringify(gltf));
}

// Leaves in `folder`/reports a run with a new cause, a worse one, a known one and a fixed one.
export function writeReports(folder) {
  const figures = { kind: "files", body: "*.gltf", skin: "body", morphs: { belly: [0, 0.75, 1] } };
  const suite = { gates: ["poke", "layer"], clips: "a.gltf", fps: 10, subjects: [figures] };
  writeFileSync(join(folder, "suite.json"), JSON.stringify(suite));
  for (const [file, coat] of [["a", "parka"], ["b", hostileName], ["c", "cape"]]) writeFigure(folder, file, coat, 0.03);
  writeFigure(folder, "d", "smock", 0.001);
  fitgate(folder, 1, "run", "suite.json");
  fitgate(folder, 0, "accept", "--reason", "By design");
  writeFigure(folder, "a", "parka", 0.05);
  writeFigure(folder, "c", "cape", 0.001);
  writeFigure(folder, "d", "smock", 0.03);
  fitgate(folder, 1, "run", "suite.json");
  fitgate(folder, 1, "run", "suite.json", "--no-images", "--out", "plain");
}
