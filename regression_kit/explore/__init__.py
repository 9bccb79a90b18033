"""Live figures. Each takes a formula and a table, or x= and y=, and is an ipywidgets widget.

`Explorer` and the settings of state.py are here too, for writing a new one.
"""

from regression_kit.explore.beyond import BeyondExplorer as beyond
from regression_kit.explore.bootstrap import BootstrapExplorer as bootstrap
from regression_kit.explore.correlation import CorrelationExplorer as correlation
from regression_kit.explore.curve import CurveExplorer as curve
from regression_kit.explore.explorer import Explorer
from regression_kit.explore.jitter import JitterExplorer as jitter
from regression_kit.explore.lineup import LineupExplorer as lineup
from regression_kit.explore.lurking import LurkingExplorer as lurking
from regression_kit.explore.matrix import MatrixExplorer as matrix
from regression_kit.explore.model2 import Model2Explorer as model2
from regression_kit.explore.plane import PlaneExplorer as plane
from regression_kit.explore.points import PointsExplorer as points
from regression_kit.explore.quartet import QuartetExplorer as quartet
from regression_kit.explore.sampling import SamplingExplorer as sampling
from regression_kit.explore.slices import SlicesExplorer as slices
from regression_kit.explore.span import SpanExplorer as span
from regression_kit.explore.state import Grip as Grip
from regression_kit.explore.state import Setting as Setting
from regression_kit.explore.state import State as State
from regression_kit.explore.state import flag as flag
from regression_kit.explore.state import number as number
from regression_kit.explore.state import one_of as one_of
from regression_kit.explore.state import whole as whole
from regression_kit.explore.transform import TransformExplorer as transform
from regression_kit.explore.two_lines import TwoLinesExplorer as two_lines
from regression_kit.explore.upload import Upload as upload

__all__ = [
    "Explorer",
    "beyond",
    "bootstrap",
    "correlation",
    "curve",
    "jitter",
    "lineup",
    "lurking",
    "matrix",
    "model2",
    "plane",
    "points",
    "quartet",
    "sampling",
    "slices",
    "span",
    "transform",
    "two_lines",
    "upload",
]
