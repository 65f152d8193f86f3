"""Makes a scan-sized mesh of an OBJ, and writes it as STEM.obj, .ply, .stl and .glb. Arguments: BODY.obj STEM"""

import json
import struct
import sys
from pathlib import Path

import numpy as np

WANTED_VERTICES = 2.8e6


def read_welded(path: Path) -> tuple[np.ndarray, np.ndarray]:
    lines = [line.split() for line in path.read_text().splitlines()]
    points = np.array([line[1:] for line in lines if line[0] == "v"], float)
    faces = np.array([line[1:] for line in lines if line[0] == "f"], int) - 1
    points, welded = np.unique(points, axis=0, return_inverse=True)
    return points, welded.reshape(-1)[faces]


def subdivide(points: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cuts each triangle into a lattice, and gives the surface the grain of a scan."""
    cuts = int(np.ceil((2 * WANTED_VERTICES / len(faces)) ** 0.5))
    places = [(i, j) for i in range(cuts + 1) for j in range(cuts + 1 - i)]
    at = {place: number for number, place in enumerate(places)}
    shares = np.array([(cuts - i - j, i, j) for i, j in places])
    lattice = [(at[i, j], at[i + 1, j], at[i, j + 1]) for i, j in places if i + j < cuts]
    lattice += [(at[i + 1, j], at[i + 1, j + 1], at[i, j + 1]) for i, j in places if i + j < cuts - 1]

    # Blends of random tags are equal exactly where two triangles share a point.
    tags = np.random.default_rng(1).integers(0, 2**56, len(points))
    _, first, number = np.unique((tags[faces] @ shares.T).reshape(-1), return_index=True, return_inverse=True)
    fine = (shares @ points[faces] / cuts).reshape(-1, 3)[first]
    fine += 2e-4 * np.sin(400 * fine[:, [1, 2, 0]])
    triangles = number.reshape(len(faces), -1)[:, lattice].reshape(-1, 3)
    order = np.argsort(first)
    return fine[order].astype("<f4"), np.argsort(order).astype("<u4")[triangles]


def as_obj(points: np.ndarray, faces: np.ndarray) -> bytes:
    return b"".join(
        line * len(chunk) % tuple(chunk.reshape(-1).tolist())
        for line, rows in ((b"v %.6f %.6f %.6f\n", points), (b"f %d %d %d\n", faces + 1))
        for chunk in np.array_split(rows, 50)
    )


def as_ply(points: np.ndarray, faces: np.ndarray) -> bytes:
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(points)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list int uint vertex_indices\nend_header\n"
    )
    return header.encode() + points.tobytes() + np.insert(faces, 0, 3, axis=1).tobytes()


def as_stl(points: np.ndarray, faces: np.ndarray) -> bytes:
    facets = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = points[faces]
    return bytes(80) + struct.pack("<I", len(faces)) + facets.tobytes()


def as_glb(points: np.ndarray, faces: np.ndarray) -> bytes:
    data = points.tobytes() + faces.tobytes()
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": len(data)}],
        "bufferViews": [
            {"buffer": 0, "byteLength": points.nbytes},
            {"buffer": 0, "byteOffset": points.nbytes, "byteLength": faces.nbytes},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3"},
            {"bufferView": 1, "componentType": 5125, "count": faces.size, "type": "SCALAR"},
        ],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    return header + text + struct.pack("<I4s", len(data), b"BIN") + data


def main(body: str, stem: str) -> None:
    points, faces = subdivide(*read_welded(Path(body)))
    for suffix, encode in (("obj", as_obj), ("ply", as_ply), ("stl", as_stl), ("glb", as_glb)):
        Path(f"{stem}.{suffix}").write_bytes(encode(points, faces))
    print(f"{len(points)} vertices, {len(faces)} triangles")


main(*sys.argv[1:])
