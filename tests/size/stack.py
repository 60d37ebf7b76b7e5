"""The most stack that a function of a Thumb program can use, from its machine code."""

import functools
import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

from harness import run

# What a call through a table's member can reach. Any other pointer may hold any other function whose address is taken.
TARGETS = {"read": r"pv_read_", "step": r"step_"}

# The one recursion: JSON that came as a string has two layers of escapes, and never a third.
READS_A_LAYER, UNDOES_A_LAYER = "pv_read_unusual", "pv_read_escape"


@dataclass
class Function:
    address: int
    frame: int = 0
    calls: set = field(default_factory=set)  # of (name, whether the frame is still on the stack)
    pointer_calls: set = field(default_factory=set)  # of (line of source, the same)


def growth(mnemonic, operands):
    """The bytes by which an instruction lowers the stack pointer."""
    if mnemonic == "push" or (mnemonic == "stmdb" and operands.startswith("sp!")):
        return 4 * len(operands.split("{")[1].split(","))
    if found := re.search(r"\[sp, #-(\d+)\]!", operands):
        return int(found[1])
    if mnemonic.startswith("sub") and operands.startswith("sp,"):
        return int(re.fullmatch(r"sp, (?:sp, )?#(\d+)", operands)[1])  # a frame of varying size fails here
    assert mnemonic != "vpush"
    return 0


def disassemble(program):
    functions, name, line = {}, None, ""
    lines_of = functools.cache(lambda path: Path(path).read_text().split("\n") if Path(path).exists() else None)
    for text in run("arm-none-eabi-objdump", "-dl", "--no-show-raw-insn", "-j.text", program).stdout.split("\n"):
        if found := re.fullmatch(r"(\w+) <(.+)>:", text):
            name = found[2]
            functions[name] = Function(int(found[1], 16))
        elif found := re.match(r"(/.+):(\d+)", text):
            line = lines_of(found[1])[int(found[2]) - 1] if lines_of(found[1]) else ""
        elif found := re.match(r" +\w+:\t([a-z]+)\S*\t([^\t]*)", text):
            mnemonic, operands, function = found[1], found[2], functions[name]
            function.frame += growth(mnemonic, operands)
            is_call = mnemonic in ("bl", "blx")
            if mnemonic in ("blx", "bx") and operands != "lr":
                function.pointer_calls.add((line, is_call))
            elif (target := re.search(r"<([^+]+)>", operands)) and (is_call or target[1] != name):
                function.calls.add((target[1], is_call))
    return functions


def addresses_taken(program, functions):
    image = program.with_suffix(".bin")
    run("arm-none-eabi-objcopy", "-Obinary", "-j.text", "-j.rodata", program, image)
    data = image.read_bytes()
    words = {word for (word,) in struct.iter_unpack("<I", data[: len(data) // 4 * 4])}
    return {name for name, function in functions.items() if function.address | 1 in words}


def deepest_calls(program, root, own):
    """The chain of (function, bytes) from `root` that needs the most stack. Pointers hold only functions in `own`."""
    functions = disassemble(program)
    taken = addresses_taken(program, functions) & own
    by_member = {member: {name for name in taken if re.match(start, name)} for member, start in TARGETS.items()}
    others = taken.difference(*by_member.values())

    def reachable(line):
        return next((names for member, names in by_member.items() if f"->{member}(" in line), others)

    open_calls = []

    @functools.cache
    def chain(name, layers):
        layers += name == READS_A_LAYER
        if layers == 2 and name == UNDOES_A_LAYER:
            return []
        assert (name, layers) not in open_calls, f"recursion leaves the stack unbounded: {open_calls}"
        open_calls.append((name, layers))
        function = functions[name]
        calls = function.calls | {(to, kept) for line, kept in function.pointer_calls for to in reachable(line)}
        chains = [[(name, function.frame if kept else 0), *chain(to, layers)] for to, kept in sorted(calls)]
        open_calls.pop()
        return max([[(name, function.frame)], *chains], key=depth)

    return chain(root, 0)


def depth(chain):
    return sum(size for _, size in chain)
