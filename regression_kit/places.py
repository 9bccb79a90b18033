"""Where the course that comes with the kit is."""

from pathlib import Path

# A wheel carries these folders inside the package; a checkout holds them beside it.
_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
DATASETS = ROOT / "datasets"
NOTEBOOKS = ROOT / "notebooks"
