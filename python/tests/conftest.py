"""packages/e2e/test/python.test.ts starts a real service and these tests, and acts as its owner on request."""

import json
import os
from urllib.request import urlopen

import pytest

from sayso import Sayso

MANDATE = {
    "name": "Shop",
    "rules": [
        {"id": "small", "effect": "allow", "server": "shop", "tool": "refund", "when": [{"arg": "amount", "max": 10}]},
        {"id": "look", "effect": "allow", "server": "shop", "tool": "look"},
        {"id": "erase", "effect": "deny", "tool": "erase"},
    ],
}


class Owner:
    def __init__(self):
        self.agent = self.do("createAgent", MANDATE)

    def do(self, *words):
        with urlopen(os.environ["OWNER_URL"], json.dumps(words).encode()) as reply:
            return json.load(reply)

    def answer(self, request, how="approve", detail=None):
        self.do(how, getattr(request, "id", request), detail)

    def outcomes(self):
        """Oldest first, each decision's outcome if it has one, and otherwise the decision."""
        return self.do("outcomes", self.agent["id"])


@pytest.fixture
def owner():
    return Owner()


@pytest.fixture
def holds():
    return []


@pytest.fixture
def sayso(owner, holds):
    with Sayso("shop", key=owner.agent["key"], on_hold=holds.append) as client:
        yield client
