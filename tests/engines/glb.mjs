// A GLB taken apart, or begun empty, to add to.

const componentTypes = new Map([[Float32Array, 5126], [Uint16Array, 5123]]);
const widths = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

function padded(bytes, filler) {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
}

function words(...numbers) {
  return Buffer.from(new Uint32Array(numbers).buffer);
}

export class Glb {
  constructor(bytes) {
    const end = bytes ? 20 + bytes.readUInt32LE(12) : 0;
    this.json = bytes ? JSON.parse(bytes.subarray(20, end)) : { asset: { version: "2.0" }, scenes: [{ nodes: [0] }] };
    this.binary = bytes ? bytes.subarray(end + 8) : Buffer.alloc(0);
  }

  /** Returns the new element's index. */
  add(list, element) {
    return (this.json[list] ??= []).push(element) - 1;
  }

  accessor(type, rows, Numbers = Float32Array) {
    const numbers = new Numbers(rows.flat());
    this.binary = padded(this.binary, 0);
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: numbers.byteLength };
    this.binary = Buffer.concat([this.binary, Buffer.from(numbers.buffer)]);
    const bound = (pick) =>
      Array.from({ length: widths[type] }, (_, axis) => pick(...numbers.filter((__, i) => i % widths[type] === axis)));
    return this.add("accessors", {
      bufferView: this.add("bufferViews", view),
      componentType: componentTypes.get(Numbers),
      count: rows.length,
      type,
      min: bound(Math.min),
      max: bound(Math.max),
    });
  }

  /** A node with a skinned mesh of loose triangles. Each vertex has a `position`, four `joints` and four `weights`. */
  addSkinned(name, vertices, skin, mesh = {}, primitive = {}) {
    const attributes = {
      POSITION: this.accessor("VEC3", vertices.map((vertex) => vertex.position)),
      JOINTS_0: this.accessor("VEC4", vertices.map((vertex) => vertex.joints), Uint16Array),
      WEIGHTS_0: this.accessor("VEC4", vertices.map((vertex) => vertex.weights)),
    };
    const node = this.add("nodes", {
      name,
      mesh: this.add("meshes", { ...mesh, primitives: [{ attributes, ...primitive }] }),
      skin: this.add("skins", skin),
    });
    this.json.scenes[this.json.scene ?? 0].nodes.push(node);
    return node;
  }

  bytes() {
    const binary = padded(this.binary, 0);
    (this.json.buffers ??= [{}])[0].byteLength = binary.length;
    const text = padded(Buffer.from(JSON.stringify(this.json)), " ");
    return Buffer.concat([
      Buffer.from("glTF"), words(2, 28 + text.length + binary.length),
      words(text.length), Buffer.from("JSON"), text,
      words(binary.length), Buffer.from("BIN\0"), binary,
    ]);
  }
}
