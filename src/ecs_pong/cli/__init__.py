"""The command line. Each command imports what it needs, so only those that draw load Arcade."""

import sys
from collections.abc import Sequence
from importlib import import_module

from ecs_pong.cli import interrupts
from ecs_pong.cli.parser import parse
from ecs_pong.cli.terminal import CommandError, complain, drop_unwritable_output
from ecs_pong.modes import ModeError
from ecs_pong.modes.user_code.plugins import blaming_user_code, load_plugin
from ecs_pong.sim.match import SeatError
from ecs_pong.view.platform.display import DisplayError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """0 is fine, 1 a failed check or a missing display, and 2 bad usage or a bad file."""
    options = parse(arguments)
    module, function = options.run.split(":")
    try:
        with interrupts.handled(), blaming_user_code():
            for plugin in options.plugin:
                load_plugin(plugin)
            command = getattr(import_module(f"ecs_pong.cli.commands.{module}"), function)
            status: int | None = command(options)
        sys.stdout.flush()
    except (ModeError, SeatError, CommandError) as error:
        complain(str(error))
        return 2
    except DisplayError as error:
        complain(str(error))
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # As with `| head`.
        return 0
    finally:
        drop_unwritable_output()
    return status or 0
