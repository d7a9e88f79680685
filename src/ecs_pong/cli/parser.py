"""The commands and their options."""

import re
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from ecs_pong.ecs.names import no_such, suggestion
from ecs_pong.sim import units

_MOST_PIXELS = 8192


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if unknown := re.search(r"invalid choice: '(.*)' \(choose from (.*)\)", message):
            known = re.findall(r"\w+", unknown[2])
            message = no_such("command", unknown[1], known)
        self.exit(2, f"{self.prog}: {message} (see --help)\n")

    def options(self) -> list[str]:
        return re.findall(r"--[\w-]+", self.format_usage())


class _Append(Action):
    """One list for each parser, since argparse lets a command's replace that from before it."""

    def __call__(self, parser: ArgumentParser, options: Namespace, value: Any, *_: object) -> None:
        vars(options).setdefault(f"{self.dest} {parser.prog}", []).append(value)


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version  # Slow to import, and only this needs it.

        how = "compiled" if units.__file__.endswith(tuple(EXTENSION_SUFFIXES)) else "pure Python"
        print(f"ecs-pong {version('ecs-pong')} (simulation: {how})")
        parser.exit()


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,30}", text) or not least <= int(text) <= most:
            raise ArgumentTypeError(
                f"expected a whole number from {least:,} to {most:,}, not {text!r}"
            )
        return int(text)

    return read


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX\u00d7]\s*([0-9]{1,5})\s*", text)
    if not found or not all(1 <= int(side) <= _MOST_PIXELS for side in found.groups()):
        raise ArgumentTypeError(
            f"expected a size such as 960x720, up to {_MOST_PIXELS} a side, not {text!r}"
        )
    return int(found[1]), int(found[2])


def _player(text: str) -> tuple[str, str]:
    seat, equals, player = (part.strip() for part in text.partition("="))
    if not (seat and equals and player):
        raise ArgumentTypeError(
            f"expected SEAT=human, SEAT=LEVEL or SEAT=module:function, not {text!r}"
        )
    return seat.lower(), player


def _percent(text: str) -> float:
    if not (found := re.fullmatch(r"([0-9]{1,3}(\.[0-9]+)?) ?%?", text)) or float(found[1]) > 100:
        raise ArgumentTypeError(f"expected a percentage from 0 to 100, not {text!r}")
    return float(found[1])


def _relay(text: str) -> str:
    if text.lower() != "off" and not re.fullmatch(r"https?://\S+", text):
        raise ArgumentTypeError(f"expected off, or a URL that starts with https://, not {text!r}")
    return "off" if text.lower() == "off" else text


class _Argument(NamedTuple):
    name: str
    default: object
    keywords: dict[str, Any]  # For `add_argument`.


def _option(name: str, metavar: str, about: str, default: object = None, **more: Any) -> _Argument:
    return _Argument(name, default, {"metavar": metavar, "help": about, **more})


def _repeated(name: str, metavar: str, about: str, **more: Any) -> _Argument:
    return _option(name, metavar, about, (), action=_Append, **more)


def _flag(name: str, about: str) -> _Argument:
    return _Argument(name, False, {"action": "store_true", "help": about})


def _positional(name: str, metavar: str, **more: Any) -> _Argument:
    return _Argument(name, None, {"metavar": metavar, **more})


_PLUGIN = _repeated("--plugin", "MODULE", "load a plug-in")
_SET = _repeated("--set", "KEY=VALUE", "change a dotted key of the mode")
_FORCE = _flag("--force", "replace a file that the game did not make")
_PLAYING = (
    _repeated("--player", "SEAT=WHO", "human, an AI level, or module:function", type=_player),
    _option("--record", "FILE", "save a recording", type=Path),
    _FORCE,
)
_MATCH = (
    _option("--mode", "NAME|FILE", "the mode to play"),
    _option("--seed", "N", "the same seed gives the same match", type=_whole(-(2**64), 2**64)),
    *_PLAYING,
    _SET,
    _PLUGIN,
)
_DRAWING = (
    _option("--theme", "NAME|FILE", "how it looks and sounds"),
    _option("--size", "WxH", "in pixels", type=_size),
    _flag("--reduced-motion", "no shake and no flashes"),
)
_LINK = (
    _option("--relay", "URL|off", "online: in place of the public relays", type=_relay),
    _option("--lag", "MS", "online: add this to the round trip", 0, type=_whole(0, 5000)),
    _option("--loss", "PERCENT", "online: lose this share of packets", 0, type=_percent),
)
_ONLINE = (
    *_DRAWING,
    *_LINK,
    _flag("--headless", "the computer plays, with no window"),
    _flag("--json", "print the result as JSON"),
)
_GAME = (*_MATCH, *_DRAWING, *_LINK, _flag("--watch", "restart when the mode is saved"))

# Each command, the module of this package that has a function of its name, and what it takes.
# fmt: off
_COMMANDS: dict[str, tuple[str, str, list[_Argument]]] = {
    "modes": ("authoring", "list the shipped modes and your own", [_PLUGIN]),
    "check": ("authoring", "find faults in modes, themes and tours", [
        _SET, _PLUGIN,
        _positional("files", "FILE", nargs="+"),
    ]),
    "show": ("authoring", "print a mode with all that it inherits", [
        _SET, _PLUGIN,
        _positional("mode", "MODE"),
    ]),
    "new": ("authoring", "write a starter mode file", [
        _PLUGIN,
        _positional("file", "FILE", type=Path),
        _option("--from", "MODE", "the mode that it extends", dest="mode"),
    ]),
    "schema": ("authoring", "print the JSON Schema of mode files", [_PLUGIN]),
    "pack": ("sharing", "put a mode and all it needs in one file", [
        _PLUGIN, _FORCE,
        _positional("mode", "MODE"),
        _positional("out", "OUT.zip", type=Path),
    ]),
    "install": ("sharing", "add a pack to your own modes", [
        _PLUGIN,
        _positional("file", "FILE.zip", type=Path),
        _flag("--force", "replace your mode of the same name"),
    ]),
    "simulate": ("simulate", "have the computer play, with no window", [
        *_MATCH,
        _option("--matches", "N", "seeds count up from --seed", 1, type=_whole(1, 1_000_000)),
        _option("--ticks", "N", "the most for each match", 36_000, type=_whole(0, 10**9)),
        _option("--jobs", "N", "processes (default: one a core)", type=_whole(1, 1024)),
        _flag("--json", "print each match as JSON"),
        _option("--round-robin", "WHO", nargs="+",
                about="rate these AI levels and bots: each pair plays each seed from both ends"),
    ]),
    "replay": ("recordings", "watch a recording", [
        *_DRAWING, _PLUGIN,
        _positional("file", "FILE", type=Path),
        _flag("--verify", "run it again and compare, with no window"),
    ]),
    "render": ("pictures", "make a PNG or a GIF", [
        *_MATCH, *_DRAWING,
        _positional("out", "OUT.png|OUT.gif", type=Path),
        _option("--replay", "FILE", "a recording, in place of --mode", type=Path),
        _option("--tick", "N", "the tick to show, or a GIF's first", type=_whole(0, 10**7)),
        _option("--seconds", "N", "a GIF's length (default: 10)", 10, type=_whole(1, 120)),
    ]),
    "host": ("online", "start an online match", [
        *_MATCH, *_ONLINE,
        _option("--ticks", "N", "the most for each match", type=_whole(1, 864_000)),
    ]),
    "join": ("online", "join an online match", [
        *_PLAYING, _PLUGIN, *_ONLINE,
        _positional("ticket", "TICKET", nargs="+"),
        _flag("--spectate", "watch, and take no seat"),
    ]),
    "scores": ("scores", "print the high scores", []),
    "bench": ("windows", "time frames in a real window", [
        *_MATCH, *_DRAWING,
        _option("--frames", "N", "how many to time", 600, type=_whole(1, 10**7)),
        _flag("--json", "print JSON"),
    ]),
}
# fmt: on


def _add_arguments(parser: ArgumentParser, arguments: Iterable[_Argument]) -> dict[str, object]:
    """Returns their defaults. In argparse, a command's would replace what was given before it."""
    return {
        parser.add_argument(name, default=SUPPRESS, **keywords).dest: default
        for name, default, keywords in arguments
    }


def parse(arguments: Sequence[str] | None) -> Namespace:
    """`run` is the "module:function" of the command. Every command has the game's options too."""
    root = _Parser(prog="ecs-pong", description="Pong, where every variant is data.")
    defaults: dict[str | None, dict[str, Any]] = {None: _add_arguments(root, _GAME)}
    root.add_argument("--version", action=_Version, nargs=0, help="show the version, and stop")
    root.set_defaults(run="windows:play")
    commands = root.add_subparsers(
        metavar="COMMAND", help="with none, the game opens", dest="command"
    )
    for name, (module, about, own) in _COMMANDS.items():
        parser = commands.add_parser(name, help=about, description=about)
        parser.set_defaults(run=f"{module}:{name}")
        defaults[name] = _add_arguments(parser, own)
    defaults["join"]["ticks"] = None  # It shares its lobby with `host`, which sets the limit.

    options, unknown = root.parse_known_args(arguments)
    if unknown:
        parser = commands.choices.get(options.command, root)
        advice = suggestion(unknown[0].partition("=")[0], parser.options())
        parser.error(f"{unknown[0]!r} is not understood; {advice}")
    found = defaults[None] | defaults[options.command]
    for key, value in vars(options).items():
        name, is_list, _ = key.partition(" ")
        found[name] = [*found[name], *value] if is_list else value
    return Namespace(**found)
