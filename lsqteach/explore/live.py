"""The life of a group of widgets: shown with a still, and closed when its cell runs again."""

import gc
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
from IPython.core.getipython import get_ipython
from ipywidgets import Widget

_made_by_cell: dict[str, list["Live"]] = {}


class _Release(anywidget.AnyWidget):
    """Never shown. The browser frees the widgets whose IDs it is sent, once they are closed."""

    _esm = (Path(__file__).parent / "release.js").read_text("utf-8")


_release = cache(_Release)  # one for the kernel, made when it is first needed


def _close_earlier(run: Any) -> None:
    if earlier := _made_by_cell.pop(run.cell_id, []):
        for live in earlier:
            live.close()
        gc.collect()  # a matplotlib figure is a few MB of cycles, which Python frees only rarely


def _family(widget: Widget) -> Iterator[Widget]:
    yield widget
    for key in ("layout", "style"):
        if widget.has_trait(key):
            yield getattr(widget, key)
    for child in getattr(widget, "children", ()):
        yield from _family(child)


class Live:
    """The base of every explorer. A subclass sets `root` and gives `still()`."""

    root: Any = None

    def __init__(self) -> None:
        self.links: list[Widget] = []
        shell: Any = get_ipython()
        cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")
        if cell:
            _made_by_cell.setdefault(cell, []).append(self)
            shell.events.register("pre_run_cell", _close_earlier)

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a saved notebook shows: data and metadata by MIME type, "text/plain" among them."""
        raise NotImplementedError

    def _widgets(self) -> list[Widget]:
        return [*self.links, *_family(self.root)]

    def close(self) -> None:
        if self.root is not None:
            for widget in self._widgets():
                widget.close()
        # IPython's `Out` keeps every result for good, so let go of what is in this one.
        vars(self).clear()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self.root is None:
            return {"text/plain": "This explorer is closed. Run the cell that made it."}, {}
        data, metadata = self.still()
        _release().send([widget.model_id for widget in self._widgets()])
        view = {"version_major": 2, "version_minor": 0, "model_id": self.root.model_id}
        return (
            {**data, "application/vnd.jupyter.widget-view+json": view},
            {**metadata, "lsqteach": {"still": True}},
        )
