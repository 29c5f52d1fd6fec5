"""The room that a text takes in a picture. Sizes are pixels, at full size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from stress.explain.text import printable

#: Of the monospaced font in pictures.css, with some to spare.
LETTER_WIDTH, LINE_HEIGHT = 9, 19


@dataclass(frozen=True)
class Box:
    """Points and sizes are complex numbers, with x as the real part."""

    centre: complex
    size: complex

    def overlaps(self, other: "Box") -> bool:
        gap, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag

    def border_towards(self, point: complex) -> complex:
        way = point - self.centre
        return self.centre + way / max(
            abs(2 * way.real / self.size.real), abs(2 * way.imag / self.size.imag)
        )


def text_width(text: str) -> int:
    return LETTER_WIDTH * cell_len(printable(text))


def text_size(text: str) -> complex:
    """With its halo."""
    return complex(text_width(text) + 6, LINE_HEIGHT + 5)


def first_free(spots: Iterable[complex], size: complex, taken: Sequence[Box]) -> Box | None:
    boxes = (Box(spot, size) for spot in spots)
    return next((box for box in boxes if not any(map(box.overlaps, taken))), None)


def bounds(boxes: Sequence[Box], margin: float) -> tuple[complex, complex]:
    """The top left corner and the size of what holds them all."""
    corners = [box.centre + side * box.size / 2 for box in boxes for side in (-1, 1)]
    xs, ys = [at.real for at in corners], [at.imag for at in corners]
    corner = complex(min(xs) - margin, min(ys) - margin)
    return corner, complex(max(xs) + margin, max(ys) + margin) - corner
