"""The program's figures and pages, as a notebook shows them."""

import base64
import html
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from ._command import Location


@dataclass(frozen=True)
class Figure:
    """A figure of a run."""

    _path: Path  # with no extension
    _run: object  # keeps the files from being deleted

    @property
    def name(self) -> str:
        """The name that its files have in a run folder."""
        return self._path.name

    def __repr__(self) -> str:
        return f"Figure({self.name!r})"

    def save(self, path: Location) -> None:
        """Write the figure to a file that ends in .pdf, .svg or .png."""
        source = self._path.with_suffix(Path(path).suffix.lower())
        if not source.exists():
            raise ValueError(f"{path} names no figure's format; end it in .pdf, .svg or .png")
        shutil.copyfile(source, path)

    def _repr_html_(self) -> str:
        svg = self._path.with_suffix(".svg").read_bytes()
        source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
        return f'<img src="{source}" alt="{html.escape(self.name)}" style="max-width: 100%">'


@dataclass(frozen=True)
class Page:
    """An interactive report, which needs no other file."""

    html: str = field(repr=False)

    def save(self, path: Location) -> None:
        """Write the page to an HTML file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" title="driftbench report" '
            'sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 720px; border: 0; resize: vertical"></iframe>'
        )
