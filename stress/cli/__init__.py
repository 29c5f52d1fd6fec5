"""The command line. A command imports the engine only when it runs, so that --help is quick."""

from stress.cli.app import main

__all__ = ["main"]
