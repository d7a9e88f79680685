"""The simulation may use only arithmetic that gives the same bits on every machine."""

import ast
from pathlib import Path

import pytest

SIMULATION = Path(__file__).parents[2] / "src" / "ecs_pong" / "sim"
EXACT = {"sqrt", "floor", "inf", "copysign"}
MODULES = {"math", "cmath", "statistics", "operator", "builtins"}
ALLOWED = {"math": EXACT, "operator": {"attrgetter", "itemgetter", "index"}}


def is_inexact(node):
    if isinstance(node, ast.Import):  # Its uses could be spelled in too many ways to check.
        return any(each.name in MODULES for each in node.names)
    if isinstance(node, ast.ImportFrom) and node.module in MODULES:
        return not {each.name for each in node.names} <= ALLOWED.get(node.module, set())
    if isinstance(node, ast.Name):  # Python 3.12 changed how `sum` rounds; abs(complex) is hypot.
        return node.id in ("pow", "sum", "complex")
    return isinstance(node, ast.Pow) or isinstance(getattr(node, "value", 0), complex)


def offences(source):
    return [ast.unparse(node) or "**" for node in ast.walk(ast.parse(source)) if is_inexact(node)]


def test_the_simulation_uses_no_arithmetic_that_varies_by_platform():
    files = sorted([*SIMULATION.rglob("*.py"), *SIMULATION.with_name("ecs").rglob("*.py")])
    assert len(files) > 20
    assert [(file, each) for file in files for each in offences(file.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "import math\nmath.sin(1)",
        "import math as m",
        "from math import sqrt, hypot",
        "from math import *",
        "from operator import pow as power",
        "pow(2, 0.5)",
        "x ** 0.5",
        "x **= 2",
        "sum(speeds)",
        "map(sum, rows)",
        "abs(x + 1j)",
    ],
)
def test_the_check_knows_each_way_to_write_it(source):
    assert offences(source)
