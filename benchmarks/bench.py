"""Takes each measurement once, when it is first needed, and keeps the peers' for a later run."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from statistics import median
from typing import Any

from benchmarks.cases import KMEANS, Case
from benchmarks.children import CACHE, ROOT, Answers, Children, Unmeasured
from benchmarks.data import file_of
from benchmarks.orange_environment import orange_python

KEPT = CACHE / "peers.json"
# Our start-up, and Orange's at 300 rows, is timed this often, and the best time counts.
LAUNCHES = 2
FILM = {"steps": 30, "size": [1280, 720]}


def _request(case: Case, suffix: str = ".npz") -> dict[str, Any]:
    return asdict(case) | {"data": file_of(case, suffix), "is_supervised": case.is_supervised}


def arguments_of(case: Case) -> list[str]:
    words = [case.algorithm, "--data", file_of(case, ".csv")]
    for name, value in case.parameters.items():
        words += ["--set", f"{name}={json.dumps(value)}"]
    return words + ["--target", "y"] * case.is_supervised


class Bench:
    def __init__(self, children: Children, reuses_peers: bool) -> None:
        self._children, self._reuses_peers = children, reuses_peers
        self._known: dict[str, Answers] = {}
        self._kept = json.loads(KEPT.read_text()) if KEPT.exists() else {}
        self._notebooks: dict[str, dict[str, Any] | None] = {}
        self._warm: set[str] = set()
        self._orange: str | Unmeasured | None = None
        # When the peers' figures that were reused had been measured.
        self.reused: set[str] = set()
        # For the page: these stay None if nothing needed them.
        self.frame_ms: float | None = None
        self.orange_version: str | None = None

    # Ours.

    def window(self, case: Case, parts: Sequence[str]) -> Answers:
        request = _request(case) | {"parts": list(parts)}
        return self._children.probe("ours.window", request, ratio=case.pixel_ratio)

    def trace(self, case: Case, weighs: bool) -> Answers:
        request = _request(case) | {"weighs": weighs}
        return self._once(request, lambda: self._children.probe("ours.trace", request))

    def start(self, how: Case | list[str], lingers: bool = False) -> Answers:
        """Through `visualiser.show` for a case, and through the command line for its words."""
        request = _request(how) if isinstance(how, Case) else {"arguments": how}

        def launch(lingers: bool) -> Answers:
            return self._children.probe("ours.start", request | {"lingers": lingers})

        if lingers:
            return self._once([request, lingers], lambda: self._best("start", launch, True, 1))
        return self._once(request, lambda: self._best("start", launch, False, LAUNCHES))

    def run(self, case: Case) -> Answers:
        command = [sys.executable, str(ROOT / "main.py"), "run", *arguments_of(case)]
        return self._best("wall", self._children.run, command, kind=f"run {case.algorithm}")

    def export(self, case: Case) -> Answers:
        request = FILM | {"arguments": arguments_of(case)}
        return self._once(request, lambda: self._children.probe("ours.exporting", request))

    def compile(self) -> None:
        """Byte-code for the modules that a warm-up launch would not import."""
        folders = [str(ROOT / name) for name in ("algorithms", "visualiser", "benchmarks")]
        self._children.run([sys.executable, "-m", "compileall", "-q", *folders])

    # The peers.

    def frame(self) -> float:
        """Orange's step at 300 rows."""
        found = self.orange(300)
        self.frame_ms, self.orange_version = found["step"], found["version"]
        return float(found["step"])

    def orange(self, rows: int) -> Answers:
        request = {"data": file_of(KMEANS.at(rows))}

        def measure() -> Answers:
            python = self._orange_python()
            if "orange" not in self._warm:
                self._warm.add("orange")
                self._children.probe("peers.orange", {"data": file_of(KMEANS.at(300))}, python)
            count = LAUNCHES if rows == 300 else 1
            launches = [self._children.probe("peers.orange", request, python) for _ in range(count)]
            return Answers(
                start=min(own["start"] for own in launches),
                step=min(own["step"] for own in launches),
                peak=median(own["peak"] for own in launches),
                version=launches[0]["version"],
            )

        return self._peer(["orange", request], measure)

    def notebook(self, case: Case) -> Answers:
        request = _request(case)

        def measure() -> Answers:
            if (ready := self._notebooks.get(json.dumps(request))) is None:
                ready = self._children.probe("peers.notebook", {"cases": [request]})["0"]
            return Answers(ready)

        return self._peer(["notebook", request], measure)

    def prepare_notebooks(self, cases: Sequence[Case]) -> None:
        """Times many in one process. Any that it fails to reach get their own when needed."""
        requests = [_request(case) for case in cases if case.has_peer]
        if self._reuses_peers:
            requests = [own for own in requests if json.dumps(["notebook", own]) not in self._kept]
        if requests:
            found = self._children.probe("peers.notebook", {"cases": requests})
            for index, request in enumerate(requests):
                self._notebooks[json.dumps(request)] = found.get(str(index))

    def script(self, case: Case) -> Answers:
        return self._launched_peer("peers.script", "wall", _request(case, ".csv"), case.algorithm)

    def animation(self, case: Case) -> Answers:
        """Of as many frames as ours has."""
        request = _request(case) | FILM | {"frames": self.export(case)["frames"]}
        return self._peer(
            ["animation", request], lambda: self._children.probe("peers.animation", request)
        )

    def pandas(self, case: Case) -> Answers:
        return self._launched_peer("peers.read_csv", "read", {"data": file_of(case, ".csv")}, "")

    def _launched_peer(self, module: str, key: str, request: dict[str, Any], kind: str) -> Answers:
        def launch(request: dict[str, Any]) -> Answers:
            return self._children.probe(module, request)

        return self._peer(
            [module, request], lambda: self._best(key, launch, request, kind=module + kind)
        )

    def _orange_python(self) -> str:
        if self._orange is None:
            try:
                self._orange = orange_python()
            except Unmeasured as error:
                self._orange = error
        if isinstance(self._orange, Unmeasured):
            raise self._orange
        return self._orange

    def _best(
        self,
        key: str,
        launch: Callable[[Any], Answers],
        given: Any,
        launches: int = 1,
        kind: str = "start",
    ) -> Answers:
        """The first launch of each kind only warms the byte-code and the disk's cache."""
        if kind not in self._warm:
            self._warm.add(kind)
            launch(given)
        return min((launch(given) for _ in range(launches)), key=lambda found: found[key])

    def _once(self, request: object, measure: Callable[[], Answers]) -> Answers:
        key = json.dumps(request)
        if key not in self._known:
            try:
                self._known[key] = measure()
            except Unmeasured as error:
                self._known[key] = Answers(failure=str(error))
        return self._known[key]

    def _peer(self, request: object, measure: Callable[[], Answers]) -> Answers:
        key = json.dumps(request)

        def recall_or_measure() -> Answers:
            if self._reuses_peers and key in self._kept:
                self.reused.add(self._kept[key]["measured"])
                return Answers(self._kept[key])
            found = measure()
            if "failure" not in found:
                self._kept[key] = found | {"measured": f"{datetime.now():%Y-%m-%d %H:%M}"}
                KEPT.write_text(json.dumps(self._kept))
            return found

        return self._once(request, recall_or_measure)
