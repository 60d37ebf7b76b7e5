"""Generated headers and diagnostics, against the files beside their contracts. UPDATE=1 rewrites those."""

import os
import unittest
from pathlib import Path

from harness import Case, proviso

HERE = Path(__file__).parent


class Golden(Case):
    def assert_golden(self, path, text):
        if os.environ.get("UPDATE"):
            path.write_text(text, encoding="utf-8")
        self.assertEqual(text, path.read_text(encoding="utf-8"), path.name)

    def test_mistakes(self):
        for path in sorted((HERE / "mistakes").glob("*.yaml")):
            with self.subTest(path.name):
                good = HERE / "headers/order.yaml"
                done = proviso("compile", good, path.name, "-o", self.folder, cwd=path.parent, status=(2,))
                self.assert_golden(path.with_suffix(".stderr"), done.stderr)
                self.assertNotIn("\x1b", done.stderr)
                self.assertEqual(list(self.folder.iterdir()), [])

    def test_headers(self):
        proviso("compile", HERE / "headers/order.yaml", "-o", self.folder)
        for name in "money.pv.h", "money.pv.c":
            self.assert_golden(HERE / f"headers/{name}.golden", (self.folder / name).read_text())
        # The macros and functions round the types belong to other features.
        header = (self.folder / "order.pv.h").read_text()
        types = header[header.index("/* What is bought. */") : header.index("/* Finds, repairs and validates")]
        self.assert_golden(HERE / "headers/order.pv.h.golden", types)


if __name__ == "__main__":
    unittest.main()
