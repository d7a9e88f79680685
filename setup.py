"""Compiles the simulation with mypyc, where there is a C compiler. pyproject.toml has the rest.

The source is the same either way. An editable install is never compiled, so an edit always
counts, and ECS_PONG_COMPILE=0 asks for the same of a wheel. With ECS_PONG_COMPILE=1, the lack of a
compiler is an error. A compiler that works, but fails on the simulation, always is.
"""

import os
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import BaseError, CCompilerError

# What runs in every tick. A declared component or an event would lose its docs if compiled.
HOT = [
    *("physics/*", "collision/*", "systems/*", "ai/*"),
    *("components/body", "components/paddle", "components/state", "components/track"),
    *("changes", "course", "edits", "forecast", "forms", "game", "launch", "obstacles"),
    *("reach", "rng", "scheduler", "snapshot", "steering", "system", "triggers", "units"),
    *("values", "world"),
    *("../rl/episode", "../rl/state"),
]
# What runs for each ball of a crowd in every frame.
HOT_IN_THE_WINDOW = ["store/recording/changes", "view/places"]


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


def extensions() -> list[Extension]:
    from mypyc.build import mypycify

    files = [path for each in HOT for path in sorted(Path("src/ecs_pong/sim").glob(f"{each}.py"))]
    files += [Path(f"src/ecs_pong/{each}.py") for each in HOT_IN_THE_WINDOW]
    # Only these files are checked here, since the other libraries are not installed yet.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify(
        [*options, *(path.as_posix() for path in files if path.stem != "__init__")],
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
setup(ext_modules=extensions() if is_wanted and can_compile(choice == "1") else [])
