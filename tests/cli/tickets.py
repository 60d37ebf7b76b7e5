"""What the tests of the command line share."""

import json
import resource
import shutil

from harness import CC, ROOT, Case, proviso

VALUE = {"category": "bug", "priority": "high", "summary": "Café 登录", "confidence": 0.9}


def ticket(**changes):
    return json.dumps(VALUE | changes, ensure_ascii=False)


def lines(*replies):
    return "".join(json.dumps(reply, ensure_ascii=False) + "\n" for reply in replies)


def capped(kind, size):
    """A `preexec_fn` that sets a limit. Sanitizers reserve far more memory than any cap."""
    if kind != resource.RLIMIT_FSIZE and any("sanitize" in word for word in CC):
        return None
    return lambda: resource.setrlimit(kind, (size, size))


class TicketCase(Case):
    """Commands run in a folder that holds ticket.yaml."""

    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "examples/triage/ticket.yaml", self.folder)

    def proviso(self, *arguments, status=0, **options):
        return proviso(*arguments, cwd=self.folder, status=(status,), timeout=60, **options)

    def check(self, *arguments, **options):
        return self.proviso("check", "ticket.yaml", *arguments, **options)
