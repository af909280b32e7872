"""Runs a function only when Sayso allows the call."""

from ._client import Sayso
from ._results import HeldRequest, NotExecutedError, Ran, Refusal, SaysoError

__all__ = ["HeldRequest", "NotExecutedError", "Ran", "Refusal", "Sayso", "SaysoError"]
