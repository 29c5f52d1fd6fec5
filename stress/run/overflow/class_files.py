"""Rewrites a JVM class, so that its integer arithmetic goes through hosts/overflow/Overflow.java.

Chapters 4 and 6 of the JVM specification have the format. Code moves, and the stack maps are
dropped, so the result runs only with the JVM's verifier off.
"""

import io
import struct
from collections.abc import Iterator

HELPER = "stresshost/Overflow"
_UTF8, _LONG, _DOUBLE, _CLASS, _METHOD, _NAME_AND_TYPE = 1, 5, 6, 7, 10, 12
#: The size of a constant, by its tag.
_SIZES = (0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2)
_SIPUSH, _IINC, _TABLESWITCH, _LOOKUPSWITCH = 0x11, 0x84, 0xAA, 0xAB
_INVOKESTATIC, _INVOKEINTERFACE, _WIDE = 0xB8, 0xB9, 0xC4
_JUMPS = (*range(0x99, 0xA9), 0xC6, 0xC7)
#: The instructions of more than one byte, apart from the switches and `wide`.
_LENGTHS = {
    **dict.fromkeys((0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xA9, 0xBC), 2),
    **dict.fromkeys((0x11, 0x13, 0x14, _IINC, *range(0xB2, 0xB9), 0xBB, 0xBD, 0xC0, 0xC1), 3),
    **dict.fromkeys(_JUMPS, 3),
    0xC5: 4,
    _INVOKEINTERFACE: 5,
    0xBA: 5,
}
#: Each helper takes the instruction's operands, and then the line.
_HELPERS = {
    0x60: ("iadd", "(III)I"),
    0x61: ("ladd", "(JJI)J"),
    0x64: ("isub", "(III)I"),
    0x65: ("lsub", "(JJI)J"),
    0x68: ("imul", "(III)I"),
    0x69: ("lmul", "(JJI)J"),
    0x78: ("ishl", "(III)I"),
    0x88: ("l2i", "(JI)I"),
}
#: The sums in Java's and Kotlin's libraries, which are not rewritten themselves.
_CALLS = {
    "java/util/stream/IntStream sum ()I": ("sum", "(Ljava/util/stream/IntStream;I)I"),
    "kotlin/collections/ArraysKt sum ([I)I": ("sum", "([II)I"),
    "kotlin/collections/CollectionsKt sumOfInt (Ljava/lang/Iterable;)I": (
        "sum",
        "(Ljava/lang/Iterable;I)I",
    ),
}


class _Reader(io.BytesIO):
    def number(self, size: int = 2) -> int:
        return int.from_bytes(self.read(size))

    def attributes(self) -> list[tuple[int, bytes]]:
        return [(self.number(), self.read(self.number(4))) for _ in range(self.number())]


class _Constants:
    def __init__(self, file: _Reader) -> None:
        count = file.number()
        #: Each with its tag. The first is unused, and so is the one after a long or a double.
        self.all = [b""]
        while len(self.all) < count:
            tag = file.number(1)
            body = file.read(_SIZES[tag])
            body += file.read(int.from_bytes(body)) if tag == _UTF8 else b""
            self.all += [bytes([tag]) + body, *[b""] * (tag in (_LONG, _DOUBLE))]
        owner = self._add(_CLASS, self._add_text(HELPER))
        self.helpers = {
            helper: self._add(
                _METHOD, owner, self._add(_NAME_AND_TYPE, *map(self._add_text, helper))
            )
            for helper in (*_HELPERS.values(), *_CALLS.values())
        }

    def text(self, index: int) -> str:
        """For a class or a member, its parts with spaces between them."""
        tag, body = self.all[index][0], self.all[index][1:]
        if tag == _UTF8:
            return body[2:].decode(errors="replace")
        return " ".join(self.text(part) for (part,) in struct.iter_unpack(">H", body))

    def _add(self, tag: int, *indexes: int) -> int:
        self.all.append(struct.pack(f">B{len(indexes)}H", tag, *indexes))
        return len(self.all) - 1

    def _add_text(self, text: str) -> int:
        index = self._add(_UTF8, len(text))
        self.all[index] += text.encode()
        return index


def with_watched_arithmetic(content: bytes, source_name: str) -> bytes:
    """Raises struct.error for a method so long that its jumps no longer fit."""
    file = _Reader(content)
    version, constants = file.read(8), _Constants(file)
    # The lines of a class from another file would be taken for those of the source.
    has_lines = source_name.encode() in content
    start = file.tell()
    file.read(6)
    file.read(2 * file.number())  # The interfaces.
    for _ in range(file.number()):  # The fields.
        file.read(6)
        file.attributes()
    methods = file.number()
    parts = [content[start : file.tell()]]
    for _ in range(methods):
        parts.append(file.read(6))
        parts.append(len(attributes := file.attributes()).to_bytes(2))
        for name, body in attributes:
            new = _method(body, constants, has_lines) if constants.text(name) == "Code" else body
            parts.append(struct.pack(">HI", name, len(new)) + new)
    return b"".join((version, len(constants.all).to_bytes(2), *constants.all, *parts, file.read()))


def _method(attribute: bytes, constants: _Constants, has_lines: bool) -> bytes:
    file = _Reader(attribute)
    stack, variables, code = file.number(), file.number(), file.read(file.number(4))
    handlers = list(struct.iter_unpack(">4H", file.read(8 * file.number())))
    lines: dict[int, int] = {}
    for name, body in file.attributes():
        if has_lines and constants.text(name) == "LineNumberTable":
            lines.update(struct.iter_unpack(">2H", body[2:]))
    # The first pass finds where each instruction goes, and the second aims the jumps there.
    moved: dict[int, int] = {}
    for _ in range(2):
        new, line = bytearray(), 0
        for at, instruction in _instructions(code):
            moved[at], line = len(new), lines.get(at, line)
            if helper := _helper_for(instruction, constants):
                new += struct.pack(">BhBH", _SIPUSH, line, _INVOKESTATIC, constants.helpers[helper])
            else:
                new += _aimed(instruction, at, moved)
        moved[len(code)] = len(new)
    table = (struct.pack(">4H", *(moved[at] for at in places), kind) for *places, kind in handlers)
    head = struct.pack(">HHI", stack + 1, variables, len(new))
    return b"".join((head, new, len(handlers).to_bytes(2), *table, bytes(2)))


def _helper_for(instruction: bytes, constants: _Constants) -> tuple[str, str] | None:
    if instruction[0] in (_INVOKESTATIC, _INVOKEINTERFACE):
        return _CALLS.get(constants.text(int.from_bytes(instruction[1:3])))
    return _HELPERS.get(instruction[0])


def _instructions(code: bytes) -> Iterator[tuple[int, bytes]]:
    """Each with its place. A switch comes without its padding."""
    at = 0
    while at < len(code):
        opcode, start, size = code[at], at + 1, _LENGTHS.get(code[at], 1) - 1
        if opcode == _WIDE:
            size = 5 if code[start] == _IINC else 3
        elif opcode in (_TABLESWITCH, _LOOKUPSWITCH):
            start += -start % 4
            first, second = struct.unpack_from(">2i", code.ljust(start + 12), start + 4)
            size = 4 * (4 + second - first) if opcode == _TABLESWITCH else 8 * (1 + first)
        yield at, bytes([opcode]) + code[start : start + size]
        at = start + size


def _aimed(instruction: bytes, at: int, moved: dict[int, int]) -> bytes:
    def distance(old: int) -> int:
        return moved.get(at + old, moved[at]) - moved[at]

    opcode, operands = instruction[0], instruction[1:]
    if opcode in _JUMPS:
        return struct.pack(">Bh", opcode, distance(int.from_bytes(operands, signed=True)))
    if opcode not in (_TABLESWITCH, _LOOKUPSWITCH):
        return instruction
    numbers = [number for (number,) in struct.iter_unpack(">i", operands)]
    for place in (0, *range(3, len(numbers), 1 if opcode == _TABLESWITCH else 2)):
        numbers[place] = distance(numbers[place])
    return struct.pack(f">B{-(moved[at] + 1) % 4}x{len(numbers)}i", opcode, *numbers)
