"""Finds the Node that runs the gate."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from ._results import SaysoError

OLDEST = (20, 19)
SCRIPT = Path(__file__).parent / "_programs" / "sayso.cjs"
CURE = (
    "Get it from https://nodejs.org or with `conda install -c conda-forge nodejs`, "
    "and put it on the PATH or name it in SAYSO_NODE."
)


def _version(node: str) -> tuple[int, ...]:
    try:
        printed = subprocess.run([node, "--version"], capture_output=True, stdin=subprocess.DEVNULL, check=False).stdout
    except OSError:
        return ()
    found = re.match(rb"v(\d+)\.(\d+)", printed)
    return tuple(map(int, found.groups())) if found else ()


def gate_command() -> list[str]:
    node = shutil.which(os.environ.get("SAYSO_NODE") or "node")
    if node and _version(node) >= OLDEST:
        return [os.path.abspath(node), str(SCRIPT), "gate"]
    found = f"{node} is not" if node else "none was found"
    raise SaysoError("node_missing", f"Sayso needs Node {OLDEST[0]}.{OLDEST[1]} or later, and {found}. {CURE}")
