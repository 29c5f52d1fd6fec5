"""The user's own model writes a problem file, and this room checks it."""

from stress.ask.conversation import Model, to_send_back
from stress.ask.reply import MAX_REPLY_BYTES, SAVED_SUFFIX, Checks, file_text, saved_for
from stress.ask.request import Task, load_task, request

__all__ = [
    "MAX_REPLY_BYTES",
    "SAVED_SUFFIX",
    "Checks",
    "Model",
    "Task",
    "file_text",
    "load_task",
    "request",
    "saved_for",
    "to_send_back",
]
