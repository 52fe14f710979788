import json
import shlex

import pytest
from click.testing import CliRunner

from visualiser.cli import commands


@pytest.fixture
def chalkstep(tmp_path, monkeypatch):
    """Runs a line in this process, in an empty folder. A would-be traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)


@pytest.fixture
def report(chalkstep):
    def parsed(line):
        result = chalkstep(f"{line} --json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout, parse_constant=pytest.fail)

    return parsed


@pytest.fixture
def refusal(chalkstep):
    def message(line):
        result = chalkstep(line)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr

    return message
