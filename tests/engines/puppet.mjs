// A stick figure that uses every part of VRM, and a dance for it. Its skin is loose triangles.

import { Euler, Matrix4, Object3D, Quaternion } from "three";
import { Glb } from "./glb.mjs";

const sided = (side, x) => [
  [`${side}UpperArm`, "spine", [0.18 * x, 0.35, 0]], [`${side}LowerArm`, `${side}UpperArm`, [0.27 * x, 0, 0]],
  [`${side}Hand`, `${side}LowerArm`, [0.25 * x, 0, 0]], [`${side}UpperLeg`, "hips", [0.09 * x, -0.05, 0]],
  [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.42, 0]], [`${side}Foot`, `${side}LowerLeg`, [0, -0.4, 0]],
];
const HUMANOID = [["hips", null, [0, 0.95, 0]], ["spine", "hips", [0, 0.1, 0]], ["head", "spine", [0, 0.5, 0]], ...sided("left", 1), ...sided("right", -1)];
const strand = (name, parent, start) =>
  [0, 1, 2, 3].map((i) => [`${name}${i}`, i ? `${name}${i - 1}` : parent, i ? [0.01, -0.11, 0.01] : start]);
const HELPERS = [
  ["roll", "leftLowerArm", [0.1, 0, 0]], ["aim", "spine", [-0.18, 0.35, 0]], ["copy", "leftUpperLeg", [0, -0.4, 0.03]], ["echo", "hips", [0, 0, -0.1]],
  ...strand("skirt", "hips", [0.08, 0, 0.13]), ...strand("hair", "head", [0, 0.1, -0.13]),
];

/** The same numbers from -1 to 1 on every run. */
function seeded(seed) {
  return () => (seed = (seed * 16807) % 2147483647) / 1073741823.5 - 1;
}

/** Each bone rests with axes of its own, if `twist` is not 0. Returns their numbers by name and their inverse binds. */
function addBones(glb, bones, { twist, size = 1, facing = 1 }, random) {
  const objects = new Map();
  for (const [name, parent, [x, y, z]] of bones) {
    const object = new Object3D();
    object.position.set(facing * size * x, size * y, facing * size * z);
    if (parent) object.position.add(objects.get(parent).getWorldPosition(object.position.clone()));
    object.rotation.set(twist * random(), twist * random(), twist * random());
    objects.get(parent)?.attach(object);
    objects.set(name, object);
    object.name = glb.add("nodes", { name, translation: object.position.toArray(), rotation: object.quaternion.toArray() });
    if (parent) (glb.json.nodes[objects.get(parent).name].children ??= []).push(object.name);
  }
  objects.get("hips").updateMatrixWorld(true);
  return { node: Object.fromEntries([...objects].map(([name, object]) => [name, object.name])), worlds: [...objects.values()].map((object) => object.matrixWorld) };
}

function addSkin(glb, worlds, random) {
  const vertices = worlds.flatMap((world, bone) =>
    Array.from({ length: 12 }, () => ({
      position: world.elements.slice(12, 15).map((x) => x + 0.06 * random()),
      joints: [bone, Math.max(bone - 1, 0), 0, 0],
      weights: bone ? [0.75, 0.25, 0, 0] : [1, 0, 0, 0],
    })));
  const targets = [0, 1, 2].map(() => ({ POSITION: glb.accessor("VEC3", vertices.map(() => [random(), random(), random()].map((x) => 0.02 * x))) }));
  const inverseBindMatrices = glb.accessor("MAT4", worlds.map((world) => new Matrix4().copy(world).invert().elements));
  return glb.addSkinned("body", vertices, { joints: [...worlds.keys()], inverseBindMatrices }, {}, { targets });
}

function humanBones(node) {
  return Object.fromEntries(HUMANOID.map(([name]) => [name, { node: node[name] }]));
}

export function puppetVrm1() {
  const random = seeded(1);
  const glb = new Glb();
  const { node, worlds } = addBones(glb, [...HUMANOID, ...HELPERS], { twist: 1.5 }, random);
  const body = addSkin(glb, worlds, random);
  const constraints = {
    roll: { roll: { source: node.leftHand, rollAxis: "X", weight: 0.5 } },
    aim: { aim: { source: node.rightLowerArm, aimAxis: "NegativeX", weight: 0.8 } },
    copy: { rotation: { source: node.echo } },
    echo: { rotation: { source: node.leftLowerLeg, weight: 0.6 } },
  };
  for (const [name, constraint] of Object.entries(constraints))
    glb.json.nodes[node[name]].extensions = { VRMC_node_constraint: { specVersion: "1.0", constraint } };
  const binds = (...weights) => weights.map((weight, index) => ({ node: body, index, weight }));
  const local = (name, point) => new Object3D().position.fromArray(point).applyMatrix4(worlds[node[name]].clone().invert()).toArray();
  const extended = (name, shape) => ({ node: node[name], shape: { sphere: { radius: 0 } }, extensions: { VRMC_springBone_extended_collider: { specVersion: "1.0", shape } } });
  const joints = (name, settings) => [0, 1, 2, 3].map((i) => ({ node: node[name + i], hitRadius: 0.02, ...settings }));
  glb.json.extensions = {
    VRMC_vrm: {
      specVersion: "1.0",
      meta: { name: "Puppet", authors: ["fitgate"], licenseUrl: "https://vrm.dev/licenses/1.0/" },
      humanoid: { humanBones: humanBones(node) },
      expressions: { preset: { happy: { morphTargetBinds: binds(1, 0.3), overrideBlink: "blend" }, blink: { morphTargetBinds: binds(0, 0.5, 1) } } },
    },
    VRMC_springBone: {
      specVersion: "1.0",
      colliders: [
        { node: node.leftUpperLeg, shape: { capsule: { offset: [0, 0, 0], tail: glb.json.nodes[node.leftLowerLeg].translation, radius: 0.09 } } },
        { node: node.head, shape: { sphere: { offset: local("head", [0, 1.6, 0]), radius: 0.1 } } },
        extended("hips", { sphere: { radius: 0.4, inside: true } }),
        extended("spine", { plane: { offset: local("spine", [0, 1.05, -0.08]), normal: local("spine", [0, 1.05, -1]) } }),
      ],
      colliderGroups: [{ colliders: [0, 2] }, { colliders: [1, 3] }],
      springs: [
        { joints: joints("skirt", { stiffness: 0.7, gravityPower: 0.2, dragForce: 0.5 }), colliderGroups: [0] },
        { joints: joints("hair", { gravityPower: 0.5, gravityDir: [0, -0.8, 0.6] }), colliderGroups: [1], center: node.hips },
      ],
    },
  };
  glb.json.extensionsUsed = [...Object.keys(glb.json.extensions), "VRMC_node_constraint", "VRMC_springBone_extended_collider"];
  return glb.bytes();
}

export function puppetVrm0() {
  const random = seeded(2);
  const glb = new Glb();
  const { node, worlds } = addBones(glb, [...HUMANOID, ...HELPERS], { twist: 0, facing: -1 }, random);
  addSkin(glb, worlds, random);
  glb.json.extensionsUsed = ["VRM"];
  glb.json.extensions = {
    VRM: {
      meta: {},
      humanoid: { humanBones: HUMANOID.map(([bone]) => ({ bone, node: node[bone] })) },
      blendShapeMaster: { blendShapeGroups: [{ name: "Joy", presetName: "joy", binds: [{ mesh: 0, index: 1, weight: 70 }] }] },
      secondaryAnimation: {
        colliderGroups: [{ node: node.leftUpperLeg, colliders: [{ offset: { x: 0, y: -0.2, z: 0.03 }, radius: 0.1 }] }],
        boneGroups: [{ bones: [node.skirt0, node.hair0], stiffiness: 0.8, gravityPower: 0.1, dragForce: 0.5, hitRadius: 0.02, center: -1, colliderGroups: [0] }],
      },
    },
  };
  return glb.bytes();
}

/** On a smaller figure, whose bones have other axes again. */
export function puppetDance() {
  const random = seeded(3);
  const glb = new Glb();
  const { node } = addBones(glb, HUMANOID, { twist: 1, size: 0.8 }, random);
  const timesS = Array.from({ length: 9 }, (_, key) => key / 4);
  const input = glb.accessor("SCALAR", timesS);
  const animation = { channels: [], samplers: [] };
  const key = (target, path, valueAt) => {
    const output = glb.accessor(path === "rotation" ? "VEC4" : "VEC3", timesS.map(valueAt));
    animation.channels.push({ sampler: animation.samplers.push({ input, output }) - 1, target: { node: target, path } });
  };
  for (const bone of Object.values(node)) {
    const turn = () => new Quaternion().setFromEuler(new Euler(0.4 * random(), 0.4 * random(), 0.4 * random()));
    key(bone, "rotation", () => new Quaternion().fromArray(glb.json.nodes[bone].rotation).multiply(turn()).toArray());
  }
  key(node.hips, "translation", (timeS) => [0.1 * random(), 0.76 + 0.03 * random(), 0.5 * timeS]);
  const preset = {};
  for (const name of ["happy", "blink"]) {
    preset[name] = { node: glb.add("nodes", { name }) };
    glb.json.scenes[0].nodes.push(preset[name].node);
    key(preset[name].node, "translation", () => [Math.abs(random()), 0, 0]);
  }
  glb.add("animations", animation);
  glb.json.extensionsUsed = ["VRMC_vrm_animation"];
  glb.json.extensions = { VRMC_vrm_animation: { specVersion: "1.0", humanoid: { humanBones: humanBones(node) }, expressions: { preset } } };
  return glb.bytes();
}
