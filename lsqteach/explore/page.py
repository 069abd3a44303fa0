"""An explorer as one HTML page that needs neither Python nor a network."""

import json
from pathlib import Path

from lsqteach.display.document import Document
from lsqteach.display.text import Text
from lsqteach.explore.explorer import View


def as_page(view: View, title: str) -> Document:
    """Only for a view that never asks Python for a refit."""
    state = {name: value for name, value in view.get_state().items() if not name.startswith("_")}
    # A "<" in a column's name could otherwise end the script element.
    data = json.dumps(state).replace("<", r"\u003c")
    script = Path(__file__).with_suffix(".js").read_text("utf-8")
    markup = (
        f'<style>{view._css}</style><div class="lsq-page"></div>'
        f'<script type="application/json" id="lsq-state">{data}</script>'
        f'<script type="module">{view._code}{script}</script>'
    )
    return Document(Text(markup, title), title=title)
