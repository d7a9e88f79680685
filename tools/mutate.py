"""Breaks the rules one small change at a time, and lists what the tests let through.

One run of the tests finds which of them reach each operator. Each mutant is then a fork of that
process with the new code swapped in, and stops at its first failure. No file is changed.
"""

import argparse
import ast
import builtins
import gc
import inspect
import multiprocessing
import os
import signal
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from time import process_time

import pytest

PACKAGE = Path("src/ecs_pong")
FILES = ["sim/physics/[a-z]*", "sim/collision/[a-z]*", "sim/systems/collision", "sim/systems/curve"]
FILES += ["sim/systems/scoring", "sim/systems/difficulty", "net/netcode/rollback"]
FILES += ["net/netcode/link", "net/netcode/packets", "net/netcode/event_filter"]
FILES += ["net/netcode/online_match"]
# Only the tests of single rules count. A pinned digest, a digest from another process or the
# result of a whole match would notice any change at all, and so would prove nothing.
LEFT_OUT = "test_match.py or test_ai.py or test_ai_moves.py or test_plugins.py or test_easy_puts"
LEFT_OUT += " or test_real_network.py or everyone_ends_as or a_rollback_on_every_tick"
SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.And: ast.Or,
    ast.Or: ast.And, ast.Lt: ast.GtE, ast.LtE: ast.Gt, ast.Gt: ast.LtE, ast.GtE: ast.Lt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}  # fmt: skip


def change_to(node):
    """The field of a node that its mutant changes, and the new value. None if it has no mutant."""
    if isinstance(node, ast.Compare):
        return "ops", [SWAPS[type(node.ops[0])](), *node.ops[1:]]
    if type(getattr(node, "op", None)) in SWAPS:
        return "op", SWAPS[type(node.op)]()
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return "value", ast.copy_location(ast.Constant(None), node)
    return None


def span(node):
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class Probes(ast.NodeTransformer):
    """Has each node that has a mutant call `_reach` before it runs."""

    def __init__(self, name):
        self.name = name

    def visit(self, node):
        self.generic_visit(node)
        if not change_to(node):
            return node
        probe = ast.Call(ast.Name("_reach", ast.Load()), [ast.Constant(self.key(node))], [])
        if isinstance(node, ast.stmt):
            return [ast.Expr(probe), node]
        return ast.BoolOp(ast.Or(), [probe, node])

    def key(self, node):
        return f"{self.name} {span(node)}"


class Source:
    def __init__(self, name):
        self.name = name
        self.module = import_module("ecs_pong." + name.removesuffix(".py").replace("/", "."))
        self.text, self.path = inspect.getsource(self.module), self.module.__file__
        self.tree = ast.parse(self.text)
        bodies = [it for it in ast.walk(self.tree) if isinstance(it, ast.FunctionDef)]
        nodes = {node for body in bodies for node in ast.walk(body) if change_to(node)}
        self.nodes = sorted(nodes, key=span)
        self._functions = {
            (it.__code__.co_qualname, it.__code__.co_firstlineno): it
            for it in gc.get_objects()
            if type(it) is type(span) and it.__code__.co_filename == self.path
        }

    def install(self, tree):
        """Give the module's functions this tree's code, wherever they have been imported."""
        codes = [compile(tree, self.path, "exec")]
        for code in codes:
            codes += filter(inspect.iscode, code.co_consts)
            if function := self._functions.get((code.co_qualname, code.co_firstlineno)):
                function.__code__ = code

    def clear_caches(self):
        for value in vars(self.module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


class Mutation:
    """A pytest plug-in that takes over the running of the tests."""

    def __init__(self, names, budget):
        self.names, self.budget = names, budget
        self.seconds = {}  # Of CPU, for each test.
        self.tests_reaching = defaultdict(list)
        self.catchers = []  # The latest first, since neighbouring mutants fail the same tests.
        self.is_mutant = False

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and self.is_mutant:
            os._exit(1)
        if call.excinfo:
            pytest.exit(f"{item.nodeid} fails with no mutation at all", 1)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests cannot be collected", 1)
        sources = [Source(name) for name in self.names]
        self.measure(session.items, sources)
        gc.freeze()  # Or a collection in each fork would copy the whole heap.
        for source in sources:
            self.report(source)
        if test := self.first_to_fail(sources[0], self.catchers):
            pytest.exit(f"the counts are too high: {test.nodeid} fails when it is run again", 1)
        return True

    def measure(self, tests, sources):
        reached = set()
        builtins._reach = reached.add
        for source in sources:
            probed = Probes(source.name).visit(ast.parse(source.text))
            source.install(ast.fix_missing_locations(probed))
        for test in tests:
            started = process_time()
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            self.seconds[test] = process_time() - started
            while reached:
                key = reached.pop()
                if key.startswith(test.path.parent.name):
                    self.tests_reaching[key].append(test)
            for source in sources:
                source.clear_caches()
        for source in sources:
            source.install(source.tree)

    def report(self, source):
        survivors = []
        for node in source.nodes:
            field, new = change_to(node)
            before, old = ast.unparse(node), getattr(node, field)
            setattr(node, field, new)
            if verdict := self.survives(source, node):
                survivors.append(f"line {node.lineno}: {before}  ->  {ast.unparse(node)}{verdict}")
            setattr(node, field, old)
        total = len(source.nodes)
        print(f"\n{source.name}: the tests caught {total - len(survivors)} of {total}")
        print("".join(f"    {each}\n" for each in survivors), end="", flush=True)

    def survives(self, source, node):
        """How it survived, if it did."""
        reaching = sorted(self.tests_reaching[Probes(source.name).key(node)], key=self.seconds.get)
        likely = [test for test in self.catchers if test in reaching]
        tests, left = [], self.budget
        for test in dict.fromkeys(likely + reaching):
            if self.seconds[test] <= left:
                tests.append(test)
                left -= self.seconds[test]
        if catcher := self.first_to_fail(source, tests):
            self.catchers = list(dict.fromkeys([catcher, *self.catchers]))
            return None
        return f"  (passed {len(tests)} of the {len(reaching)} tests that reach it)"

    def first_to_fail(self, source, tests):
        running = multiprocessing.RawValue("i")
        if child := os.fork():
            return tests[running.value] if os.waitpid(child, 0)[1] else None
        self.is_mutant = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        source.install(source.tree)
        for running.value, test in enumerate(tests):
            # This ends a mutant that loops. It counts CPU time, so a busy machine catches nothing.
            signal.setitimer(signal.ITIMER_PROF, 0.5 + 4 * self.seconds[test])
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        os._exit(0)


def main():
    found = (sorted(PACKAGE.glob(f"{pattern}.py")) for pattern in FILES)
    names = [path.relative_to(PACKAGE).as_posix() for paths in found for path in paths]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=names, help="such as sim/physics/slide.py")
    parser.add_argument("--seconds", type=float, default=3, help="of tests, at most, for a mutant")
    arguments = parser.parse_args()
    folders = sorted({f"tests/{name.partition('/')[0]}" for name in arguments.files})
    options = ["-qs", "--assert=plain", "--hypothesis-profile=no-shrinking"]
    options += "-k", f"not ({LEFT_OUT})", "-o", "tmp_path_retention_policy=failed"
    return pytest.main([*options, *folders], [Mutation(arguments.files, arguments.seconds)])


if __name__ == "__main__":
    sys.exit(main())
