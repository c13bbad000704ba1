"""The playground itself: from the state of its controls to a scene."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from mlcourse.figures.catalogue import book_figure
from mlcourse.figures.playground import controls, data, files, models
from mlcourse.figures.playground.inside import Inside
from mlcourse.figures.playground.lessons import LESSONS
from mlcourse.figures.playground.panels import FINE, PLANES, output_panel, verdict
from mlcourse.figures.playground.run import Run
from mlcourse.figures.playground.script import script
from mlcourse.figures.playground.steering import Steering
from mlcourse.scenes import Panel, Scene
from mlcourse.scenes.figure import State
from mlcourse.scenes.scene import Form

T = TypeVar("T")
#: How many times a batch may pass through a layer between frames: about 12 ms in a browser.
LAYER_PASSES_A_FRAME = 420
DIVERGED = "Training diverged: the numbers overflowed. Lower the learning rate, then rewind."


@dataclass
class Draft:
    """The parts of a scene, as they are gathered. Without a network there is nothing to step."""

    offers: dict[str, Any]
    panels: list[Panel] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    last_step: int | None = 0

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """One part that cannot be drawn leaves a notice, and the other parts still show."""
        try:
            yield
        except ValueError as error:
            self.problems.append(str(error))


class Playground(Steering):
    """Data, one or two models, and a look inside the network."""

    def __init__(self) -> None:
        super().__init__()
        self._run: Run | None = None
        self._latest: dict[str, tuple[Any, Any]] = {}

    def compose(self, state: State) -> Scene:
        with np.errstate(all="ignore"):  # a run that overflows says so in words
            return self._compose(state)

    def _compose(self, state: State) -> Scene:
        draft = Draft(offers=self.column_menus())
        examples = data.split(data.drawn([]), 0, 0)
        with draft.noting_problems():
            examples = self.examples(state)
            if examples.source.classes and len(set(examples.y_train.tolist())) < 2:
                raise ValueError("There is nothing to tell apart. Train on points of two classes.")
        usable = not draft.problems
        for suffix in ("", "2") if state["model2"] != "none" else ("",):
            shown, place = None, len(draft.panels)
            with draft.noting_problems():
                if usable and state[f"model{suffix}"] == "network":
                    shown = self._show_network(state, examples, draft)
                elif usable:
                    shown = self._fitted(state, suffix, examples)
                    draft.sentences.append(verdict(examples, shown))
            draft.panels.insert(place, output_panel(f"output{suffix}", examples, shown, state))

        notice, lesson = " ".join(dict.fromkeys(draft.problems)), LESSONS.get(state["lesson"])
        epoch = state["epoch"] if draft.last_step is None else draft.last_step
        stages = self.clock.stages(state)
        draft.offers["python"] = script(state, examples, stages, epoch) if usable else f"# {notice}"
        hidden = controls.hidden(state, len(examples.source.classes), self.sheet is not None)
        form = Form(hidden, draft.offers, hint=lesson.hint if lesson else "", notice=notice)
        summary = " ".join(filter(None, [*draft.sentences, examples.source.remark])) or notice
        return Scene(draft.panels, summary, last_step=draft.last_step, form=form)

    def _show_network(self, state: State, examples: data.Data, draft: Draft) -> models.Fit:
        """Add the network's own panels and sentences, and return what its large map shows."""
        run = self._trained(state, examples)
        inside = Inside(run, state)
        fit, changes = inside.fit(), {at for at, _, _ in state["history"] if 0 < at <= run.epoch}
        draft.panels += [inside.loss_panel(sorted(changes)), inside.diagram_panel()]
        draft.sentences += [verdict(examples, fit), inside.remark()]
        draft.offers |= {"unit": inside.targets(), "weights": inside.fields()}
        draft.problems += [DIVERGED] if run.diverged else []
        draft.last_step = run.epoch if run.diverged else None
        return inside.shown(fit)

    def printed(self) -> Scene:
        """Nobody can press Play on paper, so a network that has yet to start is shown trained."""
        waiting = self.defaults["epoch"] == 0 and self.opening.last_step is None
        return self.scene(epoch=100) if waiting else self.opening

    def leap(self, state: State) -> int:
        try:
            batches = math.ceil(len(self.examples(state).y_train) / state["batch"])
        except ValueError:
            return 1
        return max(1, LAYER_PASSES_A_FRAME // ((batches + 2) * (len(state["layers"]) + 1)))

    def examples(self, state: State) -> data.Data:
        """The data that a state asks for."""

        def make() -> data.Data:
            name, seed = state["data"], state["seed"]
            if name == "drawn":
                return data.split(data.drawn(state["points"]), 0, seed)
            if name == "file":
                if self.sheet is None:
                    raise ValueError("Open a CSV file to go on. A link never carries the file.")
                source = self.sheet.source(*(int(state[column]) for column in controls.COLUMNS))
            elif name == "penguins":
                source = files.penguins()
            else:
                source = data.generated(name, state["n"], state["noise"], seed)
            return data.split(source, state["test"], seed)

        return self._remember("data", [self.sheet, *map(state.get, controls.SAMPLING)], make)

    def _fitted(self, state: State, suffix: str, examples: data.Data) -> models.Fit:
        values = controls.side(state, suffix)
        features = state["features"] if values["model"] in models.ON_FEATURES else ["x1", "x2"]

        def make() -> models.Fit:
            steps = models.build(values, not examples.source.classes, state["seed"])
            title = models.title(values, not examples.source.classes)
            return models.fit(title, steps, examples, features, PLANES[FINE])

        return self._remember(f"model{suffix}", [examples, values, features], make)

    def _trained(self, state: State, examples: data.Data) -> Run:
        run, stages, epoch = self._run, self.clock.stages(state), state["epoch"]
        design = state["features"], state["layers"], state["seed"]
        if not (
            run and (run.data, run.design) == (examples, design) and run.leads_to(stages, epoch)
        ):
            run = self._run = Run(examples, *design, stages[0])
        run.advance(stages, epoch)
        return run

    def _remember(self, slot: str, key: Any, make: Callable[[], T]) -> T:
        """What `make` gives, made again only when the key differs from last time's."""
        if slot not in self._latest or self._latest[slot][0] != key:
            self._latest[slot] = key, make()
        made: T = self._latest[slot][1]
        return made


@book_figure
def playground(link: str = "") -> Playground:
    """The playground, opened at a link if one is given: a whole address, or its part after the #.

    >>> playground("v=1&data=xor&model=svm")  # doctest: +ELLIPSIS
    RBF SVM (... support vectors): training error 0.0%, test error 0.0%.
    """
    figure = Playground()
    figure.defaults = figure.open(link)
    return figure
