"""Compiles the simulation with mypyc, where there is a C compiler. pyproject.toml has the rest.

The source is the same either way. An editable install is never compiled, so an edit always
counts, and ECS_PONG_COMPILE=0 asks for the same of a wheel. With ECS_PONG_COMPILE=1, the lack of a
compiler is an error. A compiler that works, but fails on the simulation, always is.
"""

import ast
import os
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src/ecs_pong")
# What runs in every tick, or for each ball of a crowd in every frame.
HOT = [
    *("ecs/changes", "ecs/scheduler", "ecs/snapshot", "ecs/system", "ecs/values", "ecs/world"),
    *("sim/ai/*", "sim/collision/*", "sim/paddles/*", "sim/physics/*", "sim/rules/*"),
    *("sim/components/*", "sim/systems/*", "sim/game", "sim/obstacles", "sim/rng", "sim/units"),
    *("rl/episode", "rl/state", "store/recording/changes", "view/gl/places"),
]
# The components in these have base classes, which must be plain Python.
PLAIN = ["sim/components/looks.py", "sim/components/rules.py", "sim/components/serve.py"]
DECLARATIONS = {"component": "", "runtime_component": "", "table": "frozen=True, "}


def can_compile(is_required: bool) -> bool:
    """Whether a trivial extension builds, which takes a C compiler and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "trial.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }")
        trial = Distribution({"ext_modules": [Extension("trial", [str(source)])]})
        build = trial.get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            trial.run_command("build_ext")
        except (BaseError, CCompilerError, OSError):
            if is_required:
                raise
            return False
    return True


def with_native_components(text: str) -> str:
    """mypyc makes a class fast only under a plain `@dataclass`, and drops its docs and bounds.

    So each declaration becomes that, and is completed on the blank line that follows its class.
    """
    lines, module = [*text.split("\n"), ""], ast.parse(text)
    for node in module.body:
        written = ast.unparse(node.decorator_list[0]) if getattr(node, "decorator_list", 0) else ""
        if (name := written.partition("(")[0]) in DECLARATIONS:
            fields = (each for each in node.body if isinstance(each, ast.AnnAssign))
            hints = {each.target.id: ast.unparse(each.annotation) for each in fields}
            lines[node.lineno - 2] = f"@dataclass({DECLARATIONS[name]}slots=True)"
            lines[node.end_lineno] = (
                f"setattr({node.name}, '__doc__', {ast.get_docstring(node, clean=False)!r}); "
                f"setattr({node.name}, '__annotations__', {hints!r}); "
            ) + ("" if name == "table" else f"{written}({node.name})")
    lines[module.body[0].end_lineno - 1] += "; from dataclasses import dataclass"
    return "\n".join(lines)


def extensions(scratch: Path) -> list[Extension]:
    from mypyc.build import mypycify

    files = [path for each in HOT for path in sorted(SOURCE.glob(f"{each}.py"))]
    files = [it for it in files if it.stem != "__init__" and not any(map(it.match, PLAIN))]
    # Only these files are checked here, since the other libraries are not installed yet.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    for path in files:
        if path.parent.name == "components":
            (scratch / path.name).write_text(with_native_components(path.read_text("utf-8")))
            options += "--shadow-file", path.as_posix(), str(scratch / path.name)
    modules = mypycify(
        [*options, *(path.as_posix() for path in files)],
        opt_level="2",
        debug_level="0",
        group_name="ecs_pong.sim.native",
    )
    if not sysconfig.get_platform().startswith("win"):
        # Fusing a multiply and an add would round differently on Arm. Only a function that is
        # hidden from other libraries can be inlined.
        for module in modules:
            module.extra_compile_args += ["-ffp-contract=off", "-fvisibility=hidden", "-Wno-error"]
    return modules


choice = os.environ.get("ECS_PONG_COMPILE")
is_wanted = "bdist_wheel" in sys.argv and choice != "0"
with tempfile.TemporaryDirectory() as folder:
    is_compiled = is_wanted and can_compile(choice == "1")
    setup(ext_modules=extensions(Path(folder)) if is_compiled else [])
