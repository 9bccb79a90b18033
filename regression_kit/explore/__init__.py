"""Live figures. Each takes a formula and a table, or x= and y=, and is an ipywidgets widget.

`Explorer` and the settings of state.py are here too, for writing a new one.
"""

from regression_kit.explore.explorer import Explorer
from regression_kit.explore.kinds.beyond import BeyondExplorer as beyond
from regression_kit.explore.kinds.bootstrap import BootstrapExplorer as bootstrap
from regression_kit.explore.kinds.correlation import CorrelationExplorer as correlation
from regression_kit.explore.kinds.curve import CurveExplorer as curve
from regression_kit.explore.kinds.jitter import JitterExplorer as jitter
from regression_kit.explore.kinds.lineup import LineupExplorer as lineup
from regression_kit.explore.kinds.lurking import LurkingExplorer as lurking
from regression_kit.explore.kinds.matrix import MatrixExplorer as matrix
from regression_kit.explore.kinds.model2 import Model2Explorer as model2
from regression_kit.explore.kinds.plane import PlaneExplorer as plane
from regression_kit.explore.kinds.points import PointsExplorer as points
from regression_kit.explore.kinds.quartet import QuartetExplorer as quartet
from regression_kit.explore.kinds.sampling import SamplingExplorer as sampling
from regression_kit.explore.kinds.slices import SlicesExplorer as slices
from regression_kit.explore.kinds.span import SpanExplorer as span
from regression_kit.explore.kinds.transform import TransformExplorer as transform
from regression_kit.explore.kinds.two_lines import TwoLinesExplorer as two_lines
from regression_kit.explore.kinds.upload import Upload as upload
from regression_kit.explore.state import Grip as Grip
from regression_kit.explore.state import Setting as Setting
from regression_kit.explore.state import State as State
from regression_kit.explore.state import flag as flag
from regression_kit.explore.state import number as number
from regression_kit.explore.state import one_of as one_of
from regression_kit.explore.state import whole as whole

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
