"""What PyInstaller puts in the download. `python -m tools.bundle` runs this."""

import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.metadata import distribution, version
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils import hooks

from ecs_pong.net.options import SERVICE
from tools.bundle import licences

LEFT_OUT = [
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses"),
    *("_curses_panel", "readline", "pydoc", "pydoc_data", "doctest", "pdb", "unittest", "test"),
    *("ensurepip", "venv", "distutils", "lib2to3", "msilib", "_msi", "antigravity", "this"),
    # Each of these needs a library that one Linux has and another lacks.
    *("ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_uuid"),
    *("dbm", "_dbm", "_gdbm", "shelve", "crypt", "_crypt", "nis"),
    # What the game's libraries would use if it were there.
    *("setuptools", "pkg_resources", "mypy", "pytest", "hypothesis", "pygments", "rich"),
    *("ecs_pong.rl", "gymnasium", "numpy.f2py", "numpy.testing"),
]


def is_wanted(module):
    return module not in LEFT_OUT and not module.endswith((".test", ".__main__"))


# Commands are imported by name, and compiled modules hide their imports. A bot or a plug-in may
# import more of Python's library than the game does.
standard = [name for name in sorted(sys.stdlib_module_names) if name[0] != "_" and find_spec(name)]
whole = filter(is_wanted, ["ecs_pong", "esper", "mypy_extensions", *standard])
hidden = [each for name in whole for each in hooks.collect_submodules(name, is_wanted)]
# tomli's compiled code is in a module beside its package, with a new name in each release.
hidden += [it.name.split(".")[0] for it in distribution("tomli").files if "__mypyc." in it.name]

found = Analysis(
    ["launch.py"],
    hiddenimports=hidden,
    excludes=LEFT_OUT,
    hookspath=[str(Path(SPECPATH, "hooks"))],
    datas=hooks.collect_data_files("ecs_pong.assets") + hooks.copy_metadata("ecs-pong"),
    binaries=hooks.collect_dynamic_libs("iroh"),
    module_collection_mode={"zeroconf": "py", "bidi": "py"},  # Their licence asks for that.
)
# The graphics driver is loaded into this process, and needs the system's own libstdc++, libz and
# X11. Copies from an older system would be found first, and it would fail to load.
found.exclude_system_libraries(["libsqlite3*"])
WINDOWS_HAS = "ucrtbase.dll", "api-ms-win-*.dll", "bcryptprimitives.dll"
found.binaries = [
    each for each in found.binaries if not any(fnmatch(each[0], name) for name in WINDOWS_HAS)
]
found.datas = [each for each in found.datas if "direct_url" not in each[0]]  # The builder's folder.

icon = None if sys.platform == "linux" else str(files("ecs_pong.assets") / "sprites" / "icon.png")
modules = PYZ(found.pure)


def program(name, console):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("ecs-pong", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("console", console=True))
folder = COLLECT(*programs, found.binaries, found.datas, name="ecs-pong")

download = Path(DISTPATH, "ecs-pong")
if sys.platform == "linux":  # Only Python's own files: stripping breaks some of numpy's.
    pythons = *download.glob("*/libpython*"), *download.glob("**/lib-dynload/*.so")
    subprocess.run(["strip", *pythons], check=True)
elif sys.platform == "win32":  # A terminal prefers .com to .exe, so one name serves for both.
    (download / "console.exe").rename(download / "ecs-pong.com")
elif sys.platform == "darwin":
    about = {  # Without the first two, macOS denies the local network and never asks.
        "NSLocalNetworkUsageDescription": "To find games on your network, and to play in them.",
        "NSBonjourServices": [SERVICE.removesuffix(".local.")],
        "CFBundleVersion": version("ecs-pong"),
    }
    details = {"bundle_identifier": "ecs-pong", "version": version("ecs-pong"), "info_plist": about}
    BUNDLE(folder, name="ecs-pong.app", icon=icon, **details)
    shutil.rmtree(download)
    download.mkdir()
    Path(DISTPATH, "ecs-pong.app").rename(download / "ecs-pong.app")
licences.write([name for name, *_ in found.pure + found.binaries + found.datas], download)
