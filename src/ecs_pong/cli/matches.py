"""From options to a mode and its players."""

from argparse import Namespace

from ecs_pong.cli.terminal import CommandError
from ecs_pong.modes import folders, load_mode
from ecs_pong.modes.user_code.plugins import load_bot
from ecs_pong.net.options import Options
from ecs_pong.sim.match import Bot, computers, seated
from ecs_pong.sim.mode import Mode


def chosen_mode(options: Namespace) -> Mode:
    return load_mode(folders.defaults().mode if options.mode is None else options.mode, options.set)


def chosen_link(options: Namespace) -> Options:
    return Options(options.relay, options.lag, options.loss)


def chosen_player(who: str) -> str | Bot:
    if who.endswith(".py"):
        raise CommandError(f"expected the bot's function too, as in {who}:play")
    return load_bot(who) if ":" in who else who.lower()


def named_players(options: Namespace) -> dict[str, str | Bot]:
    return {seat: chosen_player(who) for seat, who in options.player}


def chosen_players(
    options: Namespace, mode: Mode, unattended: bool = False
) -> dict[str, str | Bot]:
    """If nobody is there to play, the computer takes every seat that is not given."""
    players: dict[str, str | Bot] = {**computers(mode)} if unattended else {}
    players |= named_players(options)
    seated(mode, players)  # Fail now, before a window opens.
    return players
