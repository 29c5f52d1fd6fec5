"""The garbage collector's setting, for the processes that are our own."""

import gc


def collect_garbage_rarely() -> None:
    """Modules and large inputs are very many objects, which the default would scan often."""
    gc.set_threshold(200_000, 50, 100)
