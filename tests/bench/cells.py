"""The race: six contracts in five forms, against simdjson On-Demand and cJSON. Arguments name the workloads to run."""

import json
import sys
from random import Random
from statistics import geometric_mean

from chart import chart
from make_replies import FORMS, WORKLOADS, render
from track import CELLS, OUT, Track, build_rivals, table

CELL_BYTES = 3_000_000


def replies_of(workload, form):
    cache = OUT / f"{workload}.{form}.json"
    if not cache.exists():
        values, layout, replies, size = Random(1), Random("layout 1"), [], 0
        while size < CELL_BYTES:
            replies.append(render(WORKLOADS[workload](values), form, layout))
            size += len(replies[-1].encode())
        cache.write_text(json.dumps(replies))
    return json.loads(cache.read_text())


def main(workloads):
    track, rivals = Track("cells", CELLS), build_rivals()
    results = {
        name: {form: track.race(name, replies_of(name, form), rivals, writers=form == "compact") for form in FORMS}
        for name in workloads
    }
    cells = [cell for forms in results.values() for cell in forms.values()]
    assert all(cell["accepted"] == cell["replies"] for cell in cells)
    speeds = {
        name: {form: cell["simdjson"] / cell["proviso"] for form, cell in forms.items()}
        for name, forms in results.items()
    }
    (OUT / "cells.svg").write_text(chart(speeds))

    def row(name, forms):
        compact = forms["compact"]
        return [
            name,
            *speeds[name].values(),
            f"{compact['proviso']:,.0f}",
            geometric_mean(cell["cjson"] / cell["proviso"] for cell in forms.values()),
            geometric_mean(cell["cjson"] / cell["engine"] for cell in forms.values()),
            compact["cjson_print"] / compact["write"],
        ]

    header = ["times simdjson", *FORMS, "ns, compact", "times cJSON", "engine alone", "writer"]
    table(header, [row(name, forms) for name, forms in results.items()])
    ratios = [cell["simdjson"] / cell["proviso"] for cell in cells]
    print(
        f"\n{len(ratios)} cells: {geometric_mean(ratios):.2f} times simdjson (geometric mean), least {min(ratios):.2f}"
    )


if __name__ == "__main__":
    main(sys.argv[1:] or WORKLOADS)
