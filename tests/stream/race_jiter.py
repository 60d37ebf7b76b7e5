"""Times streams in 16-byte pieces: beside jiter at 4 KB, and alone at larger sizes. All times are CPU time."""

import ctypes
import json
import sys
import time
from random import Random

import jiter
import make_replies
from harness import BUILD, CC, ROOT, proviso, run

PIECE, SIZES, ROUNDS = 16, [4_000, 40_000, 400_000, 4_000_000], 9
LEAST_GAIN, MOST_GROWTH = 20, 3


def products(rng):
    return make_replies.catalog(rng)["products"][:50]


# Each shape is a field, what to add to it until the reply is long enough, and the indentation.
SHAPES = {
    "list of objects": ("products", products, None),
    "the same, indented": ("products", products, 2),
    "English text": ("text", lambda rng: make_replies.english(rng, 200, 400, 0.02) + "\n\n", None),
    "Chinese text": ("text", lambda rng: make_replies.chinese(rng, 100, 200), None),
    "source code": ("text", make_replies.source_code, None),
    "one json value": ("data", products, None),
}


def make_reply(shape, size):
    field, draw, indent = SHAPES[shape]
    rng = Random(shape)

    def render(value):
        return json.dumps({field: value}, ensure_ascii=False, indent=indent).encode()

    value = draw(rng)
    while len(render(value)) < SIZES[0]:
        value += draw(rng)
    while len(render(value[:-1])) >= SIZES[0]:
        value = value[:-1]
    return render(value * (size // SIZES[0]))


def load_library():
    folder = BUILD / "bench-stream"
    proviso("runtime", "-o", folder)
    proviso("compile", ROOT / "tests/stream/feed.yaml", "-o", folder)
    flags = ["-O2", "-shared", "-fPIC", "-fno-semantic-interposition", "-Wl,-Bsymbolic", f"-I{folder}"]
    run(*CC, *flags, *folder.glob("*.c"), ROOT / "tests/stream/feed.c", "-o", folder / "feed.so")
    stream_reply = ctypes.CDLL(folder / "feed.so").stream_reply
    stream_reply.argtypes, stream_reply.restype = [ctypes.c_char_p, *[ctypes.c_size_t] * 3], ctypes.c_size_t
    return stream_reply


def time_stream(stream_reply, reply):
    repeats, start = max(1, 400_000 // len(reply)), time.process_time()
    assert stream_reply(reply, len(reply), PIECE, repeats)
    return (time.process_time() - start) / repeats


def time_jiter(reply):
    """As OpenAI's and Anthropic's SDKs use it. Joining the pieces is not timed."""
    prefixes, start = [reply[:length] for length in range(PIECE, len(reply) + PIECE, PIECE)], time.process_time()
    for prefix in prefixes * 4:
        jiter.from_json(prefix, partial_mode="trailing-strings")
    return (time.process_time() - start) / 4


def main():
    stream_reply, missed = load_library(), False
    print(f"{'':20}{'4 KB':>10}{'jiter':>10}{'gain':>7}   ns a byte at 4 KB, 40 KB, 400 KB and 4 MB")
    for shape in SHAPES:
        replies = [make_reply(shape, size) for size in SIZES]
        rounds = [(time_stream(stream_reply, replies[0]), time_jiter(replies[0])) for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        rates = [min(time_stream(stream_reply, reply) for _ in range(3)) / len(reply) * 1e9 for reply in replies]
        print(
            f"{shape:20}{ours * 1e6:7.1f} µs{theirs * 1e6:7.0f} µs{theirs / ours:6.0f}x ",
            *(f"{rate:6.1f}" for rate in rates),
        )
        missed |= theirs / ours < LEAST_GAIN or rates[-1] > MOST_GROWTH * rates[0]
    return missed and "--check" in sys.argv


if __name__ == "__main__":
    sys.exit(main())
