"""The lab: ask "what if?" about any position.

`Bench` has the four widgets. `find` and `compare` are the search and the two readings as code.
"""

from ggt.analysis.compare import compare
from ggt.cases.search import find
from ggt.widgets.lab.bench import Bench

__all__ = ["Bench", "compare", "find"]
