"""A form that takes a student's own table, by upload or paste, and the two columns to study."""

import ast
import html
import inspect
import re
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

import regression_kit as rk
from regression_kit.data import options
from regression_kit.data.columns import as_table, numeric_names
from regression_kit.data.expression import quoted
from regression_kit.data.files.grid import MAX_BYTES
from regression_kit.data.pair import pair
from regression_kit.errors import DataError, unknown_name
from regression_kit.explore.cells import close_on_rerun, reopen, running_cell

EXAMPLE = ("penguins", "flipper_length_mm", "body_mass_g")

# The form that each cell made last, so that Run All does not throw an upload away.
_forms: dict[str, "Upload"] = {}


class Upload(widgets.VBox):
    """Upload or paste a table, and pick `x` and `y`. Until then, `data` is a bundled example.

    It can also start from a table, or from anything that `rk.read_table` reads.

    >>> mine = rk.explore.upload("depth (m);frogs\\n0,5;3\\n1,5;8\\n2,0;9")
    >>> mine.formula, len(mine.data)
    ('frogs ~ `depth (m)`', 3)
    """

    def __init__(self, source: Any = None, *, x: str | None = None, y: str | None = None) -> None:
        self.file = widgets.FileUpload(description="Upload")
        self.text = widgets.Textarea(description="Or paste", rows=4, layout={"width": "36em"})
        self.text.placeholder = "Cells copied from a spreadsheet, with the column names on top"
        self.how = widgets.Text(description="Options", layout={"width": "36em"})
        self.how.placeholder = 'Only if a message asks for one, such as decimal=","'
        self.read = widgets.Button(description="Read")
        self.keep = widgets.Button(description="Keep a copy")
        self.response = widgets.Dropdown(description="Response y")
        self.predictor = widgets.Dropdown(description="Predictor x")
        self.message, self.preview = widgets.HTML(), widgets.HTML()
        self._offered: tuple[Any, str] | None = None  # the last thing brought, and its name
        self._begin(source, x, y)
        advice = widgets.HTML(f"A CSV, text or Excel file of up to {MAX_BYTES // 10**6} MB.")
        rows = [
            [self.file, advice],
            [self.text],
            [self.how, self.read],
            [self.message],
            [self.response, self.predictor, self.keep],
            [self.preview],
        ]
        super().__init__([widgets.HBox(row, layout={"flex_flow": "row wrap"}) for row in rows])
        self.file.observe(self._on_upload, "value")
        self.text.observe(self._on_paste, "value")
        self.read.on_click(self._read)
        self.keep.on_click(self._keep)
        for column in (self.response, self.predictor):
            column.observe(self._report, "value")
        close_on_rerun(self)

    @property
    def x(self) -> str:
        return self.predictor.value

    @x.setter
    def x(self, column: str) -> None:
        self.predictor.value = options.choice("x", column, self.predictor.options)

    @property
    def y(self) -> str:
        return self.response.value

    @y.setter
    def y(self, column: str) -> None:
        self.response.value = options.choice("y", column, self.response.options)

    @property
    def formula(self) -> str:
        return f"{quoted(self.y)} ~ {quoted(self.x)}"

    def __repr__(self) -> str:
        return f"{self.name}: {len(self.data):,} rows, for {self.formula}"

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        reopen(self)
        return super()._repr_mimebundle_(**keywords)

    def _begin(self, source: Any, x: str | None, y: str | None) -> None:
        cell = running_cell()
        earlier = _forms.get(cell) if cell else None
        if source is not None:
            table = source if isinstance(source, pd.DataFrame) else rk.read_table(source)
            self._take(as_table(table).copy(), "Your table")
        elif earlier:
            self._take(earlier.data, earlier.name)
            self.x, self.y, self.how.value = earlier.x, earlier.y, earlier.how.value
            self.text.value, self._offered = earlier.text.value, earlier._offered
        else:
            self._take(rk.load(EXAMPLE[0]), f"The example, {EXAMPLE[0]}")
            self.x, self.y = EXAMPLE[1:]
        self.x, self.y = x or self.x, y or self.y
        self._report()
        if cell:
            _forms[cell] = self

    def _on_upload(self, _: Any) -> None:
        if self.file.value:
            (upload,) = self.file.value
            self._offered = bytes(upload["content"]), upload["name"]
            self.file.value = ()  # so that the same file, mended, can be chosen again
            self.how.value = ""  # options for the last file could misread this one
            self._read()

    def _on_paste(self, _: Any) -> None:
        # With a line end, one line of text cannot be taken for the name of a file.
        self._offered = f"{self.text.value}\n", "Pasted text"

    def _read(self, _: Any = None) -> None:
        if not self._offered:
            self._say("Upload a file or paste a table first.")
            return
        content, name = self._offered
        try:
            self._take(rk.read_table(content, **_keywords(self.how.value)), name)
        except DataError as error:
            advice = "Type any option into Options and press Read, or try another file."
            self._say(f"{name} was not read. {error}", advice, f"Still in use: {self.name}.")
        else:
            self._report()

    def _take(self, table: pd.DataFrame, name: str) -> None:
        if len(table.columns) < 2:
            raise DataError("It has only one column, and a line needs two.")
        self.data, self.name = table.rename(columns=str), name
        columns = list(self.data.columns)
        x, y = list(dict.fromkeys([*numeric_names(self.data), *columns]))[:2]
        for menu, column in ((self.predictor, x), (self.response, y)):
            menu.options = columns
            menu.value = column
        first_rows = self.data.head(4).to_html(max_cols=12, border=0, escape=True)
        self.preview.value = f'<div class="jp-RenderedHTMLCommon">{first_rows}</div>'

    def _report(self, _: Any = None) -> None:
        size = f"{self.name}: {len(self.data):,} rows."
        try:
            notes = pair(data=self.data, x=self.x, y=self.y).notes
            notes = [*notes, "Run the cells below to analyse these two columns."]
        except DataError as error:
            notes = [f"These two columns will not do. {error}"]
        self._say(size, *self.data.attrs.get("notes", []), *notes)

    def _keep(self, _: Any) -> None:
        stem = re.sub(r"\W+", "_", Path(self.name).stem)[:60]
        names = (f"{stem}_clean{'' if k == 1 else k}.csv" for k in count(1))
        name = next(name for name in names if not Path(name).exists())
        try:
            rk.write_table(self.data, name)
        except DataError as error:
            self._say(str(error))
        else:
            call = f"rk.explore.upload({name!r}, x={self.x!r}, y={self.y!r})"
            self._say(f"Saved as {name}. To start from it next time, make this cell call {call}")

    def _say(self, *sentences: str) -> None:
        lines = "<br>".join(map(html.escape, sentences))
        self.message.value = f'<div role="alert" style="line-height: 1.5">{lines}</div>'


def _keywords(typed: str) -> dict[str, Any]:
    """Arguments for `read_table`, written as its messages write them. Nothing is run."""
    try:
        call = ast.parse(f"read({typed})", mode="eval").body
        if not isinstance(call, ast.Call) or call.args or not isinstance(call.func, ast.Name):
            raise ValueError
        found = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
    except (SyntaxError, ValueError, TypeError):
        raise DataError('Write options like this: decimal=",", header=2') from None
    known = list(inspect.signature(rk.read_table).parameters)[1:]
    for name in found.keys() - known:
        raise unknown_name("option", name, known)
    return found
