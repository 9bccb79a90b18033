"""Makes a lesson that is exported as HTML fit to hand in. server.py switches this on."""

import html
from typing import Any

import nh3
from jinja2 import pass_context
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode

MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
}
MATHML_ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "accent", "width"}


def _data_only_in_pictures(_tag: str, attribute: str, value: str) -> str | None:
    """A link to data: could hold a whole page, scripts and all."""
    is_data = "".join(value.split()).lower().partition(":")[0].endswith("data")
    return None if attribute == "href" and is_data else value


# Whoever marks the file opens it, so scripts, frames and forms still go.
CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | MATHML,
    attributes=nh3.ALLOWED_ATTRIBUTES
    | dict.fromkeys(MATHML, MATHML_ATTRIBUTES)
    | {"*": {"class", "id", "style"}},
    attribute_filter=_data_only_in_pictures,
    url_schemes={"http", "https", "mailto", "data"},
    filter_style_properties={"text-align", "border-left", "background-color", "padding"},
    set_tag_attribute_values={"details": {"open": ""}},
)


class DescribedPictures(Preprocessor):
    """nbconvert's templates leave out a picture's alt text, so hand them the picture as HTML."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if not _uses_the_kit(notebook):
            return notebook, resources
        return super().preprocess(notebook, resources)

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


class ReadableLesson(Preprocessor):
    """The export dialog has "Sanitize" ticked, and nbconvert's sanitizer spoils even headings."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if _uses_the_kit(notebook):
            exporter: Any = self.parent
            exporter.register_filter("clean_html", lambda text: CLEANER.clean(str(text)))
            exporter.register_filter("markdown2html", _markdown_to_html)
        return notebook, resources


class _WithMathML(IPythonRenderer):
    """Browsers draw MathML themselves, also offline, or in a preview that runs no scripts."""

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline") or super().inline_math(body)

    def block_math(self, body: str) -> str:
        return _mathml(body, "block") or super().block_math(body)


def _mathml(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # A student's slip must not stop the export. These errors share no base.
        return ""


@pass_context
def _markdown_to_html(context: Any, source: str) -> str:
    return as_html(source, context.get("cell", {}).get("attachments"))


def as_html(source: str, attachments: Any = None) -> str:
    renderer = _WithMathML(escape=False, attachments=attachments or {}, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(source)


def _uses_the_kit(notebook: NotebookNode) -> bool:
    """On a shared hub, other courses' notebooks are exported as they always were."""
    return any("regression_kit" in cell.source for cell in notebook.cells)
