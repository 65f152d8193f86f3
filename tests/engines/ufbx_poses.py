"""Compares fitgate's poses of ufbx's test files with the OBJ files that their authoring tools wrote.

Usage: ufbx_poses.py UFBX_CHECKOUT  [-v]

It takes the FBX 7 files that have a skin or blend shapes.
"""

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

MOST_ERROR = 0.005
TICKS_PER_S = 46186158000
FITGATE = os.environ.get("FITGATE", Path(__file__).parents[2] / "build/fitgate")


def frames_by_stem(checkout):
    """Only ufbx's tests say which take and moment each OBJ shows."""
    frames = defaultdict(dict)
    source = "\n".join(file.read_text(errors="replace") for file in sorted(checkout.glob("test/test_*.h")))
    for kind, words, body in re.findall(
        r"^UFBXT_FILE_TEST(\w*)\(([^)]*)\)(.*?)^#endif", source, re.MULTILINE | re.DOTALL
    ):
        names = words.split(", ")["ALT" in kind :]
        stem = "_".join(names[: 1 + ("SUFFIX" in kind)])
        calls = re.findall(r'check_frame\(scene, &?err, \w+, "(\w+)", (?:NULL|"(\w+)"), ([\d.]+)(?:/([\d.]+))?\)', body)
        for obj, take, frame, rate in calls:
            if "lefthanded" not in obj:
                frames[stem][obj] = (take, float(frame) / float(rate or 1))
    return frames


def number_after(data, name, fallback):
    """The value of the first property of that name, in a text or a binary file."""
    found = re.search(
        rb'"%s", "[^\n]*",\s*([-\d.e]+)\s*\n|%s(?:S.\0\0\0\w*){3}([DLI])(.{8})' % (name, name), data, re.DOTALL
    )
    if found is None:
        return fallback
    return float(found[1]) if found[1] else struct.unpack_from({b"D": "d", b"L": "q", b"I": "i"}[found[2]], found[3])[0]


def take_start_s(data, take):
    name = take.encode() or rb"[^\0\"]*"
    found = re.search(rb"(?:AnimStack::%s\"|%s\x00\x01AnimStack)(.*?)Animation[SLC]" % (name, name), data, re.DOTALL)
    return number_after(found[1], b"LocalStart", 0) / TICKS_PER_S if found else 0


def points_of(obj):
    """Those that a face uses."""
    points, used = [], set()
    for words in map(str.split, obj.read_text(errors="replace").replace("\\\n", " ").splitlines()):
        if words[:1] == ["v"]:
            points.append([float(word) for word in words[1:4]])
        elif words[:1] == ["f"]:
            used.update(n - 1 if n > 0 else len(points) + n for n in (int(word.split("/")[0]) for word in words[1:]))
    return np.unique(np.array(points).reshape(-1, 3)[sorted(used)], axis=0)


def furthest(points, others):
    return max(np.linalg.norm(others - point, axis=1).min() for point in points)


def error_of(fbx, obj, take, time_s):
    """As a share of the OBJ's diagonal, or else the words of the refusal."""
    data = fbx.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        words = [FITGATE, "pose", fbx, "--body", "*", "-o", f"{folder}/posed.obj"]
        if time_s is not None:
            since_start_s = max(time_s - take_start_s(data, take), 0)
            words += ["--clips", f"{fbx}#{take}" if take else fbx, "--time", f"{since_start_s:.6f}"]
        run = subprocess.run(words, capture_output=True, text=True, check=False)
        if run.returncode == 2 and fbx.name in run.stderr:
            return run.stderr.split(fbx.name)[1].splitlines()[0].lstrip(": ")
        run.check_returncode()
        ours = points_of(Path(folder, "posed.obj")) * 100 / number_after(data, b"UnitScaleFactor", 1)
    theirs = points_of(obj)
    # An OBJ does not say which way is up: some tools write it as the FBX is, and some with Y up.
    ways = [ours, ours[:, [0, 2, 1]] * [1, -1, 1]] if number_after(data, b"UpAxis", 1) == 2 else [ours]
    return min(max(furthest(way, theirs), furthest(theirs, way)) for way in ways) / np.linalg.norm(
        np.ptp(theirs, axis=0)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("-v", action="store_true", help="list every file")
    options = parser.parse_args()
    frames = frames_by_stem(options.checkout)
    counts = Counter()
    worst = 0
    for fbx in sorted(options.checkout.glob("data/*_7[0-9]00_*.fbx")):
        stem = re.sub(r"_7\d00_(ascii|binary)", "", fbx.stem)
        wanted = {stem: ("", None)} | frames[stem]
        objs = {fbx.with_name(f"{name}.obj"): moment for name, moment in wanted.items()}
        if not re.search(rb"(SubDeformer::|\x00\x01SubDeformer)", fbx.read_bytes()):
            continue
        errors = [error_of(fbx, obj, *moment) for obj, moment in objs.items() if obj.exists()]
        if not errors:
            continue
        shares = [error for error in errors if not isinstance(error, str)]
        verdict = "wrong" if max(shares, default=0) > MOST_ERROR else "right" if shares == errors else "refused"
        counts.update({verdict: 1, "poses": len(shares)})
        worst = max([worst, *shares])
        if options.v or verdict != "right":
            print(verdict, fbx.name, *dict.fromkeys(e if isinstance(e, str) else f"{e:.3%}" for e in errors), sep="  ")
    print(f"{counts['right']} right, {counts['refused']} refused, {counts['wrong']} wrong", end="; ")
    print(f"the worst of {counts['poses']} poses is off by {worst:.3%}")
    return 1 if counts["wrong"] or not counts["right"] else 0


if __name__ == "__main__":
    sys.exit(main())
