"""The teaching commands: the quiz, the lecture, the clicker's keys, and the reading matter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from algorithms.core.messages import msg
from visualiser.actions import connect
from visualiser.authoring import Author
from visualiser.files import Files
from visualiser.playback.quiz import can_quiz
from visualiser.theme import Skin
from visualiser.workspace import Session


class Classroom(QObject):
    def __init__(
        self, window: QWidget, skin: Skin, session: Session, files: Files, author: Author
    ) -> None:
        super().__init__(window)
        self._window, self._skin, self._session, self._files = window, skin, session, files
        player, quiz, lecture = session.player, session.quiz, session.lecture
        connect(
            session.actions,
            {
                "play": partial(self._forward, player.toggle),
                "next": self._next,
                "next_key": partial(self._forward, partial(self._click, 1)),
                "previous_key": partial(self._click, -1),
                "add_page": author.add,
                "stop": author.toggle_stop,
                "next_page": lambda: author.turn_to(lecture.chosen + 1),
                "previous_page": lambda: author.turn_to(lecture.chosen - 1),
                "card": self._show_card,
                "about": self._show_about,
            },
        )
        session.actions["quiz"].toggled.connect(self._switch_quiz)
        # Not on `toggled`, or the action's buttons would hear of the two changes in reverse.
        for signal in (session.actions["quiz"].triggered, session.editor.changed):
            signal.connect(self._check_quiz)
        for signal in (quiz.changed, lecture.changed, lecture.poll_changed, player.moved):
            signal.connect(self._guard_previews)

    def show_term(self, term_id: str | None) -> None:
        from visualiser.panels.guide import Glossary

        Glossary(self._skin, self._window, term_id).open()

    def _show_card(self) -> None:
        from visualiser.guide.cards import CARDS
        from visualiser.panels.guide import TopicCard

        editor = self._session.editor
        if editor.scene and editor.scene.algorithm_id in CARDS:
            TopicCard(self._skin, editor.scene.algorithm_id, self._window).open()
        elif editor.scene:
            # A topic that is still being written has only its summary.
            editor.noted.emit(editor.scene.algorithm.summary)

    def _show_about(self) -> None:
        from visualiser.panels.about import About

        About(self._skin, self._window).open()

    def _forward(self, otherwise: Callable[[], None]) -> None:
        """In a quiz, the keys that go forward must not run past a question."""
        quiz = self._session.quiz
        quiz.go_on() if quiz.is_concealing else otherwise()

    def _next(self) -> None:
        player, step = self._session.player, partial(self._session.player.step, 1)
        is_exploring = player.depth and not self._session.quiz.attempt
        step() if is_exploring else self._forward(step)

    def _click(self, way: int) -> None:
        if self._session.lecture.pages:
            self._session.lecture.advance(way, self._files.before_turning)
        else:
            self._session.player.to_key_moment(way)

    @property
    def _has_quiz(self) -> bool:
        take = self._session.editor.take
        return take is None or can_quiz(take.run)

    def _switch_quiz(self, on: bool) -> None:
        if on := on and self._has_quiz:
            self._session.actions["paint"].setChecked(False)
            self._session.focus.ask()
        self._session.quiz.switch(on)

    def _check_quiz(self) -> None:
        editor, action = self._session.editor, self._session.actions["quiz"]
        if action.isChecked() and not self._has_quiz:
            action.setChecked(False)
            editor.noted.emit(
                msg(
                    "The quiz is for k-means, DBSCAN, agglomerative clustering, the decision tree, "
                    "the ensembles and the SVM, one run at a time."
                )
            )

    def _guard_previews(self) -> None:
        session = self._session
        session.editor.may_preview = not (
            session.quiz.is_concealing or session.lecture.is_concealing
        )
