import re
import unicodedata

import pytest

from visualiser.cli import commands

HELPS = ["--help", *(f"{name} --help" for name in commands.commands)]
MISTAKES = {
    "run kmeans --stps": ("--stps", "--steps"),
    "run kmeans --rows many": ("--rows", "many"),
    "run kmeans --noise loud": ("--noise", "loud"),
    "run kmeans --theme pink": ("pink", "light, dark"),
    "run kmeans --json=yes": ("--json",),
    "run kmeans --data": ("--data",),
    "run kmeans iris": ("iris",),
    "run": ("WHAT",),
    "run kmeans --set n_clusters=0": ("n_clusters",),
    "run kmeans --versus seed": ("--versus",),
    "run kmean": ("kmeans",),
    "export kmeans": ("--output",),
    "export kmeans -o a.png --step first": ("--step", "first", "3.12"),
    "kmeans --stps": ("--stps",),
}


def english_in(text):
    """Three words in a row. Names of options and of parameters come in ones and twos."""
    return re.findall(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b|Usage|Options|Commands|Error", text)


def columns(line):
    return len(line) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)


@pytest.mark.parametrize("line", HELPS)
def test_help_is_wholly_japanese_and_fits_a_terminal(chalkstep, line):
    english, japanese = chalkstep(line).stdout, chalkstep(f"{line} --lang ja").stdout
    assert english_in(english) and english_in(japanese) == []
    assert set(re.findall(r"--[a-z-]+", japanese)) == set(re.findall(r"--[a-z-]+", english))
    assert max(map(columns, (english + japanese).splitlines())) <= 80


def test_the_first_help_names_every_command(chalkstep):
    listed = re.findall(
        r"^  (\w+) ", chalkstep("--help").stdout.split("Commands:")[1], re.MULTILINE
    )
    assert listed == ["open", "list", "run", "export"]


@pytest.mark.parametrize("line", MISTAKES)
def test_a_mistake_is_named_in_either_language(refusal, line):
    english, japanese = refusal(line), refusal(f"--lang ja {line}")
    assert "Error: " in english and "エラー：" in japanese
    assert english_in(japanese) == []
    for words in MISTAKES[line]:
        assert words in english.splitlines()[-1] and words in japanese.splitlines()[-1]


@pytest.mark.parametrize(
    "line", ["--lang ja run --stps", "run --lang=ja --stps", "run --stps --lang ja"]
)
def test_lang_counts_wherever_it_stands(refusal, line):
    assert "--stpsというオプションはありません" in refusal(line)


def test_the_systems_language_is_the_default_and_lang_overrides_it(chalkstep, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    assert "特徴量：" in chalkstep("run kmeans").stdout
    assert "Features: " in chalkstep("run kmeans --lang en").stdout


def test_an_unknown_language_is_refused_with_the_known_ones(refusal):
    assert "Choose from: en, ja" in refusal("list --lang tlh")


@pytest.mark.parametrize("line", ["run tree --test-size 0.3 --steps", "run kmeans --versus seed=3"])
def test_a_summary_is_wholly_japanese(chalkstep, line):
    assert english_in(chalkstep(f"{line} --lang ja").stdout) == []


def test_the_language_changes_nothing_in_json_but_the_sentences(report):
    english, japanese = report("run tree"), report("run tree --lang ja")
    assert english.pop("stopped") != japanese.pop("stopped")
    assert english == japanese
