"""The commands about this machine: doctor and listen."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from stress.api.options import Flag, Json


def doctor(
    *,
    set: Annotated[list[str] | None, Flag("A language setting to try.", "KEY=VALUE")] = None,
    json: Json = False,
) -> None:
    """Try each language, and show the sandbox, the settings and how to install what is missing.

    Example: stress doctor
    """
    from stress.cli.presenting import print_json
    from stress.explain.terminal import catalogue
    from stress.run import load_toolchain, sandbox, settings_files, survey

    toolchain = load_toolchain(Path.cwd(), set or (), None)
    facts = settings_files(Path()), sandbox.mechanism(), sandbox.shortcoming()
    listing = catalogue.machine(survey(toolchain), *facts)
    if json:
        print_json(listing.facts)
    else:
        listing.show()


def listen(
    *,
    port: Annotated[
        int | None, Flag("By default, a free port that the extension sends to.", "N", (0, 65535))
    ] = None,
    out: Annotated[Path, Flag("Where the folders go: here by default.", "DIR")] = Path(),
) -> None:
    """Receive problems from the browser extension Competitive Companion, a folder for each.

    Example: stress listen --out contest
    """
    from stress.cli.listening import PORTS, open_server
    from stress.outputs import check_folder

    def say(text: str) -> None:
        print(text, flush=True)

    check_folder("--out", out)
    with (
        open_server(PORTS if port is None else [port], out, say) as server,
        suppress(KeyboardInterrupt),
    ):
        say(f"Listening on 127.0.0.1:{server.server_address[1]}. Ctrl-C ends it.")
        say("Press the extension's button on a problem, and then: stress replay FOLDER sol.cpp")
        server.serve_forever()
