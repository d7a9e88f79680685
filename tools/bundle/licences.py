"""Gathers the licence of everything in the download. One that cannot be found stops the build."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

HERE = Path(__file__).parent
# An SBOM lists what is linked into a compiled library, each part with its licence.
_LEGAL = re.compile(r"(^|/)(licen[cs]e[^/]*|copying[^/]*|notice[^/]*|sboms/.*)$", re.IGNORECASE)


def write(contents, download):
    """`contents` are the names of the download's modules and files."""
    owners = packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in contents}
    libraries = {name for top in tops for name in owners.get(top, ())} | {"pyinstaller"}
    sources = {name: _of_library(name) for name in libraries - {"arcade", "ecs-pong"}}
    sources["arcade"] = _by_name(HERE.glob("notices/*"))  # Its wheel has none.
    sources["ecs-pong"] = _by_name([HERE.parents[1] / "LICENSE"])
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    sources["python"] = _by_name(path for home in homes for path in Path(home).glob("LICENSE*"))
    for name, files in sources.items():
        if not files:
            sys.exit(f"There is no licence for {name}.")
        for place, source in files.items():
            copy = download / "licences" / name / place
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)


def _of_library(name):
    return {
        re.sub(r".*\.dist-info/(licenses/)?", "", file.as_posix()): file.locate()
        for file in distribution(name).files
        if _LEGAL.search(file.as_posix()) and file.suffix not in (".py", ".pyc")
    }


def _by_name(paths):
    return {path.name: path for path in paths}
