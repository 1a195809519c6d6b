"""The program that serves a function which `_detectors` has packed."""

import linecache
import os
import pickle
import sys
from pathlib import Path

from ._detectors import FOLDER_VARIABLE
from ._serve import Channel


def main() -> None:
    """Unpack the function that the first argument names, and serve it."""
    channel = Channel()  # first, as the function's imports may print
    packed = Path(os.environ[FOLDER_VARIABLE], sys.argv[1])
    sys.path[:], cells, code = pickle.loads(packed.read_bytes())
    linecache.cache.update(cells)
    function, axes = pickle.loads(code)
    channel.serve(function, lambda key, text: (axes[key][0], axes[key][1][text]))


if __name__ == "__main__":
    main()
