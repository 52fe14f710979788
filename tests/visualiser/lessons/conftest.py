"""A lesson is tried in the real window."""

from tests.visualiser.window.conftest import closed_afterwards, qapp, sit_at, start

__all__ = ["closed_afterwards", "qapp", "sit_at", "start"]
