// Poses a character as a web page would, with three.js and three-vrm.

import { readFileSync } from "node:fs";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { VRMAnimationLoaderPlugin, createVRMAnimationHumanoidTracks, createVRMAnimationExpressionTracks } from "@pixiv/three-vrm-animation";
import { AnimationClip, AnimationMixer, LoopOnce, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export const STEPS_PER_S = 60;
const SETTLING_S = 2;

// three-vrm warns of each texture that is not loaded.
console.warn = () => {};

function load(file) {
  const bytes = readFileSync(file);
  return new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => {
      // Node has no images, and they move nothing.
      parser.loadTextureImage = async () => null;
      return new VRMLoaderPlugin(parser);
    })
    .register((parser) => new VRMAnimationLoaderPlugin(parser))
    .parseAsync(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length), "");
}

function humanoidClip(animation, vrm) {
  const bones = createVRMAnimationHumanoidTracks(animation, vrm.humanoid, vrm.meta.metaVersion);
  const faces = vrm.expressionManager ? createVRMAnimationExpressionTracks(animation, vrm.expressionManager) : {};
  const tracks = [bones.translation, bones.rotation, faces.preset, faces.custom].flatMap((map) => [...(map?.values() ?? [])]);
  return new AnimationClip("clip", animation.duration, tracks);
}

export class Player {
  /** Plays the first clip of `clipFile`. */
  static async open(file, clipFile) {
    const player = new Player();
    const gltf = (player.gltf = await load(file));
    const source = clipFile === file ? gltf : await load(clipFile);
    const { vrm } = gltf.userData;
    
    const [animation] = source.userData.vrmAnimations ?? [];
    player.isByHumanoid = animation !== undefined;
    const clip = animation ? humanoidClip(animation, vrm) : source.animations[0];
    player.startS = Math.min(...source.animations[0].tracks.map((track) => track.times[0]));
    player.lengthS = clip.duration - player.startS;
    player.mixer = new AnimationMixer(gltf.scene);
    player.action = player.mixer.clipAction(clip).setLoop(LoopOnce).play();
    player.action.clampWhenFinished = true;
    player.springs = [...(gltf.userData.vrmSpringBoneManager?.joints ?? [])];
    return player;
  }

  /** Everything but the springs. */
  seek(timeS) {
    this.action.reset();
    this.mixer.setTime(this.startS + timeS);
    const { vrm, vrmNodeConstraintManager } = this.gltf.userData;
    if (this.isByHumanoid) {
      vrm.humanoid.update();
      vrm.expressionManager?.update();
    }
    vrmNodeConstraintManager?.update();
    this.gltf.scene.updateMatrixWorld(true);
  }

  /**
   * three-vrm measures a bone up to where its child was before the bones above it swung. The specification's length is
   * fixed, and in a violent swing the two drift apart.
   */
  keepBoneLengths() {
    for (const joint of this.springs) {
      const update = joint.update.bind(joint);
      joint.update = (stepS) => {
        joint.child?.matrixWorld.multiplyMatrices(joint.child.parent.matrixWorld, joint.child.matrix);
        update(stepS);
      };
    }
  }

  /** Yields the tail of every spring bone at each step from the clip's start. */
  *swing(lengthS) {
    const manager = this.gltf.userData.vrmSpringBoneManager;
    this.seek(0);
    manager.reset();
    for (let step = 1 - SETTLING_S * STEPS_PER_S; step <= lengthS * STEPS_PER_S; ++step) {
      this.seek(Math.max(step, 0) / STEPS_PER_S);
      manager.update(1 / STEPS_PER_S);
      if (step >= 0) yield this.springs.map((joint) => joint.bone.localToWorld(joint.initialLocalChildPosition.clone()).toArray());
    }
  }

  /** Those of the vertices that a face uses. */
  vertices() {
    const points = [];
    this.gltf.scene.traverse((mesh) => {
      if (!mesh.isMesh) return;
      const { index, attributes } = mesh.geometry;
      for (const vertex of index ? new Set(index.array) : Array(attributes.position.count).keys())
        points.push(mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())).toArray());
    });
    return points;
  }
}
