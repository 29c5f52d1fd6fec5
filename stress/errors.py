"""Errors that mean nothing could be judged. The command line shows them and exits with 2."""

from __future__ import annotations

from pathlib import Path


class StressError(Exception):
    """Its message is complete, and written for the user."""

    def __init__(self, *arguments: object, report: object = None) -> None:
        super().__init__(*arguments)
        #: From the API, where one solution could not be run but the others were judged.
        self.report = report

    @staticmethod
    def of(error: OSError) -> StressError:
        return StressError(f"{error.filename or 'the system'}: {error.strerror or error}")


class FoundCode(StressError):
    """A problem file must be loaded that may not be the user's own, so the command is confined."""

    def __init__(self, file: Path, found: object = None) -> None:
        super().__init__(f"{file} is loaded only in the sandbox, or with --no-sandbox")
        #: `found` completes the command, and the confined one is told it.
        self.file, self.found = file, found


class DescriptionError(StressError):
    """A description, or a size or family asked of it, contradicts itself."""


class InvalidInput(StressError):
    """A text breaks its description."""

    def __init__(self, line: int, field: str, rule: str) -> None:
        super().__init__(line, field, rule)
        self.line, self.field, self.rule = line, field, rule

    def __str__(self) -> str:
        return f"line {self.line}, {self.field}: {self.rule}"


class BrokenProgram(StressError):
    """A generator, reference, validator or checker failed. Never the solution's fault."""

    def __init__(self, message: str, input: bytes | None = None) -> None:
        super().__init__(message, input)
        self.message, self.input = message, input

    def __str__(self) -> str:
        return self.message

    def __reduce__(self) -> tuple[type, tuple[str, bytes | None]]:
        """A message that was added to must cross from a worker whole."""
        return type(self), (self.message, self.input)
