"""The build backend behind `pip install ./python`, which leaves the work to the release command."""

import re
import shutil
import subprocess
import sysconfig
from pathlib import Path


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """Compile the checkout's program into a wheel for this machine, and return its name."""
    checkout = Path(__file__).resolve().parents[2]
    if not shutil.which("go") or not (checkout / "go.mod").exists():
        raise SystemExit("building needs Go and the whole checkout; or install a release's wheel")
    tag = re.sub(r"[-.]", "_", sysconfig.get_platform())
    out = Path(wheel_directory).resolve()
    command = ["go", "run", "./internal/release", f"-out={out}", f"-wheel={tag}"]
    return subprocess.check_output(command, cwd=checkout, text=True).strip()


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Refuse, as the source is the whole checkout."""
    raise SystemExit("driftbench has no source distribution; build a wheel")
