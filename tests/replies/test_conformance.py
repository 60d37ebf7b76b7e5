"""JSONTestSuite (Nicolas Seriot) and parse-number-fxx (Nigel Tao), through generated decoders."""

import json
import math
import re
import struct
import unittest

from generated import Decoders
from harness import DATA, Case

JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def bits_of(text, code):
    return struct.pack(f">{code}", text).hex().upper()


class Conformance(Case):
    def contract(self, name, body):
        return self.write(f"{name}.yaml", f"contract: {name}\nversion: 1.0.0\n{body}\n")

    def test_strict_mode_is_rfc_8259(self):
        contract = self.contract("anything", "type: json")
        files = sorted((DATA / "JSONTestSuite").glob("*.json"))
        texts = [file.read_bytes().decode(errors="surrogateescape") for file in files]
        reports = Decoders(self.folder, [contract]).check(contract, texts, strict=True)
        self.assertGreater(len(files), 300)
        for file, text, report in zip(files, texts, reports, strict=True):
            if file.name.startswith("y_"):
                self.assertEqual((report["status"], report["value"]), ("ok", json.loads(text)), file.name)
            elif file.name.startswith("n_"):
                self.assertNotIn("value", report, file.name)

    def test_numbers_have_their_exact_bits(self):
        rows = [
            line.split() for file in (DATA / "parse-number-fxx").glob("*.txt") for line in file.read_text().splitlines()
        ]
        rows = [row for row in rows if JSON_NUMBER.fullmatch(row[3])]
        self.assertGreater(len(rows), 10000)
        contracts = [
            self.contract(f"{name}s", f"list: {{type: number, c_type: {name}}}") for name in ("float", "double")
        ]
        decoders = Decoders(self.folder, contracts)
        for contract, column, code in zip(contracts, (1, 2), "fd", strict=True):
            for row, report in zip(rows, decoders.check(contract, [f"[{row[3]}]" for row in rows]), strict=True):
                (expected,) = struct.unpack(f">{code}", bytes.fromhex(row[column]))
                if math.isinf(expected):
                    self.assertEqual(report["errors"][0]["code"], "too_large", row[3])
                    continue
                (written,) = report["value"]
                # The largest float's shortest spelling is above it, which `struct` takes for an overflow.
                self.assertEqual(
                    bits_of(min(written, 3.4028234663852886e38) if code == "f" else written, code), row[column], row[3]
                )


if __name__ == "__main__":
    unittest.main()
