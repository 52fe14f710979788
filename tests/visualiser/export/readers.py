"""What the tests of the SVG, the PDF and the web page share: a browser, and scenes to export."""

import io
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from algorithms import catalogue
from algorithms.core.preparation import Preparation
from algorithms.core.table import Column, Table
from visualiser.export import export
from visualiser.export.request import Request
from visualiser.scenes.loading import Loader
from visualiser.scenes.scene import Own, Page, Scene

BROWSERS = ("chromium", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
AWKWARD = ("</script><b>", '"); import os #', "=1+1", "]]>&lt;", "<!--$steps")


def example(algorithm_id):
    return Scene.of_example(catalogue.find(algorithm_id))


def steps_of(scene):
    return Loader().run(scene).finish()


def exported(path, *scenes, **options):
    pages = tuple(own if isinstance(own, Page) else Page(own) for own in scenes)
    export(Request(pages, path, **options))
    return path


def awkward_scene():
    """A tree on two columns and three classes with the names above, and control characters."""
    classes = [f"{name}\x01\x1b" for name in AWKWARD[2:]]
    rows = np.arange(12)
    kinds = Column.of_text("kind", [classes[row // 4] for row in rows])
    table = Table((Column(AWKWARD[0], rows), Column(AWKWARD[1], rows * 7 % 12), kinds))
    source = Own("</title><i>", table)
    return Scene("tree", source, Preparation(features=AWKWARD[:2], target="kind"))


def share_unlike(first, second):
    """Of the blocks of 4×4 pixels, so that smoothing and a fallback font count for little."""
    first, second = (np.asarray(own.convert("RGB").reduce(4), float) for own in (first, second))
    return (np.abs(first - second).max(axis=2) > 24).mean()


def screenshot(tab):
    return Image.open(io.BytesIO(tab.screenshot()))


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("Needs Chromium or Chrome on PATH; on Debian, `launch.py test` installs it.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS.split()) as browser,
    ):
        yield browser


@contextmanager
def opened(browser, path, size=(1366, 768), **options):
    """Fails if the file asks for anything else, or if anything reaches the console."""
    troubles = []
    viewport = dict(zip(("width", "height"), size, strict=True))
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        tab = context.new_page()
        tab.on("request", lambda own: own.url == path.as_uri() or troubles.append(own.url))
        tab.on("console", lambda own: troubles.append(own.text))
        tab.on("pageerror", troubles.append)
        tab.goto(path.as_uri())
        yield tab
    assert troubles == []
