"""The commands that move a mode from one machine to another."""

from argparse import Namespace

from ecs_pong.cli.matches import chosen_mode
from ecs_pong.cli.saving import checked
from ecs_pong.cli.terminal import CommandError, say, writing
from ecs_pong.modes.problems import PROGRAM
from ecs_pong.store.output import Output
from ecs_pong.store.packs import install as installing
from ecs_pong.store.packs.archive import PackError, is_own_pack
from ecs_pong.store.packs.pack import packed


def pack(options: Namespace) -> None:
    output = checked(Output(options.out, is_own_pack, options.force))
    mode = chosen_mode(options)
    try:
        with writing(output.path):
            output.write(packed(mode))
    except PackError as error:
        raise CommandError(f"cannot pack {options.mode}: {error}") from None
    say(f"Wrote {output.path}. Whoever gets it can drop it on the game's window, or `install` it.")
    if plugins := mode.document.get("plugins") or options.plugin:
        names = plugins if isinstance(plugins, str) else ", ".join(map(str, plugins))
        say(f"A pack brings no code, so they will need the plug-in as well: {names}")


def install(options: Namespace) -> None:
    try:
        installed = installing.install(options.file, options.force)
    except PackError as error:
        is_there = isinstance(error, installing.AlreadyInstalledError)
        advice = "; add --force to replace it" if is_there else ""
        raise CommandError(f"cannot install {options.file}: {error}{advice}") from None
    say(f'{installed.report}\nPlay it:\n  {PROGRAM} --mode "{installed.name}"')
