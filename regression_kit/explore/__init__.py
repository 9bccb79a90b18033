"""Live figures. Each takes a formula and a table, or x= and y=, and is an ipywidgets widget.

`Explorer` and the sorts of setting are here too, for writing a new one. __init__.pyi lists the
names, and each is loaded on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
