"""An explorer: the shared view, with ordinary ipywidgets controls joined to it in the browser."""

import base64
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from lsqteach.display.numbers import superscript
from lsqteach.errors import DataError
from lsqteach.explore.linked import Control, Floats
from lsqteach.explore.live import Live
from lsqteach.explore.picture import Picture
from lsqteach.explore.scene import Item, Mark, Note, Panel, shown, to_json
from lsqteach.style import YOURS

_HERE = Path(__file__).parent
_MOVED = {"sync": True, "echo_update": False}  # an echo of each move would only delay the next


class View(anywidget.AnyWidget):
    _esm = (_HERE / "load_once.js").read_text("utf-8")
    _code = traitlets.Unicode((_HERE / "view.js").read_text("utf-8")).tag(sync=True)
    _css = (_HERE / "view.css").read_text("utf-8")

    stage = traitlets.Dict().tag(sync=True)  # the backdrop, the panels and the controls' ranges
    fixed: Any = traitlets.List().tag(sync=True)  # items sent once
    fitted: Any = traitlets.List().tag(sync=True)  # items that Python replaces
    points: Any = traitlets.List().tag(**_MOVED)  # the draggable points, as [xs, ys]
    # jslink needs a trait of the view for each control.
    c0, c1, c2, c3, c4, c5, c6, c7 = (traitlets.Any(0).tag(**_MOVED) for _ in range(8))


class Explorer(Live):
    """Panels, with readouts beside them (under them, if the picture is wide) and controls below.

    `description` is the text alternative: it says what the picture shows.
    """

    def __init__(
        self, description: str, *panels: Panel, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__()
        for index, panel in enumerate(panels):
            panel.index = index
        size = size or ((580, 350) if len(panels) == 1 else (880, 290))
        self._picture = Picture(panels, size)
        self._fixed: list[Item] = []
        self._fitted: list[Item] = []
        self._refit: Callable[[], Sequence[Item]] = list
        self._stage: dict[str, Any] = {
            "description": description,
            "size": size,
            "beside": size[0] <= 640,
            "backdrop": self._picture.svg,
            "panels": self._picture.frames(),
            "controls": [],
        }
        self.view = View()
        self._sliders = widgets.VBox()
        self._switches = widgets.HBox().add_class("lsq-switches")
        self.root = widgets.VBox([self.view, self._sliders, self._switches])
        self.root.add_class("lsq-explorer")

    def slider(self, label: str, low: float, high: float, step: float, value: float) -> Control:
        """A slider. Its `value` is an int if all four numbers are."""
        unit = 1.0
        if step < 1e-5 or step > 1e5:
            # The browser's slider cannot take tiny steps, nor show long numbers.
            power = math.floor(math.log10(max(abs(low), abs(high))))
            unit, label = 10.0**power, f"{label} (×10{superscript(power)})"
        if all(isinstance(number, int) for number in (low, high, step, value)) and unit == 1:
            slider = widgets.IntSlider(value, min=low, max=high, step=step)
        else:
            step = float(f"{step / unit:.6g}")
            places = len(np.format_float_positional(step).partition(".")[2])
            low, high, value = (round(number / unit, places) for number in (low, high, value))
            slider = widgets.FloatSlider(
                value, min=low, max=high, step=step, readout_format=f".{places}f"
            )
        slider.description = label
        self._sliders.children += (slider,)
        return self._join(slider, "value", unit, min=low, max=high, step=step)

    def checkbox(self, label: str, value: bool = False) -> Control:
        checkbox = widgets.Checkbox(value, description=label, indent=False)
        self._switches.children += (checkbox,)
        return self._join(checkbox, "value")

    def choice(self, label: str, options: Sequence[str], index: int = 0) -> Control:
        """A row of buttons, one of them down. Its `value` is that one's index."""
        buttons = widgets.ToggleButtons(options=options, index=index, description=label)
        self._switches.children += (buttons,)
        return self._join(buttons, "index")

    def button(self, label: str, action: Callable[[], object]) -> None:
        """A button that calls `action` and then redraws what `follow` draws."""
        button = widgets.Button(description=label)
        button.on_click(lambda _: action())
        button.on_click(self.refresh)
        self._switches.children += (button,)

    def _join(self, widget: Any, trait: str, unit: float = 1, **bounds: float) -> Control:
        slot = len(self._stage["controls"])
        self._stage["controls"].append({"label": widget.description, **bounds})
        # ipywidgets hands a label to MathJax, and a label may hold the name of a user's column.
        widget.description = re.sub(r"[\\$]", r"\\\g<0>", widget.description)
        control = Control(widget, trait, self.view, slot, unit)
        self.links.append(widgets.jslink((widget, trait), (self.view, control.copy)))
        return control

    def movable(
        self,
        panel: Panel,
        x: ArrayLike,
        y: ArrayLike,
        step: tuple[float, float],
        which: Sequence[int] | None = None,
    ) -> None:
        """Points to drag (all, or `which`), in multiples of `step`. Read them from `points`."""
        self.points = (np.asarray(x, dtype=float), np.asarray(y, dtype=float))
        indices = range(len(self.points[0])) if which is None else which
        self._stage["movable"] = to_json(panel.handle(0, 0, "Point", {}, YOURS)) | {
            "which": [int(index) for index in indices],
            "step": step,
        }
        self.view.observe(self.refresh, "points")

    @property
    def points(self) -> tuple[Floats, Floats]:
        x, y = np.array(self.view.points, dtype=float)
        return x, y

    @points.setter
    def points(self, points: tuple[ArrayLike, ArrayLike]) -> None:
        self.view.points = np.array(points, dtype=float).tolist()

    def draw(self, *items: Item) -> None:
        """Adds items that need Python only once. Linked ones still follow the controls."""
        self._fixed += items
        self._send()

    def follow(self, refit: Callable[[], Sequence[Item]], *controls: Control) -> None:
        """Shows what `refit` returns: now, and when a point or one of `controls` moves.

        ipywidgets keeps one change on its way at a time, so stale frames never queue up.
        """
        self._refit = refit
        for control in controls:
            self.view.observe(self.refresh, control.copy)
        self.refresh()
        self._send()

    def refresh(self, _change: object = None) -> None:
        try:
            self._fitted = list(self._refit())
        except DataError as error:
            self._fitted = [Note(str(error))]
        self.view.fitted = to_json(self._fitted)

    def _send(self) -> None:
        with self.view.hold_sync():
            self.view.stage = {**self._stage, "controls": [*self._stage["controls"]]}
            self.view.fixed = to_json(self._fixed)

    @property
    def items(self) -> list[Item]:
        return [*self._fixed, *self._fitted]

    def __repr__(self) -> str:
        readouts = (str(i) for i in self.items if shown(i) and not isinstance(i, Mark))
        return "\n".join([self._stage["description"], *filter(None, readouts)])

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        png, width = self._picture.still(self.items, self._stage["beside"])
        data = {"image/png": base64.b64encode(png).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": width, "alt": self._stage["description"]}}
