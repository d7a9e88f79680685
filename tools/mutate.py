"""Breaks the rules one small change at a time, in a copy, and lists what the tests let through.

Only the tests of single rules are run. A pinned digest would notice any change at all, and so
would prove nothing about them.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PACKAGE = Path("src/ecs_pong")
PHYSICS = ["test_collision.py", "test_things_that_come_and_go.py", "test_collision_properties.py"]
PHYSICS += ["test_shape_properties.py", "test_resting.py"]
TESTS_FOR = {
    "systems/scoring.py": ["test_scoring.py"],
    "systems/difficulty.py": ["test_difficulty.py"],
    "systems/collision.py": PHYSICS,
    "collision/balls.py": PHYSICS,
    "collision/contacts.py": PHYSICS,
    "collision/rebound.py": PHYSICS,
    "physics/hollow.py": PHYSICS,
    "physics/geometry.py": PHYSICS,
}
SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.And: ast.Or,
    ast.Or: ast.And, ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}  # fmt: skip


def mutants(source):
    """Each as its line, what changed, and the whole new source."""
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare):
            field, new = "ops", [SWAPS[type(node.ops[0])](), *node.ops[1:]]
        elif type(getattr(node, "op", None)) in SWAPS:
            field, new = "op", SWAPS[type(node.op)]()
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            field, new = "value", ast.Constant(None)
        else:
            continue
        before, old = ast.unparse(node), getattr(node, field)
        setattr(node, field, new)
        yield node.lineno, f"{before}  ->  {ast.unparse(node)}", ast.unparse(tree)
        setattr(node, field, old)


def survives(file, source):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(PACKAGE, Path(folder, PACKAGE.name))
        Path(folder, PACKAGE.name, "sim", file).write_text(source, encoding="utf-8")
        tests = [f"tests/sim/{name}" for name in TESTS_FOR[file]]
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-xq",
            "--hypothesis-profile=no-shrinking",
            *tests,
        ]
        try:
            environment = os.environ | {"PYTHONPATH": folder}
            result = subprocess.run(command, env=environment, capture_output=True, timeout=60)
        except subprocess.TimeoutExpired:
            return False
    return result.returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for file in sys.argv[1:] or TESTS_FOR:
            original = (PACKAGE / "sim" / file).read_text(encoding="utf-8")
            if not survives(file, original):
                sys.exit("the tests fail with no mutation at all")
            tried = list(mutants(original))
            lived = list(pool.map(survives, [file] * len(tried), [each[2] for each in tried]))
            print(f"{file}: the tests caught {lived.count(False)} of {len(tried)}")
            for (line, change, _), alive in zip(tried, lived, strict=True):
                if alive:
                    print(f"    line {line}: {change}")
