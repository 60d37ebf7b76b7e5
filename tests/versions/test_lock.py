"""`proviso lock` on the example repository, and each way of breaking it."""

import os
import re
import resource
import shutil
import signal
import unittest

from harness import PROVISO, ROOT, Case, build_program, proviso, run

EXAMPLE = ROOT / "examples" / "repository"


class Repository(Case):
    def setUp(self):
        super().setUp()
        self.contracts = shutil.copytree(EXAMPLE / "contracts", self.folder / "contracts")
        self.lock = self.contracts / "proviso.lock"

    def edit(self, name, old, new):
        path = self.contracts / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def release(self, name, earlier, version, old="", new=""):
        text = (self.contracts / name / f"{earlier}.yaml").read_text()
        self.write(f"contracts/{name}/{version}.yaml", text.replace(f"version: {earlier}", f"version: {version}"))
        self.edit(f"{name}/{version}.yaml", old, new)

    def assert_caught(self, *phrases, status=1):
        """Both commands fail with these words and with advice, and leave the lock alone."""
        before = self.lock.read_bytes()
        for flags in (["--check"], []):
            errors = proviso("lock", *flags, self.contracts, status=(status,)).stderr
            for phrase in (*phrases, "help: "):
                self.assertIn(phrase, errors)
        self.assertEqual(self.lock.read_bytes(), before)

    def test_the_example_is_locked_as_it_would_be_today(self):
        shown = proviso("lock", "--check", self.contracts).stdout
        self.assertIn("services still on invoice 1.0.0 would refuse some replies to 1.1.0", shown)
        self.lock.unlink()
        proviso("lock", self.contracts)
        self.assertEqual(self.lock.read_text(), (EXAMPLE / "contracts" / "proviso.lock").read_text())

    def test_comments_layout_and_other_files_change_nothing(self):
        self.edit("invoice/1.0.0.yaml", "{enum: [unpaid, paid]}", "  # why\n    enum:\n    - 'unpaid'\n    - paid")
        self.edit("common/money.yaml", "types:", "types:\n  iban: string")
        (self.contracts / "refund" / "1.0.0.yaml").rename(self.contracts / "common" / "money back.YML")
        (self.contracts / "invoice" / "latest.yaml").symlink_to("2.0.0.yaml")
        self.write("contracts/suite.yaml", "contract: invoice/2.0.0.yaml\ncases: []")
        self.write("contracts/deploy.yaml", "a: 1\n---\nb: {{ 2")
        self.write("contracts/package.json", '{"version": "1.0.0", "type": "module"}')
        for path in (self.lock, self.contracts / "invoice" / "1.1.0.yaml"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n"))
        self.assertIn("4 versions match", proviso("lock", "--check", self.contracts).stdout)

    def test_a_released_version_changed(self):
        self.edit("refund/1.0.0.yaml", "{6}", "{7}")
        self.assert_caught("refund 1.0.0 has changed since it was released", "a copy with a new `version`")

    def test_released_wording_changed(self):
        self.edit("refund/1.0.0.yaml", "money back", "a refund")
        self.assert_caught("refund 1.0.0 has changed")

    def test_a_released_upgrade_changed(self):
        self.edit("invoice/2.0.0.yaml", "currency: EUR", "currency: USD")
        self.assert_caught("invoice 2.0.0 has changed")

    def test_a_shared_type_changed(self):
        self.edit("common/money.yaml", "GBP", "GBP, CHF")
        self.assert_caught("invoice 2.0.0 has changed", "refund 1.0.0 has changed", "money.yaml")

    def test_a_released_version_vanished(self):
        (self.contracts / "refund" / "1.0.0.yaml").unlink()
        self.assert_caught("refund 1.0.0 was released, but no file holds it", "restore the file")

    def test_the_start_of_an_upgrade_vanished(self):
        (self.contracts / "invoice" / "1.0.0.yaml").unlink()
        self.assert_caught("invoice 1.0.0 was released, but no file holds it", "an upgrade starts from it")

    def test_a_released_file_was_given_a_new_version(self):
        self.edit("refund/1.0.0.yaml", "version: 1.0.0", "version: 1.1.0")
        self.assert_caught("refund 1.0.0 was released, but no file holds it")

    def test_a_copy_kept_its_version(self):
        shutil.copy(self.contracts / "refund" / "1.0.0.yaml", self.contracts / "refund" / "1.1.0.yaml")
        self.assert_caught("two files hold refund 1.0.0")

    def test_a_step_is_too_small(self):
        self.release("refund", "1.0.0", "1.1.0", "amount:", "total:")
        self.assert_caught("refund 1.1.0 needs a major step from 1.0.0: `amount`: was removed", "make it 2.0.0")

    def test_an_upgrade_was_given_up(self):
        self.release("invoice", "2.0.0", "2.0.1")
        path = self.contracts / "invoice" / "2.0.1.yaml"
        path.write_text(path.read_text().split("upgrades:")[0])
        self.assert_caught("no upgrade leads from `1.1.0` and `1.0.0` any more")

    def test_an_upgrade_leaves_a_field_without_a_source(self):
        self.release("invoice", "2.0.0", "3.0.0", "    set: {currency: EUR}\n", "")
        self.assert_caught("`currency` is required", "add `set:")

    def test_an_upgrade_loses_a_field(self):
        self.release("invoice", "2.0.0", "3.0.0", "    drop: [note]\n", "")
        self.assert_caught("would lose `note`")

    def test_an_upgrade_has_no_place_for_a_value(self):
        self.release("invoice", "2.0.0", "3.0.0", "paid, void]", "paid]")
        self.assert_caught("the upgrade from 1.1.0 is unsound: `status` can no longer be `void`", "may_refuse")

    def test_a_tighter_limit_is_only_noted(self):
        self.release("invoice", "2.0.0", "3.0.0", "max_length: 24", "max_length: 12")
        self.assertIn("3.0.0 refuses some upgraded replies to 1.1.0", proviso("lock", self.contracts).stdout)

    def test_a_contract_does_not_compile(self):
        self.edit("refund/1.0.0.yaml", "cents", "cent")
        self.assert_caught("unknown type `cent`", status=2)

    def test_a_new_version_is_not_locked(self):
        self.release("refund", "1.0.0", "1.0.10", "money back", "a refund")
        self.release("refund", "1.0.0", "1.0.9", "money back", "money")
        errors = proviso("lock", "--check", self.contracts, status=(1,)).stderr
        self.assertRegex(errors, r"(?s)refund 1.0.10 is not locked yet.*help: run `proviso lock ")
        proviso("lock", self.contracts)
        proviso("lock", "--check", self.contracts)
        self.assertEqual(re.findall(r"refund (\S+)", self.lock.read_text()), ["1.0.0", "1.0.9", "1.0.10"])

    def test_the_lock_is_gone(self):
        self.lock.unlink()
        self.assertEqual(proviso("lock", "--check", self.contracts, status=(1,)).stderr.count("not locked yet"), 4)

    def test_the_lock_is_damaged(self):
        text = self.lock.read_text()
        for damaged, phrase in (
            (text + "<<<<<<< HEAD\n", "merge conflict"),
            (text[:-9], "expected a name, a version and a digest"),
            (text.replace("format 1", "format 2"), "reads only `format 1`"),
            (text + f"refund 1.0.0 sha256:{'0' * 64}\n", "released twice"),
            ("", "lacks its line `format 1`"),
        ):
            self.lock.write_text(damaged)
            self.assert_caught(phrase, status=2)

    def test_the_lock_survives_a_merge_by_union(self):
        lines = self.lock.read_text().splitlines()
        self.lock.write_text("\n".join(lines[::-1] + lines))
        proviso("lock", "--check", self.contracts)

    def test_any_name_can_be_locked(self):
        self.write("contracts/odd.yaml", 'contract: "# 发票 1.0.0\\n"\nversion: 1.0.0\ntype: string')
        self.write("contracts/format.yaml", "contract: format\nversion: 1.0.0\ntype: string")
        proviso("lock", self.contracts)
        proviso("lock", "--check", self.contracts)

    def test_an_interrupted_lock_leaves_the_old_file_whole(self):
        def stop_writing_at(size, action):
            signal.signal(signal.SIGXFSZ, action)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        before = self.lock.read_bytes()
        self.release("refund", "1.0.0", "1.0.1", "money back", "a refund")
        for size in (0, 100, len(before)):
            for action, status in ((signal.SIG_DFL, -signal.SIGXFSZ), (signal.SIG_IGN, 2)):
                proviso(
                    "lock",
                    self.contracts,
                    status=(status, 2),
                    preexec_fn=lambda s=size, a=action: stop_writing_at(s, a),
                )
                self.assertEqual(self.lock.read_bytes(), before)
        self.assertIn("locked refund 1.0.1", proviso("lock", self.contracts).stdout)

    def test_the_ci_script(self):
        page = run(EXAMPLE / "ci.sh", env={**os.environ, "PROVISO": str(PROVISO)}).stdout
        self.assertIn("### invoice 1.1.0 to 2.0.0", page)

    def test_the_program_links_two_versions(self):
        output = self.folder / "c"
        proviso("compile", self.contracts / "invoice/2.0.0.yaml", self.contracts / "refund/1.0.0.yaml", "-o", output)
        proviso("compile", self.contracts / "invoice/1.0.0.yaml", "--prefix", "v1_", "-o", output)
        program = build_program(self.folder / "rollout", EXAMPLE / "main.c", *output.glob("*.c"), flags=[f"-I{output}"])
        lines = run(program).stdout.splitlines()
        self.assertIn(lines[0].replace(" is ", " "), self.lock.read_text())
        refund = '{"invoice":"INV-000001","amount":950,"currency":"EUR"}'
        self.assertEqual(lines[1], f"1.0.0: a 1.0.0 reader says ok; it is open, and its refund is {refund}")
        self.assertEqual(len(lines), 4)

    def test_the_manual_quotes_the_example(self):
        manual = (ROOT / "docs" / "versions.md").read_text()
        known = [path.read_text() for path in EXAMPLE.rglob("*") if path.is_file()]
        known.append(proviso("diff", "invoice/1.0.0.yaml", "invoice/1.1.0.yaml", cwd=self.contracts).stdout)
        for sample in re.findall(r"(?s)```(?:yaml|c|text)\n(.*?)```", manual):
            self.assertTrue(any(" ".join(sample.split()) in " ".join(text.split()) for text in known), sample)


if __name__ == "__main__":
    unittest.main()
