"""Measures what the `ticket` decoder adds to an empty Cortex-M4 program, and fails if it is over its budget."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, ROOT, proviso, run
from parts import PARTS
from stack import deepest_calls, depth

BUDGET = {"flash": 12288, "static RAM": 0, "stack": 768}
ALLOCATORS = {"malloc", "_malloc_r", "_sbrk", "_sbrk_r"}

HERE = Path(__file__).resolve().parent
FOLDER = BUILD / "size"
TICKET = ROOT / "examples/triage/ticket.yaml"
GCC = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os", "-g", "-ffunction-sections", "-fdata-sections"]
LINK = ["-Wl,--gc-sections", "--specs=nano.specs", "--specs=nosys.specs"]


def build(name, contract, *flags):
    folder = FOLDER / name
    proviso("compile", contract, "-o", folder, "--optimize", "size")
    sources = [HERE / "main.c", folder / "ticket.pv.c", FOLDER / "proviso.o"]
    run(*GCC, *LINK, f"-I{FOLDER}", f"-I{folder}", *flags, *sources, "-o", folder / "program.elf")
    return folder / "program.elf"


def flash_and_ram(program):
    text, data, bss = map(int, run("arm-none-eabi-size", program).stdout.split("\n")[1].split()[:3])
    return text + data, data + bss


def symbols(program):
    rows = map(str.split, run("arm-none-eabi-nm", "--defined-only", "-S", "-td", program).stdout.splitlines())
    return {row[-1]: int(row[1]) if len(row) == 4 else 0 for row in rows}


def print_parts(base):
    """A Markdown table of what each part adds to `base`, the flash of the plain decoder."""

    def cost(numbered):
        number, (_, part) = numbered
        contract = FOLDER / f"part{number}.yaml"
        contract.write_text(TICKET.read_text() + part.get("yaml", "") + "\n")
        also = [f"-DALSO=({part['c']})"] if "c" in part else []
        program = build(f"part{number}", contract, "-DDECODE", *also)
        assert not ALLOCATORS & symbols(program).keys()
        return flash_and_ram(program)[0] - base

    print("\n| part | flash |\n|---|--:|")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, size in zip(PARTS, pool.map(cost, enumerate(PARTS.items())), strict=True):
            print(f"| {name} | {size:,} |")


def main():
    parser = argparse.ArgumentParser(prog="./dev size", description=__doc__)
    parser.add_argument("--symbols", action="store_true", help="list each function and table, and the deepest calls")
    parser.add_argument("--parts", action="store_true", help="also measure what each optional part adds")
    options = parser.parse_args()

    proviso("runtime", "-o", FOLDER)
    run(*GCC, "-c", FOLDER / "proviso.c", "-o", FOLDER / "proviso.o")
    empty, decoder = build("empty", TICKET), build("ticket", TICKET, "-DDECODE")
    before = symbols(empty)
    added = {name: size for name, size in symbols(decoder).items() if name not in before}
    calls = deepest_calls(decoder, "ticket_parse", set(added))
    if options.symbols:
        print("".join(f"{added[name]:7} {name}\n" for name in sorted(added, key=added.get) if added[name]))
        print(" > ".join(f"{name} {size}" for name, size in calls), end="\n\n")

    flash, ram = (full - bare for full, bare in zip(flash_and_ram(decoder), flash_and_ram(empty), strict=True))
    figures = {"flash": flash, "static RAM": ram, "stack": depth(calls)}
    heap = sorted(ALLOCATORS & added.keys())
    print(f"The ticket decoder on Cortex-M4, gcc {run(GCC[0], '-dumpversion').stdout.strip()}, in bytes:")
    for name, figure in figures.items():
        print(f"  {name:<11}{figure:6}  {'OVER' if figure > BUDGET[name] else 'within'} the budget of {BUDGET[name]}")
    print(f"  heap       {', '.join(heap) or 'none':>6}")
    if options.parts:
        print_parts(flash_and_ram(decoder)[0])
    return bool(heap) or any(figures[name] > BUDGET[name] for name in BUDGET)


if __name__ == "__main__":
    sys.exit(main())
