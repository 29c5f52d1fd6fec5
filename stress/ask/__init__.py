"""The user's own model writes a problem file, and this room checks it."""

from stress.ask.request import Task, load_task, request

__all__ = ["Task", "load_task", "request"]
