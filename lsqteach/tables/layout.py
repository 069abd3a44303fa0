"""Find the table among the rows: which way up it is, its header, and where it ends."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import mode
from typing import Literal

from lsqteach.errors import DataError
from lsqteach.tables.cells import (
    SAMPLE,
    UNIT,
    Row,
    filled,
    is_missing,
    is_mistyped,
    is_value,
    mostly_values,
    plain,
    quoted,
)
from lsqteach.tables.first_row import could_be_names
from lsqteach.tables.limits import check_limit
from lsqteach.tables.sideways import is_sideways, turned
from lsqteach.tables.totals import NAME_OR_TOTAL, TOTAL, label_in

Header = int | Literal["auto"] | None
_RULE = re.compile(r"[-=:+_─ ]{2,}")
_COMMENT = re.compile(r"#(\s|$)|#[a-z]{2}|//")
_NOTE = re.compile(r"\*|(notes?|sources?|quelle|注|备注|说明|\w*来源)\b|[^\W\d][\w ]*[:=]", re.I)
_UNIT_CELL = re.compile(rf"[(\[].*[)\]]|(?:{UNIT}|%)(?:/(?:{UNIT}))?|units?|单位")


@dataclass
class Table:
    rows: list[Row]
    row_word: str = "Row"  # "Column" once a sideways table has been turned
    names: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def place(self, index: int) -> str:
        return f"{self.row_word} {self.rows[index][0]}"


def find_table(
    rows: list[Row], sep: str | None, header: Header, sideways: bool | None, totals: str | None
) -> Table:
    rows = [row for row in rows if not all(map(_is_blank, row[1]))]
    check_limit("cells", len(rows) * max((len(cells) for _, cells in rows), default=0))
    margin = min((next(j for j, c in enumerate(cells) if c) for _, cells in rows), default=0)
    table = Table([(number, cells[margin:]) for number, cells in rows] if margin else rows)
    if sideways or (sideways is None and header == "auto" and is_sideways(table.rows)):
        table = Table(turned(table.rows, margin, sep), "Column")
    check_limit("columns", max((len(filled(cells)) for _, cells in table.rows[:SAMPLE]), default=0))
    numeric = _numeric_columns(table.rows)
    _take_header(table, numeric, header, sep)
    _drop_notes_and_totals(table, numeric, totals, sep)
    _check_widths(table, sep)
    return table


def _is_blank(cell: str) -> bool:
    return not cell[-1:].isdigit() and (is_missing(cell) or bool(_RULE.fullmatch(cell)))


def _numeric_columns(rows: list[Row]) -> list[int]:
    sample = [cells for _, cells in rows[:SAMPLE] if any(map(is_value, cells))]
    columns = [list(column) for column in zip_longest(*sample, fillvalue="")]
    numeric = [j for j, column in enumerate(columns) if mostly_values(column)]
    if not numeric:
        raise DataError(
            "No column of numbers was found. Put each row on its own line, with a comma or a tab "
            'between its cells, or name the separator, as in sep=":".'
        )
    # A remark beside the table is no guide to where the table starts.
    return [j for j in numeric if 2 * len(filled(columns[j])) >= len(sample)] or numeric


def _at(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[j] if j < len(cells) else "" for j in columns]


def _take_header(table: Table, numeric: list[int], header: Header, sep: str | None) -> None:
    rows = table.rows
    if isinstance(header, int):
        names = dict(rows).get(header)
        if names is None:
            raise DataError(f"header={header} is not a row with cells in it. Rows count from 1.")
        table.names, table.rows = names, [row for row in rows if row[0] > header]
        return

    def has_values(cells: list[str]) -> bool:
        return any(map(is_value, _at(cells, numeric))) and not _COMMENT.match(cells[0])

    def is_observation(cells: list[str]) -> bool:
        whole = len(cells) > numeric[-1] and len(filled(cells)) >= min(2, len(numeric))
        clean = all(is_value(cell) or is_missing(cell) for cell in _at(cells, numeric))
        return whole and clean and has_values(cells) and not _NOTE.match(plain(cells[0]))

    def is_names(cells: list[str]) -> bool:
        words = [cell for cell in _at(cells, numeric) if not is_missing(cell)]
        is_title = not any(cells[1:]) and any(rows[first][1][1:])
        return bool(words) and not any(map(is_value, words)) and not is_title

    start = next((i for i, (_, cells) in enumerate(rows) if has_values(cells)), 0)
    first = next((i for i, (_, cells) in enumerate(rows[:SAMPLE]) if is_observation(cells)), start)
    found = [i for i in range(first) if is_names(rows[i][1])] if header == "auto" else []
    if not found:
        table.rows = rows[start:]
        if header == "auto":
            _question_first_row(table, numeric)
        return
    at = found[-1]
    names, above = rows[at][1], rows[at - 1][1] if at - 1 in found else []
    if len(above) == len(names):
        if all(re.search(r"^\W*\d|^[lIO]\d", cell) for cell in filled(_at(names, numeric))):
            at, names = at - 1, above  # a first observation with a slip in every number
        elif all(_UNIT_CELL.fullmatch(plain(cell)) for cell in filled(_at(names, numeric))):
            units = [plain(cell).strip("()[]") for cell in names]
            names = [f"{a} ({u})" if u else a for a, u in zip(above, units, strict=True)]
        elif all(above) and all(names) and sep != " " and rows[at][0] == rows[at - 1][0] + 1:
            table.notices.append(
                f"{table.place(at)} is read as the header, and the one before it as a title. "
                f"If that is wrong, add header={rows[at - 1][0]}."
            )
        else:  # merged cells leave part of the header in the row above
            names = [name or upper for name, upper in zip(names, above, strict=True)]
    if sep == " " and names[0] == "#" and len(names) > len(rows[first][1]):
        names = names[1:]
    table.names, table.rows = names, rows[at + 1 :]


def _question_first_row(table: Table, numeric: list[int]) -> None:
    (number, cells), *others = table.rows[:SAMPLE]
    labelled = not is_value(cells[0])
    if labelled and any(other[0] == cells[0] for _, other in table.rows[1:]):
        return
    given = [j for j in numeric if j < len(cells) and cells[j]]
    below = [[other[j] for _, other in others if j < len(other)] for j in given]
    if given and could_be_names(_at(cells, given), below, labelled):
        raise DataError(
            f"{table.place(0)}, which starts with {quoted(cells[0])}, can be names or an "
            f"observation. Say which with header={number} or header=None."
        )
    if labelled:
        table.notices.append(
            f"No header was found, so {table.place(0).lower()} is read as an observation. "
            f"If it holds the names, add header={number}."
        )


def _drop_notes_and_totals(
    table: Table, numeric: list[int], totals: str | None, sep: str | None
) -> None:
    def is_note(cells: list[str]) -> bool:
        figures = _at(cells, numeric)
        if not any(is_value(cell) or is_mistyped(cell) for cell in figures):
            # Words in every cell may be an observation that was spelt out.
            is_full = sep != " " and len(filled(cells)) == len(table.names) > 1
            if not is_full:
                return len(filled(cells)) == 1 or not all(map(is_missing, figures))
        return bool(_NOTE.match(plain(cells[0]))) and not all(map(is_value, figures))

    rows = [r for r in table.rows if r[1] != table.names and not _is_comment(r[1], numeric)]
    table.rows = rows
    labels = [None if totals == "keep" else label_in(cells, TOTAL) for _, cells in rows]
    # A label that comes twice, such as N for north, names a group.
    starts = Counter(cells[0] for _, cells in rows)
    names: dict[int, str] = {}
    end = len(rows)
    for i in reversed(range(len(rows))):
        cells = rows[i][1]
        if labels[i] or (end == i + 1 and is_note(cells)):
            end = i
        elif starts[cells[0]] == 1 and label_in(cells[:1], NAME_OR_TOTAL):
            names[i] = cells[0]
        elif not is_note(cells):
            break
    # Under a total at the foot of the table, Max is nobody's name.
    labels[end:] = [labels[i] or names.get(i) for i in range(end, len(rows))]
    for i, label in enumerate(labels):
        if label and i < end and totals is None:
            raise DataError(
                f"{table.place(i)} is labelled {quoted(label)}, but more rows follow. If it sums "
                'up other rows, add totals="drop". If it is an observation, add totals="keep".'
            )
        if label and totals is None:
            table.notices.append(
                f"{table.place(i)} ({quoted(label)}) is left out, as it sums up other rows. "
                'If it is an observation, add totals="keep".'
            )
    table.rows = [row for row, label in zip(rows[:end], labels, strict=False) if not label]
    if not table.rows:
        raise DataError("The table has no rows of numbers under its header.")


def _is_comment(cells: list[str], numeric: list[int]) -> bool:
    return bool(_COMMENT.match(cells[0])) and not all(map(is_value, _at(cells, numeric)))


def _check_widths(table: Table, sep: str | None) -> None:
    width = len(table.names) or mode(len(cells) for _, cells in table.rows)
    for i, (_, cells) in enumerate(table.rows):
        if len(cells) == width or (len(cells) > width and not any(cells[width:])):
            continue
        if len(cells) < width and sep != " " and not any(table.names[len(cells) :] or ["?"]):
            continue
        problem = (
            f"{table.place(i)} ({quoted((sep or ' ').join(cells))}) has {len(cells)} cell(s), "
            f"but the {'header has' if table.names else 'other rows have'} {width}. "
        )
        # A short row may hide a wrong separator, or extra tabs typed to line the columns up.
        run_together = len(cells) == 1 and re.search(r"\d[,;\s]+\d", cells[0])
        if len(cells) > width or sep == " " or run_together or "" in table.names[1 : len(cells)]:
            raise DataError(
                problem + "Give every column a name and every row a cell for it: write NA for a "
                "missing value, and put a tab or a semicolon between cells that hold commas or "
                "spaces. If the first row is only a title, add header=None."
            )
        table.notices.append(problem + "Its last cells are read as missing.")
