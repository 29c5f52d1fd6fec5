"""How the engine tells a front end what it is doing, without printing."""


class Progress:
    """Says nothing. The terminal overrides it."""

    def status(self, text: str) -> None:
        """Replace the one-line account of the work in hand."""

    def advance(self, task: str, done: int, total: int) -> None:
        """Move a progress bar."""

    def notice(self, text: str) -> None:
        """Say something that should stay on the screen."""
