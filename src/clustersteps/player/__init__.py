"""The browser's half: JavaScript modules with no build step."""

from importlib.resources import files
from pathlib import Path

PLAYER = Path(__file__).parent
PLOTLY = Path(str(files("plotly") / "package_data"))
