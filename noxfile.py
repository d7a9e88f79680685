"""`nox -s tests`, and the project's other chores. `nox -l` lists them."""

import nox

PROJECT = nox.project.load_toml("pyproject.toml")

nox.options.sessions = ["tests", "lint"]
nox.options.reuse_venv = "yes"


def install(session, group):
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, group))
    # An installed game has its bytecode compiled, so timings should be of that too.
    session.run("python", "-m", "compileall", "-q", "src")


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


@nox.session(python=["3.11", "3.12", "3.13"])
def wheel(session):
    """Check that the built wheel plays from another folder, and gives the pinned digests."""
    session.install("--force-reinstall", "--no-deps", ".")
    session.install(".", "pytest", "hypothesis")
    session.run("pytest", "-q", "-m", "installed", "tests/test_installed.py")


@nox.session
def windows(session):
    """Run the tests, and a real window at 100% and 150% scaling, as Windows under Wine."""
    install(session, "test")
    session.run("python", "-m", "tools.windows", *session.posargs)


@nox.session
def bench(session):
    """Time the game beside its peers. Name some parts after `--` to run only those."""
    install(session, "bench")
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session
def soak(session):
    """Twenty million ticks, ten minutes of random input, and long runs of damaged files."""
    install(session, "test")
    session.run("pytest", "-m", "soak", "-n", "auto", "-rP", *session.posargs)


@nox.session
def mutate(session):
    """Break the collision, scoring and difficulty rules one at a time, and see the tests notice."""
    install(session, "test")
    session.run("python", "-m", "tools.mutate", *session.posargs)


@nox.session
def generate(session):
    """Remake the art, the sounds, the pinned digests, the reference and the docs' pictures."""
    install(session, "test")
    for tool in ("make_assets", "pin_digests", "make_reference", "make_pictures"):
        session.run("python", "-m", f"tools.{tool}")
