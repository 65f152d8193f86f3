// The 3D view. three.js and a scene are loaded only when someone asks for one.

function loadScript(src) {
  return new Promise((resolve, reject) => {
    const script = html("script", {
      src,
      load: () => resolve(script.parentNode.removeChild(script)),
      error: () => reject(new Error(`${src} is missing; keep the images folder beside this page`)),
    });
    document.head.append(script);
  });
}

async function loadScene(path) {
  if (!window.THREE) await loadScript("images/three.js");
  const bytes = Uint8Array.from(atob((await loadScript(path)).glb), (letter) => letter.charCodeAt(0));
  return new THREE.GLTFLoader().parseAsync(bytes.buffer, "");
}

function litScene(model, camera) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0xeef0f3);
  const lamp = new THREE.DirectionalLight(0xffffff, 1.8);
  lamp.position.set(0.4, 0.6, 1);
  camera.add(lamp, lamp.target);
  model.traverse((node) => (node.frustumCulled = false));
  return scene.add(model, camera, new THREE.HemisphereLight(0xffffff, 0x777777, 1.5));
}

// Starts outside the figure, on the fault's side of it.
function aimAtFault(camera, controls, model, fault) {
  const bounds = new THREE.Box3().setFromObject(model, true);
  const size = bounds.getSize(new THREE.Vector3()).length();
  fault.getWorldPosition(controls.target);
  const side = controls.target.clone().sub(fault.parent.getWorldPosition(new THREE.Vector3())).setY(0);
  if (side.length() < 0.005 * size) side.set(0.3, 0, 1);
  camera.position.copy(controls.target).addScaledVector(side.normalize().setY(0.15), 0.8 * size);
  camera.near = size / 200;
  camera.far = size * 50;
  camera.updateProjectionMatrix();
  controls.update();
}

function orbitByKey(event, camera, controls) {
  const steps = { ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0] };
  const step = { ...steps, "+": [0, 0, -1], "=": [0, 0, -1], "-": [0, 0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  const offset = new THREE.Spherical().setFromVector3(camera.position.clone().sub(controls.target));
  offset.set(offset.radius * 1.2 ** step[2], offset.phi + 0.2 * step[1], offset.theta + 0.2 * step[0]).makeSafe();
  camera.position.setFromSpherical(offset).add(controls.target);
  controls.update();
}

// Browsers allow few WebGL contexts, so opening one view closes the last.
let closeViewer = () => {};

// `onTime` hears the seconds from the clip's start.
async function openViewer(holder, cause, onTime) {
  const { scene: model, animations } = await loadScene(cause.scene);
  closeViewer();
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(800, 600, false);
  const camera = new THREE.PerspectiveCamera(35, 4 / 3);
  const scene = litScene(model, camera);
  const controls = new THREE.OrbitControls(camera, renderer.domElement);
  const fault = model.getObjectByName("fault");

  const clip = animations[0];
  const start = clip ? Math.min(...clip.tracks.map((track) => track.times[0])) : 0;
  const length = clip ? clip.duration - start : 0;
  const mixer = new THREE.AnimationMixer(model);
  const ring = html("div", { class: "ring" });
  const slider = html("input", { type: "range", "aria-label": "Time", max: length, step: "any" });
  const play = html("button", { type: "button", click: () => setPlaying(play.textContent === "Play") }, "Play");

  function draw() {
    renderer.render(scene, camera);
    const place = fault.getWorldPosition(new THREE.Vector3()).project(camera);
    Object.assign(ring.style, { left: `${50 + 50 * place.x}%`, top: `${50 - 50 * place.y}%` });
  }
  function seek(time) {
    if (clip) mixer.clipAction(clip).reset().setLoop(THREE.LoopOnce).play().clampWhenFinished = true;
    mixer.setTime(start + time);
    model.updateMatrixWorld(true);
    slider.value = time;
    onTime(time);
    draw();
  }
  function setPlaying(isPlaying) {
    const origin = performance.now() - 1000 * slider.value;
    play.textContent = isPlaying ? "Pause" : "Play";
    renderer.setAnimationLoop(isPlaying ? () => seek(((performance.now() - origin) / 1000) % length) : null);
  }
  function pauseAt(time) {
    setPlaying(false);
    seek(time);
  }

  slider.addEventListener("input", () => pauseAt(Number(slider.value)));
  controls.addEventListener("change", draw);
  const canvas = fill(renderer.domElement, {
    tabindex: 0,
    "aria-label": "3D view: arrow keys turn it, plus and minus zoom",
    keydown: (event) => orbitByKey(event, camera, controls),
  }, []);
  const worst = html("button", { type: "button", click: () => pauseAt(cause.worst.time_s) }, "Worst frame");
  const opener = [...holder.children];
  holder.replaceChildren(html("div", { class: "stage" }, canvas, ring));
  if (length > 0) holder.append(html("div", { class: "transport" }, play, slider, worst));
  seek(cause.worst.time_s);
  aimAtFault(camera, controls, model, fault);
  canvas.focus();

  closeViewer = () => {
    closeViewer = () => {};
    renderer.setAnimationLoop(null);
    renderer.dispose();
    renderer.forceContextLoss();
    holder.replaceChildren(...opener);
  };
}
