"""The commands and their options."""

import re
import sys
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, NoReturn

from ecs_pong.sim import units
from ecs_pong.sim.names import suggestion

_MOST_PIXELS = 8192
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("mode", "seed", "record", "theme", "size", "relay", "ticks"), None),
    **dict.fromkeys(("lag", "loss"), 0),
    **dict.fromkeys(("player", "set", "plugin"), ()),
    **dict.fromkeys(("reduced_motion", "force"), False),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if unknown := re.search(r"invalid choice: '(.*)' \(choose from (.*)\)", message):
            known = re.findall(r"\w+", unknown[2])
            message = f"there is no command {unknown[1]!r}; {suggestion(unknown[1], known)}"
        self.exit(2, f"{self.prog}: {message} (see --help)\n")

    def options(self) -> list[str]:
        return re.findall(r"--[\w-]+", self.format_usage())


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


def _add_plugin(parser: ArgumentParser) -> None:
    parser.add_argument("--plugin", action="append", metavar="MODULE", help="load a plug-in")


def _add_mode_changes(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set", action="append", metavar="KEY=VALUE", help="change a dotted key of the mode"
    )
    _add_plugin(parser)


def _add_playing(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--player",
        type=_player,
        action="append",
        metavar="SEAT=WHO",
        help="human, an AI level, or module:function",
    )
    add("--record", type=Path, metavar="FILE", help="save a recording")
    add("--force", action="store_true", help="replace a file that the game did not make")


def _add_match(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--mode", metavar="NAME|FILE", help="the mode to play")
    add(
        "--seed",
        type=_whole(-(2**64), 2**64),
        metavar="N",
        help="the same seed gives the same match",
    )
    _add_playing(parser)
    _add_mode_changes(parser)


def _add_link(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--relay", type=_relay, metavar="URL|off", help="online: in place of the public relays")
    add("--lag", type=_whole(0, 5000), metavar="MS", help="online: add this to the round trip")
    add("--loss", type=_percent, metavar="PERCENT", help="online: lose this share of packets")


def _add_unattended(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", default=False, help="the computer plays, with no window")
    add("--json", action="store_true", default=False, help="print the result as JSON")


def _add_drawing(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--theme", metavar="NAME|FILE", help="how it looks and sounds")
    add("--size", type=_size, metavar="WxH", help="in pixels")
    add("--reduced-motion", action="store_true", help="no shake and no flashes")


def parse(arguments: Sequence[str] | None) -> Namespace:
    root = _Parser(
        prog="ecs-pong", description="Pong, where every variant is data.", argument_default=SUPPRESS
    )
    _add_match(root)
    _add_drawing(root)
    _add_link(root)
    root.add_argument(
        "--watch", action="store_true", default=False, help="restart when the mode is saved"
    )
    root.add_argument("--version", action=_Version, nargs=0, help="show the version, and stop")
    root.set_defaults(run="windows:play")
    commands = root.add_subparsers(
        metavar="COMMAND", help="with none, the game opens", dest="command"
    )
    parsers: dict[str | None, _Parser] = {None: root}

    def command(name: str, run: str, about: str, *groups: Callable[[ArgumentParser], None]) -> Any:
        parser = commands.add_parser(name, help=about, description=about, argument_default=SUPPRESS)
        parser.set_defaults(run=run)
        for group in groups:
            group(parser)
        parsers[name] = parser
        return parser.add_argument

    command("modes", "authoring:modes", "list the shipped modes and your own", _add_plugin)
    add = command(
        "check", "authoring:check", "find faults in modes, themes and tours", _add_mode_changes
    )
    add("files", nargs="+", metavar="FILE")
    add = command(
        "show", "authoring:show", "print a mode with all that it inherits", _add_mode_changes
    )
    add("mode", metavar="MODE")
    add = command("new", "authoring:new", "write a starter mode file", _add_plugin)
    add("file", type=Path, metavar="FILE")
    add("--from", dest="mode", metavar="MODE", help="the mode that it extends")
    command("schema", "authoring:schema", "print the JSON Schema of mode files", _add_plugin)

    add = command("pack", "sharing:pack", "put a mode and all it needs in one file", _add_plugin)
    add("mode", metavar="MODE")
    add("out", type=Path, metavar="OUT.zip")
    add("--force", action="store_true", help="replace a file that the game did not make")
    add = command("install", "sharing:install", "add a pack to your own modes", _add_plugin)
    add("file", type=Path, metavar="FILE.zip")
    add("--force", action="store_true", help="replace your mode of the same name")

    add = command(
        "simulate", "simulate:simulate", "have the computer play, with no window", _add_match
    )
    add(
        "--matches",
        type=_whole(1, 1_000_000),
        default=1,
        metavar="N",
        help="seeds count up from --seed",
    )
    add(
        "--ticks",
        type=_whole(0, 10**9),
        default=36_000,
        metavar="N",
        help="the most for each match",
    )
    add(
        "--jobs",
        type=_whole(1, 1024),
        default=None,
        metavar="N",
        help="processes (default: one a core)",
    )
    add("--json", action="store_true", default=False, help="print each match as JSON")
    add(
        "--round-robin",
        nargs="+",
        default=None,
        metavar="WHO",
        help="rate these AI levels and bots: each pair plays each seed from both ends",
    )

    add = command("replay", "recordings:replay", "watch a recording", _add_drawing, _add_plugin)
    add("file", type=Path, metavar="FILE")
    add(
        "--verify",
        action="store_true",
        default=False,
        help="run it again and compare, with no window",
    )

    add = command("render", "pictures:render", "make a PNG or a GIF", _add_match, _add_drawing)
    add("out", type=Path, metavar="OUT.png|OUT.gif")
    add("--replay", type=Path, default=None, metavar="FILE", help="a recording, in place of --mode")
    add(
        "--tick",
        type=_whole(0, 10**7),
        default=None,
        metavar="N",
        help="the tick to show, or a GIF's first",
    )
    add(
        "--seconds",
        type=_whole(1, 120),
        default=10,
        metavar="N",
        help="a GIF's length (default: 10)",
    )

    online = _add_drawing, _add_link, _add_unattended
    add = command("host", "online:host", "start an online match", _add_match, *online)
    add("--ticks", type=_whole(1, 864_000), metavar="N", help="the most for each match")
    add = command("join", "online:join", "join an online match", _add_playing, _add_plugin, *online)
    add("ticket", nargs="+", metavar="TICKET")
    add("--spectate", action="store_true", default=False, help="watch, and take no seat")

    command("scores", "scores:scores", "print the high scores")

    add = command(
        "bench", "windows:bench", "time frames in a real window", _add_match, _add_drawing
    )
    add("--frames", type=_whole(1, 10**7), default=600, metavar="N", help="how many to time")
    add("--json", action="store_true", default=False, help="print JSON")

    options, unknown = root.parse_known_args(sys.argv[1:] if arguments is None else arguments)
    if unknown:
        parser = parsers[getattr(options, "command", None)]
        advice = suggestion(unknown[0].partition("=")[0], parser.options())
        parser.error(f"{unknown[0]!r} is not understood; {advice}")
    return Namespace(**_DEFAULTS | vars(options))
