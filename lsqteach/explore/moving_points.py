"""`explore.points`: drag the data, and the table of sums and the line follow."""

from operator import itemgetter
from typing import Any

from lsqteach.display.document import table
from lsqteach.display.fits import by_row
from lsqteach.display.numbers import decimal
from lsqteach.display.text import maths, styled
from lsqteach.errors import DataError
from lsqteach.explore.explorer import Explorer
from lsqteach.explore.scene import Formula, Html, Item, Note, Panel, limits
from lsqteach.explore.your_line import power_of_ten
from lsqteach.solvers import fit_line
from lsqteach.style import BEST, GREEN, GUIDE, YOURS

MOST_POINTS = 16  # the table folds beyond this, and could hide the row that is being dragged
_SOLID = BEST._replace(dash=())
# Columns of one width, so that the table stays still while its numbers change.
_STEADY = """<style>
.lsq-sums > div {{ margin: 0 !important; padding: 0 !important }}
.lsq-sums table {{ width: 100%; table-layout: fixed; font-size: {}px !important }}
.lsq-sums :is(td, th) {{ padding: 1px 6px !important; white-space: nowrap }}
.lsq-sums th:first-child {{ width: 1.5em }}
</style>"""


class PointsExplorer(Explorer):
    """`fit` is the fit to the points as they lie now."""

    def __init__(self, start: Any) -> None:
        self._start = start
        self._panel = panel = Panel(
            limits(start.x, margin=0.3), limits(start.y, margin=0.3), start.x_name, start.y_name
        )
        super().__init__(
            f"Scatter plot of {start.y_name} against {start.x_name}, {start.n} points that you "
            "can drag, with their table of sums, their mean point and their least-squares line.",
            panel,
            size=(490, 410),
        )
        across, up = (power_of_ten((high - low) / 15) for low, high in (panel.xlim, panel.ylim))
        self.movable(panel, start.x, start.y, (across, up))
        self.button("Put the points back", self.reset)
        self.draw(panel.line(start.slope, start.intercept, GUIDE, size=1.5))
        self.follow(self._refitted)

    @property
    def fit(self) -> Any:
        return fit_line(*self.points)

    def reset(self) -> None:
        self.points = (self._start.x, self._start.y)

    def _refitted(self) -> list[Item]:
        fit, panel = self.fit, self._panel
        x, y = self.points
        mean = f"({decimal(fit.mean_x)}, {decimal(fit.mean_y)})"
        return [
            panel.sticks(fit.mean_x, *panel.ylim, GREEN, solid=False),
            panel.line(0, fit.mean_y, GREEN, size=2),
            panel.line(fit.slope, fit.intercept, _SOLID),
            panel.dots(fit.mean_x, fit.mean_y, GREEN, size=7),
            panel.dots(x, y),
            *map(self._number, range(fit.n)),
            Html(self._table(fit)),
            Note(f"Mean point {mean}", GREEN),
            Note(f"lxy = {decimal(fit.lxy, 6)}, lxx = {decimal(fit.lxx, 6)}"),
            Formula(
                "Best line (grey: at the start)", [(fit.slope, "x"), (fit.intercept, "")], _SOLID
            ),
        ]

    def _number(self, i: int) -> Item:
        """A point's number: on its right, unless another point's ring is there."""
        panel, (x, y) = self._panel, self.points
        gap, rise = (panel.xlim[1] - panel.xlim[0]) / 32, (panel.ylim[1] - panel.ylim[0]) / 20
        if any((x > x[i]) & (x < x[i] + 3 * gap) & (abs(y - y[i]) < rise)):
            return panel.label(x[i] - gap, y[i], str(i + 1), anchor="end")
        return panel.label(x[i] + gap, y[i], str(i + 1), anchor="start")

    def _table(self, fit: Any) -> str:
        exact = fit.exact
        without_y_squared = itemgetter(0, 1, 2, 4)
        rows = by_row(fit.rows, lambda i: without_y_squared(exact.sums_row(i)), fold=True)
        for row, moved in zip(
            rows, (fit.x != self._start.x) | (fit.y != self._start.y), strict=True
        ):
            if moved:
                row[0] = styled(f"▸{row[0]}", f"font-weight:bold;color:{YOURS.colour}")
        totals = ["Σ", exact.sum_x, exact.sum_y, exact.sum_xx, exact.sum_xy]
        sums = table([maths(name) for name in ("i", "x", "y", "x²", "xy")], rows, totals)
        size = 17 if fit.n <= 10 else 13
        return f'{_STEADY.format(size)}<div class="lsq-sums">{sums.html}</div>'


def points(x: Any, y: Any) -> PointsExplorer:
    """Drag the points, and watch the table of sums, the mean point and the best line follow."""
    fit = fit_line(x, y)
    if fit.n > MOST_POINTS:
        raise DataError(
            f"There are {fit.n:,} points, and the table has room for {MOST_POINTS}. "
            "Give fewer, or use lsq.explore.line."
        )
    return PointsExplorer(fit)
