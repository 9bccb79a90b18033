"""No module imports the package's root, sits in a cycle, or uses another's private names."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = "regression_kit"
FOLDER = Path(__file__).parents[1] / ROOT
# The one place for other libraries' private parts.
INTERNALS = f"{ROOT}.explore.jupyter.internals"


def name_of(path):
    parts = path.relative_to(FOLDER.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


MODULES = {name_of(path): ast.parse(path.read_text("utf-8")) for path in FOLDER.rglob("*.py")}


def imports(tree, modules):
    """The package's modules that are imported anywhere, in functions and for types too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name in modules)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "A relative import would not be followed."
            for each in node.names:
                inner = f"{node.module}.{each.name}"
                yield from [name for name in (inner, node.module) if name in modules][:1]


def cycle_in(modules):
    try:
        TopologicalSorter({k: set(imports(v, modules)) for k, v in modules.items()}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def is_private(name):
    """Names such as __init__ and _repr_png_ are protocols, and belong to nobody."""
    return name.startswith("_") and not name.endswith("_")


def foreign_private_names(tree):
    """Those that a module imports, and those that it uses but does not itself define."""
    own, used = set(), set()
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store())
            ):
                own.add(name)
            case ast.Attribute(value=ast.Name(id="self")):
                pass  # What an object inherits is its own.
            case (
                ast.Attribute(attr=name)
                | ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(str(name)), *_])
            ):
                used.add(name)
            case ast.ImportFrom(module=module, names=names):
                yield from filter(is_private, [*module.split("."), *(each.name for each in names)])
    yield from sorted(filter(is_private, used - own))


def test_no_module_imports_the_root():
    assert [name for name, tree in MODULES.items() if ROOT in imports(tree, MODULES)] == []


def test_no_imports_go_round_in_a_circle():
    assert cycle_in(MODULES) == []


def test_no_module_uses_the_private_names_of_another():
    found = {name: list(foreign_private_names(tree)) for name, tree in MODULES.items()}
    assert {name: each for name, each in found.items() if each and name != INTERNALS} == {}


def test_a_cycle_is_found_also_through_a_function_or_a_type():
    sources = {"p.a": "def f():\n from p import b", "p.b": "if TYPE_CHECKING:\n from p.a import f"}
    assert set(cycle_in({k: ast.parse(text) for k, text in sources.items()})) == set(sources)


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("from a import _b", ["_b"]),
        ("fit._b", ["_b"]),
        ("fit._b = 1", ["_b"]),
        ("getattr(fit, '_b', None)", ["_b"]),
        ("class B(A):\n def f(self): return self._b", []),
        ("class A:\n def f(self, other): self._b = other._b", []),
    ],
)
def test_a_private_name_is_found(source, found):
    assert list(foreign_private_names(ast.parse(source))) == found
