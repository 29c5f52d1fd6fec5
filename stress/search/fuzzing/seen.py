"""Which inputs have been met, in memory that stays flat however long the search runs."""

import mmap

BITS = 1 << 26


class Seen:
    """A Bloom filter. After a million inputs it mistakes about one new input in a thousand."""

    def __init__(self) -> None:
        # The system gives these pages only when they are first used.
        self._bits = mmap.mmap(-1, BITS // 8, access=mmap.ACCESS_COPY)

    def __contains__(self, fingerprint: int) -> bool:
        low, high = fingerprint % BITS, (fingerprint >> 32) % BITS
        return bool(self._bits[low >> 3] >> (low & 7) & self._bits[high >> 3] >> (high & 7) & 1)

    def add(self, fingerprint: int) -> bool:
        """Return whether it was new."""
        is_new = fingerprint not in self
        for position in (fingerprint % BITS, (fingerprint >> 32) % BITS):
            self._bits[position >> 3] |= 1 << (position & 7)
        return is_new
