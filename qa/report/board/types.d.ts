// What fitgate hands to its pages. A `Bytes` is a typed array in base 64.
type Bytes = string;
type Status = "skipped" | "pass" | "warn" | "known" | "fail" | "error";
type Standing = "warning" | "fixed" | "known" | "moved" | "worse" | "new";
type Point = [number, number, number];

interface Run {
  verdict: string;
  status: Status;
  suite: string;
  baseline: string;
  filters: string[];
  shard: string;
  notes: string[];
  limits: Record<string, number>;
  contact_sheet?: string;
  errors: { reason: string; first_case: string; cases: number }[];
  causes: Cause[];
  garments: { name: string; trend: "worse" | "better" | "same"; text: string }[];
  drifts: { group: string; figure: string; accepted: number; found: number }[];
  stale_cases: string[];
  gates: string[];
  families: Family[];
  reasons: string[];
}

interface Family {
  name: string;
  rows: string[];
  columns: string[];
  portrait: string;
  portrait_before: string;
  places: Place[];
}

/** The subjects of a family that share a row and a column of its heat map. */
interface Place {
  row: number;
  column: number;
  axes: Record<string, string[]>;
  /** One for each gate. `reason` is an index into the run's. */
  cells: ([worst: Status, worstCases: number, cases: number, depthMm: number, reason: number] | null)[];
}

interface Cause {
  id: string;
  garment: string;
  standing: Standing;
  sentence: string;
  cases: number;
  diagnosis: string;
  remedy: string;
  /** The advice for its single sites would mislead. */
  explains_all: boolean;
  accept_command: string;
  fix_command: string;
  sites: Site[];
}

interface Site {
  id: string;
  standing: Standing;
  sentence: string;
  garments: string[];
  codes: string[];
  earlier_figures: boolean;
  command: string;
  /** `family` and `places` are indices. */
  sightings: { family: number; clip: string; gate: string; warns: boolean; places: number[] }[];
  /** The worst of each family. */
  examples: Example[];
}

interface Example {
  case: string;
  family: string;
  standing: Standing;
  message: string;
  remedy: string;
  time_s: number;
  export_command: string;
  is_past_budget: boolean;
  accepted?: { figures: string; reason: string };
  image?: string;
  image_before?: string;
  scene?: string;
  series?: Series;
}

interface Series {
  figure: string;
  times_s: number[];
  values: number[];
}

interface SceneFile {
  worst: number;
  toward: Point;
  spot: Point;
  is_in_sight: boolean;
  /** The path of a file of floats: by frame and bone, the top three rows of its matrix. */
  poses: string;
  parts: ScenePart[];
  frames: { label: string; time_s: number; fault?: FrameFault }[];
}

interface ScenePart {
  name: string;
  colour: string;
  is_inner: boolean;
  is_outer: boolean;
  is_linear: boolean;
  /** The path of a `MeshFile`. */
  mesh: string;
  /** The bone of each of its joints. */
  bones: number[];
  /** Each has a file of offsets, and a weight for each frame. */
  morphs: { file: string; weights: Bytes }[];
}

interface MeshFile {
  points: Bytes;
  triangles: Bytes;
  /** How many joints and weights each point has. */
  counts: Bytes;
  joints: Bytes;
  weights: Bytes;
  inverse_binds: Bytes;
}

interface FrameFault {
  figure: string;
  value: number;
  place: Point;
  /** Corners in the world. */
  marks: Bytes;
  /** A bit for each triangle of the inner part, from `first_triangle` on. */
  triangles: Bytes;
  first_triangle: number;
}

interface Pack {
  id: string;
  date: string;
  is_green: boolean;
  verdict: string;
  target: string;
  folder: string;
  takes: Take[];
}

interface Take {
  clip: string;
  file: string;
  ships: boolean;
  /** The path of a `Motion`; empty if the take was stopped before it was moved. */
  motion: string;
  account: string;
  findings: { status: Status; code: string; text: string; image?: string }[];
  intake: { rule: string; requirement: string; status: Status; detail: string }[];
  variants: TakeVariant[];
}

interface TakeVariant {
  name: "cycle" | "ping-pong";
  must_loop: boolean;
  is_smooth: boolean;
  has_closing_frame: boolean;
  figures: Record<string, number>;
  plot: string;
}

/** Each pair is of the source and the result. */
interface Motion {
  step_s: number;
  frames: number;
  /** The hips come first. A joint that is not drawn has the parent -1. */
  joints: { parents: [number, number]; side: "left" | "right" | "middle"; is_finger: boolean }[];
  head_heights_m: [number, number];
  /** By frame: the joints, the middle of the head, and the nose. */
  points: [Bytes, Bytes];
  /** For each frame of the ping-pong, where in the clip it is. */
  ping_pong: Bytes;
}

/** There once `images/three.js` is loaded. */
declare const THREE: typeof import("three") & typeof import("three/addons/controls/OrbitControls.js");
