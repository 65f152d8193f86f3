import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import {  MOST_VERTEX_MM, scratch, tipErrorMm, vertexErrorMm } from "./compare.mjs";
import { Glb } from "./glb.mjs";
import { puppetDance, puppetVrm0, puppetVrm1 } from "./puppet.mjs";

function written(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

async function assertSameVertices(file, clipFile) {
  const errorMm = await vertexErrorMm(file, clipFile);
  assert.ok(errorMm <= MOST_VERTEX_MM, `${errorMm} mm`);
}

for (const [version, make] of [puppetVrm0, puppetVrm1].entries()) {
  const [vrm, dance] = [written(`puppet${version}.vrm`, make()), written("dance.vrma", puppetDance())];
  test(`VRM ${version} is skinned, morphed and constrained as in three-vrm`, () => assertSameVertices(vrm, dance));
  test(`the springs of VRM ${version} swing as in three-vrm`, async () => {
    const { errorMm, swingMm } = await tipErrorMm(vrm, dance, { keepsBoneLengths: true });
    assert.ok(errorMm <= MOST_VERTEX_MM && swingMm > 100, `${errorMm} mm in a swing of ${swingMm} mm`);
  });
}

test("a character that gltfpack has packed with KHR_meshopt_compression walks as in three.js", async () => {
  const [plain, packed] = [join(scratch, "plain.glb"), join(scratch, "packed.glb")];
  execFileSync(process.env.FITGATE, ["build", "../../fixtures/cast/ranger.json", "--builtin-clips", "-o", plain]);
  const glb = new Glb(readFileSync(plain));
  glb.json.animations = glb.json.animations.filter((clip) => clip.name === "walk");
  execFileSync("node_modules/.bin/gltfpack", ["-cz", "-i", written("plain.glb", glb.bytes()), "-o", packed]);
  assert.ok(readFileSync(packed).includes("KHR_meshopt_compression"));
  await assertSameVertices(packed, packed);
});
