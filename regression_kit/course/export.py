"""Keeps the descriptions of pictures in a lesson exported as HTML. config/ switches this on."""

import html
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode


class DescribedPictures(Preprocessor):
    """nbconvert's templates leave out a picture's alt text, so hand them the picture as HTML."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, index: int
    ) -> tuple[NotebookNode, Any]:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                about = {"alt": cell.metadata.get("alt")} | output.metadata.get("image/png", {})
                about["src"] = f"data:image/png;base64,{png}"
                attributes = " ".join(
                    f'{name}="{html.escape(str(about[name]))}"'
                    for name in ("src", "alt", "width")
                    if about.get(name)
                )
                output.data.setdefault("text/html", f"<img {attributes}>")
        return cell, resources
