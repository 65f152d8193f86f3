// What the 3D view draws. three.js and the meshes are loaded only when someone asks for one.

import { floatsOf, loadScript } from "board/data.js";
import { loadPart, markedCorners } from "board/skinning.js";

/** @param {ScenePart} part */
async function loadLayer(part) {
  const skinned = await loadPart(part);
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(skinned.points, 3)).setIndex(new THREE.BufferAttribute(skinned.triangles, 1));
  return { part, ...skinned, mesh: new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: part.colour, side: THREE.DoubleSide })) };
}

/** @param {SceneFile} file */
export async function loadStage(file) {
  await loadScript("images/three.js");
  const poses = floatsOf(/** @type {Bytes} */ (await loadScript(file.poses)));
  const layers = await Promise.all(file.parts.map(loadLayer));
  const paint = { color: 0xeb1428, side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -8, depthTest: file.is_in_sight };
  const marks = new THREE.Mesh(new THREE.BufferGeometry(), new THREE.MeshBasicMaterial(paint));
  marks.renderOrder = 1;

  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true, preserveDrawingBuffer: true });
  // A narrow lens sees nearly what the picture's parallel rays saw.
  const camera = new THREE.PerspectiveCamera(12);
  const controls = new THREE.OrbitControls(camera, renderer.domElement);
  const lamp = new THREE.DirectionalLight(0xffffff, 1.9);
  lamp.position.set(-0.4, 0.6, 1);
  camera.add(lamp, lamp.target);
  const scene = new THREE.Scene().add(marks, ...layers.map(({ mesh }) => mesh), camera, new THREE.HemisphereLight(0xffffff, 0x777777, 1.1));
  scene.traverse((node) => (node.frustumCulled = false));

  const middle = new THREE.Vector3();
  /**
   * The camera goes along with the figure.
   * @param {number} frame
   */
  function pose(frame) {
    const size = poses.length / file.frames.length;
    const sum = new THREE.Vector3();
    const point = new THREE.Vector3();
    let count = 0;
    for (const { pose: poseLayer, points, mesh } of layers) {
      poseLayer(poses.subarray(frame * size, (frame + 1) * size), frame);
      mesh.geometry.attributes.position.needsUpdate = true;
      mesh.geometry.computeVertexNormals();
      for (let i = 0; i < points.length; i += 3, count++) sum.add(point.fromArray(points, i));
    }
    const shift = sum.divideScalar(count).clone().sub(middle);
    middle.copy(sum);
    camera.position.add(shift);
    controls.target.add(shift);

    const { fault } = file.frames[frame];
    const corners = fault ? markedCorners(fault, layers.find(({ part }) => part.is_inner)) : new Float32Array();
    marks.geometry.dispose();
    marks.geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(corners, 3));
  }

  /** From the side that the picture shows. The worst frame must be posed. */
  function aim() {
    let radius = 0;
    const point = new THREE.Vector3();
    for (const { points } of layers) {
      for (let i = 0; i < points.length; i += 3) radius = Math.max(radius, point.fromArray(points, i).distanceTo(middle));
    }
    controls.target.fromArray(file.spot);
    camera.position.copy(controls.target).addScaledVector(point.fromArray(file.toward), 5 * radius);
    Object.assign(camera, { near: radius / 5, far: 100 * radius });
    controls.update();
  }

  function draw() {
    const { clientWidth: width, clientHeight: height } = renderer.domElement;
    if (width === 0) return;
    if (renderer.domElement.width !== Math.floor(width * devicePixelRatio)) renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
    renderer.render(scene, camera);
  }

  /** @type {(across: number, up: number, away: number) => void} */
  function orbit(across, up, away) {
    const offset = new THREE.Spherical().setFromVector3(camera.position.clone().sub(controls.target));
    offset.set(offset.radius * 1.2 ** away, offset.phi + 0.2 * up, offset.theta + 0.2 * across).makeSafe();
    camera.position.setFromSpherical(offset).add(controls.target);
    controls.update();
  }

  // Browsers allow few WebGL contexts.
  function close() {
    renderer.dispose();
    renderer.forceContextLoss();
  }

  const project = (/** @type {Point} */ point) => new THREE.Vector3(...point).project(camera);
  return { canvas: renderer.domElement, controls, layers, pose, aim, draw, orbit, project, close };
}
