"""A live figure: controls, and a function from their values to a scene."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mlcourse.scenes.controls import Control
from mlcourse.scenes.palette import COLORS, look_up
from mlcourse.scenes.scene import Scene

if TYPE_CHECKING:
    import matplotlib.figure

State = dict[str, Any]


class Figure:
    """Calls `draw` with one keyword for each control, whenever the reader changes one.

    As the last line of a notebook cell, a figure shows itself live. `presets` are buttons, each
    named by its key, that set some of the controls.

    >>> from mlcourse.scenes import Line, Panel, Slider
    >>> def draw(slope):
    ...     return Scene([Panel([Line([0, 1], [0, slope])])], f"The slope is {slope}.")
    >>> figure = Figure(draw, slope=Slider(-2, 2, 1))
    >>> figure.scene(slope=0.5)
    The slope is 0.5.
    """

    #: How a browser rebuilds a figure of the book: a function's name and its JSON arguments.
    recipe: tuple[str, dict[str, Any]] | None = None

    def __init__(
        self,
        draw: Callable[..., Scene],
        /,
        *,
        title: str = "",
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        **controls: Control,
    ) -> None:
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(
                    f"{name}={control!r} is not a control. "
                    "Use Slider, Choice, Toggle, Play, Handles, Points or Cells."
                )
        self.draw, self.title, self.controls = draw, title, controls
        self.defaults: State = {name: control.default for name, control in controls.items()}
        self.presets = {name: self._store(values) for name, values in (presets or {}).items()}

    def _store(self, values: Mapping[str, Any]) -> State:
        controls = {name: look_up(self.controls, name, "control") for name in values}
        return {name: control.store(values[name]) for name, control in controls.items()}

    def scene(self, **values: Any) -> Scene:
        """The scene with these controls changed, and the rest as they start."""
        return self.scene_at(self.defaults | self._store(values))

    def plot(self, **values: Any) -> "matplotlib.figure.Figure":
        """That scene as a matplotlib figure."""
        return self.scene(**values).plot()

    def scene_at(self, state: State) -> Scene:
        """The scene for a state. Any warning from the drawing function joins its summary."""
        values = {name: control.load(state[name]) for name, control in self.controls.items()}
        with warnings.catch_warnings(record=True) as caught:
            scene = self.draw(**values)
        if not isinstance(scene, Scene):
            raise TypeError(f"A figure's function must return a Scene, but returned {scene!r}.")
        notes = dict.fromkeys(str(warning.message) for warning in caught)
        return self._with_controls(replace(scene, summary=" ".join([scene.summary, *notes])), state)

    def apology(self, state: State, error: Exception) -> Scene:
        """Empty panels and the reason, with the points still there to be dragged somewhere else."""
        kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
        panels = [replace(panel.settled(), marks=[]) for panel in self.opening.panels]
        return self._with_controls(Scene(panels, f"{kind}{error}"), state)

    def _with_controls(self, scene: Scene, state: State) -> Scene:
        panels = list(scene.panels)
        for name, control in self.controls.items():
            for index in control.panels:
                if not (index < len(panels) and panels[index].x.limits and panels[index].y.limits):
                    raise ValueError(
                        f"{name!r} is dragged in panel {index}, so that panel must exist and have "
                        "fixed limits on both axes, such as Axis('x', (0, 1))."
                    )
                marks = [*panels[index].marks, *control.marks(state[name])]
                panels[index] = replace(panels[index], marks=marks)
        return replace(scene, panels=panels)

    @cached_property
    def opening(self) -> Scene:
        """The scene before anything is touched."""
        return self.scene()

    def printed(self) -> Scene:
        """The scene for a reader who cannot touch the controls."""
        return self.opening

    def describe(self) -> dict[str, Any]:
        """Everything about the figure that stays the same from frame to frame, as JSON."""
        controls = [
            {"name": name, "label": control.label or name.replace("_", " ")}
            | {"panels": control.panels}
            | control.describe([preset[name] for preset in self.presets.values() if name in preset])
            for name, control in self.controls.items()
        ]
        return {
            "title": self.title,
            "controls": controls,
            "defaults": self.defaults,
            "presets": list(self.presets.items()),
            "palette": COLORS,
            "recipe": self.recipe,
        }

    def __repr__(self) -> str:
        return self.opening.summary

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        from mlcourse.scenes.display import mimebundle

        return mimebundle(self)
