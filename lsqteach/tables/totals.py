"""Rows that sum up the others, known by their labels or by their numbers."""

import re

import numpy as np
import pandas as pd

from lsqteach.tables.cells import Row, plain

_ENDING = r" ?(\(.*\))?[:.]?"
TOTAL = re.compile(
    r"((grand |sub-?|class |overall )?(totals?|mean|average)|totale|sum|summe|gesamt|insgesamt"
    r"|somme|avg|median|m(ax|in)imum|mittelwert|durchschnitt|moyenne|variance|[Σ∑]"
    r"|st\.?d\.? ?dev|stdev|standard deviation|[合总總小共] *[计計]|总[和分]|求和|汇总"
    r"|平?均值|(班级)?平均[数分]?|中位数|最[高低大小][分值]|标准差|方差)" + _ENDING,
    re.IGNORECASE,
)
# These can also name a person, a place or a group, so the label alone does not decide.
NAME_OR_TOTAL = re.compile(
    r"((?P<max>max)|(?P<min>min)|(?P<sd>s\.?d|std)|s\.?e|n|count|range)" + _ENDING, re.IGNORECASE
)


def label_in(cells: list[str], kind: re.Pattern[str]) -> str | None:
    labels = (cell for cell in cells[:3] if not cell[:1].isdigit())
    return next((cell for cell in labels if kind.fullmatch(plain(cell))), None)


def summary_rows(frame: pd.DataFrame, rows: list[Row]) -> tuple[list[int], str] | None:
    """Rows whose numbers sum up the rest, and what the first of them equals."""
    if len(frame) < 4:
        return None
    numbers = frame.select_dtypes("number").astype(float)
    with np.errstate(all="ignore"):
        return _extremes_and_spread(numbers, rows) or _sum_or_mean(numbers, frame)


def _extremes_and_spread(numbers: pd.DataFrame, rows: list[Row]) -> tuple[list[int], str] | None:
    """Last rows labelled Max, Min or SD, whose numbers are just that."""
    for start in range(max(len(rows) - 3, 3), len(rows)):
        foot = list(range(start, len(rows)))
        kinds = [_statistic(numbers.iloc[i], rows[i][1], numbers.iloc[:start]) for i in foot]
        if all(kinds):
            return foot, kinds[0]
    return None


def _statistic(own: pd.Series, cells: list[str], above: pd.DataFrame) -> str:
    label = NAME_OR_TOTAL.fullmatch(plain(label_in(cells, NAME_OR_TOTAL) or ""))
    if not label or not any(label.groupdict().values()):
        return ""
    if label["sd"]:  # rounded, and divided by either n or n − 1
        kind = "standard deviation"
        agrees = own.between(0.9 * above.std(ddof=0), 1.1 * above.std())
    elif label["max"]:
        kind, agrees = "largest", own == above.max()
    else:
        kind, agrees = "smallest", own == above.min()
    return kind if own.notna().any() and agrees[own.notna()].all() else ""


def _sum_or_mean(numbers: pd.DataFrame, frame: pd.DataFrame) -> tuple[list[int], str] | None:
    """A first or last row that sums up the rest, with no label or one that we do not know."""
    last = len(frame) - 1
    for row, kind in [(last, "sum"), (0, "sum"), (last, "mean")]:
        own = numbers.iloc[row].to_numpy()
        given = ~np.isnan(own) & (own != 0)
        if kind == "mean":  # every row of a constant column is its mean
            given &= (numbers.max() > numbers.min()).to_numpy()
        others = numbers.drop(index=row).agg(kind).to_numpy(float)
        agrees = np.isclose(others, own, rtol=1e-9, atol=0)[given]
        # One agreement is too often chance, as in 1, 2, 3, unless it is the sum of many rows.
        enough = len(agrees) > 1 or frame.iloc[row].isna().any() or (kind == "sum" and last > 4)
        if len(agrees) > 0 and agrees.all() and enough:
            return [row], kind
    return None
