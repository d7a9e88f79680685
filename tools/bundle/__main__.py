"""Makes the download for this system from the installed game, as one archive in dist/."""

import shutil
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

HERE = Path(__file__).parent


def main():
    name = f"ecs-pong-{version('ecs-pong')}-{sysconfig.get_platform()}"
    kind = "zip" if sys.platform == "win32" else "gztar"  # A zip would lose links and permissions.
    with TemporaryDirectory() as work:
        built = Path(work, "built")
        options = "--log-level=ERROR", f"--workpath={work}", f"--distpath={built}"
        PyInstaller.__main__.run([*options, str(HERE / "ecs-pong.spec")])
        shutil.copy(HERE / "README.txt", built / "ecs-pong")
        files = [each for each in (built / "ecs-pong").rglob("*") if each.is_file()]
        unpacked = sum(each.lstat().st_size for each in files)
        archive = shutil.make_archive(str(HERE.parents[1] / "dist" / name), kind, built, "ecs-pong")
    print(f"{archive}: {Path(archive).stat().st_size / 1e6:.0f} MB, {unpacked / 1e6:.0f} unpacked")


if __name__ == "__main__":
    main()
