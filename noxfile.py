"""`nox -s tests`, and the project's other chores. `nox -l` lists them."""

import shutil

import nox

PROJECT = nox.project.load_toml("pyproject.toml")

nox.options.sessions = ["tests", "lint"]
nox.options.reuse_venv = "yes"


def install(session, group):
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, group))
    # An installed game has its bytecode compiled, so timings should be of that too.
    session.run("python", "-m", "compileall", "-q", "src")


def install_compiled(session, group):
    """As a player gets it. pip builds a folder afresh each time, so an edit is never missed."""
    shutil.rmtree("build", ignore_errors=True)  # setuptools would pack a deleted module from it.
    session.install(".", *nox.project.dependency_groups(PROJECT, group))


@nox.session
def tests(session):
    """Run the tests, real windows included."""
    install(session, "test")
    session.run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", *session.posargs)


@nox.session
def lint(session):
    """Check style, types and the direction of imports."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session(python=["3.11", "3.12", "3.13", "3.14"])
def wheel(session):
    """Run the simulation's tests on the compiled wheel, and play it from another folder."""
    install_compiled(session, "test")
    tests = ["tests/test_installed.py", "tests/sim/test_plugins.py", "tests/sim/test_surface.py"]
    if session.python == "3.11":  # On the others, the same digests show that it plays the same.
        tests = ["tests/test_installed.py", "tests/sim", "tests/modes", "tests/rl"]
        tests += ["tests/net/test_rollback.py"]
    tests += "tests/store/test_recordings.py", "tests/app/test_debugger.py"
    tests += ["tests/test_docs.py::test_generated_pages_are_up_to_date"]
    session.run("pytest", "-q", "-n", "auto", "--maxprocesses", "4", "-m", "not soak", *tests)


@nox.session
def bundle(session):
    """Make the download for this system in dist/, then unpack it elsewhere and play it."""
    install_compiled(session, "bundle")
    session.run("python", "-m", "tools.bundle")
    session.run("pytest", "-q", "-rP", "-m", "bundle", "tests/test_bundle.py", *session.posargs)


@nox.session
def windows(session):
    """Run the tests, a real window at two scalings, and the download, as Windows under Wine."""
    install(session, "test")
    session.run("python", "-m", "tools.windows", *session.posargs)


@nox.session
def bench(session):
    """Time the game beside its peers. Name some parts after `--` to run only those."""
    install_compiled(session, "bench")
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def soak(session):
    """Twenty million ticks, ten minutes of random input, kills, bad links and damaged files."""
    install_compiled(session, "test")
    sharing = "-n", "auto", "--dist", "worksteal"  # Nothing waits behind the longest test.
    session.run("pytest", "-m", "soak", *sharing, "-rP", "--durations=20", *session.posargs)


@nox.session
def mutate(session):
    """Break the physics, scoring, difficulty and rollback bit by bit, and see the tests notice."""
    install(session, "test")
    session.run("python", "-m", "tools.mutate", *session.posargs)


@nox.session
def generate(session):
    """Remake the art, the sounds, the pinned digests, the reference and the docs' pictures."""
    install(session, "test")
    for tool in ("make_assets", "pin_digests", "make_reference", "make_pictures"):
        session.run("python", "-m", f"tools.{tool}")
    session.run("python", "-m", "tools.make_lesson_pictures")
