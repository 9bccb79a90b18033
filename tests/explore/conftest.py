from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from matplotlib import pyplot


@pytest.fixture
def notebook(monkeypatch):
    """Runs cells as JupyterLab does, and takes the text that the kernel sends back for them."""
    shell, cells = InteractiveShell.instance(), {}

    def run(cell, source=None):
        cells[cell] = source or cells[cell]
        shell.parent_header = {"metadata": {"cellId": cell}}
        shell.set_next_input = lambda text, replace: cells.update({cell: text})
        done = shell.run_cell(cells[cell], store_history=True, cell_id=cell)
        shell.parent_header = {}
        done.raise_error()
        return done.result

    pyplot.switch_backend("agg")
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    monkeypatch.setattr(shell.display_formatter, "active_types", ["text/plain"])
    monkeypatch.setattr(shell.display_formatter.mimebundle_formatter, "enabled", False)
    yield SimpleNamespace(run=run, cells=cells, by_hand=lambda code: exec(code, shell.user_ns))
    InteractiveShell.clear_instance()
