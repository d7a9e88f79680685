"""Works out every form that each thing can take by `becomes`, and judges it in each."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs_pong.ecs.declare import key_of
from ecs_pong.modes.checks.combinations import keyed_parts, lacking_parts, shape_faults
from ecs_pong.modes.problems import Fault, Key
from ecs_pong.sim.components import Ball, Becomes, Collider, PaddleControl, Position, Tags
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.rules.forms import replacements

_MOST_FORMS = 200  # Of one thing. Each power-up that stacks with the others doubles them.


class Change(NamedTuple):
    """The rule at `key` can turn a thing into this form."""

    key: Key
    rule: Becomes
    after: Blueprint


class Forms:
    def __init__(self, mode: Mode, used: dict[str, set[str]]) -> None:
        """`used` has each prefab that is made or turned into, and what it is given when made."""
        self._mode = mode
        things = {("entities", name): mode.entities[name] for name in mode.document["entities"]}
        things |= {("prefabs", name): mode.prefabs[name] for name in used}
        self.things = things
        """Each entity, and each prefab that is in use, by its key."""
        rules = [row for key, parts in things.items() for row in keyed_parts(key, parts)]
        self._keys = {id(rule): key for key, rule in rules if isinstance(rule, Becomes)}
        self._outward = {  # The rules that change other things. Entities may share one.
            id(rule): rule for _, rule in rules if isinstance(rule, Becomes) and not _is_own(rule)
        }
        self.changes: dict[str, list[Change]] = {}
        """By the name of each thing."""
        self._kinds: dict[str, set[type]] = {}
        for (section, name), parts in things.items():
            if section == "entities":
                self._explore(name, parts)
            elif used[name]:
                self._explore(name, parts | {Position: Position(0.0, 0.0)})

    def kinds_of(self, name: str) -> set[type]:
        """Every component that anything has at a time when it answers to this name."""
        return self._kinds.get(name, set())

    def faults(self) -> Iterator[Fault]:
        for name, changes in self.changes.items():
            for key, _, after in changes:
                for fault in shape_faults((), after, set(map(key_of, after))):
                    cure = ", or ball = false in the prefab" * (Ball in after)
                    message = f"{name!r} cannot become this: {fault.message}{cure}"
                    yield Fault((*key, "prefab"), message)

    def warnings(self) -> Iterator[Fault]:
        """A prefab's component that needs another, which nothing that becomes it ever has."""
        for name in sorted({it.rule.prefab for each in self.changes.values() for it in each}):
            prefab, keys = self._mode.prefabs[name], set(map(key_of, self.kinds_of(name)))
            for fault in lacking_parts(("prefabs", name), prefab, set(map(key_of, prefab)), keys):
                yield Fault(fault.key, f"{fault.message}, and nothing that becomes this has one")

    def _explore(self, name: str, first: Blueprint) -> None:
        forms, seen, changes = [first], {_signature(first)}, self.changes.setdefault(name, [])
        for form in forms:
            names = {name, *(form[Tags].names if Tags in form else ())}
            for each in names:
                self._kinds.setdefault(each, set()).update(form)
            for rule in self._rules_reaching(form, names):
                changed = form | replacements(self._mode, rule.prefab, form)
                after = {kind: part for kind, part in changed.items() if part is not None}
                changes.append(Change(self._keys[id(rule)], rule, after))
                self._kinds.setdefault(rule.prefab, set()).update(after)
                if _signature(after) not in seen and len(forms) < _MOST_FORMS:
                    seen.add(_signature(after))
                    forms.append(after)

    def _rules_reaching(self, form: Blueprint, names: set[str]) -> Iterator[Becomes]:
        own = form[Becomes].all() if Becomes in form else ()
        yield from filter(_is_own, own)
        for rule in self._outward.values():
            if rule.entity:
                is_reached = not names.isdisjoint(rule.entity)
            elif rule.who == "ball":
                is_named = not {*names, *self._mode.sides}.isdisjoint(rule.by)
                is_any = not rule.by or rule.on == "goal" or rule in own
                is_reached = Ball in form and (is_named or is_any)
            else:
                is_reached = PaddleControl in form
            if is_reached:
                yield rule


def _is_own(rule: Becomes) -> bool:
    return rule.who == "self" and not rule.entity


def _signature(form: Blueprint) -> object:
    """Forms differ only in their kinds of component, and in the parts that these checks read."""
    return frozenset(form), *(id(form.get(kind)) for kind in (Collider, Becomes, Tags))
