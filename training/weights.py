"""The file format that `tabiya_search::weights` reads."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

MAGIC = b"tabiya-weights-1"
UNITS = 2048


def write(path: Path, matrices: Iterable[ArrayLike]) -> None:
    cells = np.concatenate([np.asarray(matrix).ravel() for matrix in matrices]) * UNITS
    path.write_bytes(MAGIC + cells.round().clip(-32767, 32767).astype("<i2").tobytes())
