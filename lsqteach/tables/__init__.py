"""Read a table as people really save or paste it. Where two readings are possible, ask."""

import warnings
from collections.abc import Collection
from typing import Literal

import pandas as pd

from lsqteach.errors import DataError, DataWarning
from lsqteach.tables.columns import DATE_ORDERS, to_frame
from lsqteach.tables.layout import Header, find_table
from lsqteach.tables.sources import WORKBOOK_STARTS, Source, content_of, decode, worksheet_rows
from lsqteach.tables.splitting import split_text
from lsqteach.tables.totals import summary_rows

__all__ = ["read_table"]


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    sep: str | None = None,
    decimal: Literal[".", ","] | None = None,
    dates: Literal["dmy", "mdy", "ymd"] | None = None,
    header: Header = "auto",
    sideways: bool | None = None,
    totals: Literal["drop", "keep"] | None = None,
    text: str | Collection[str] = (),
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file, pasted text, or the bytes of an upload.

    Start with no other argument. If two readings are possible, a DataError says which to add:

    - sheet: the worksheet's name, or its number counting from 1
    - sep: the character between cells
    - decimal: "." or ",", the mark before the decimals
    - dates: "dmy", "mdy" or "ymd", the order of day, month and year
    - header: the row that holds the names, counting from 1, or None if there is none
    - sideways: True if each variable is a row, as textbooks print them
    - totals: "drop" or "keep" a row that looks like a total
    - text: the columns to leave as text
    - encoding: the file's encoding, such as "big5"
    """
    _check_choice("decimal", decimal, [".", ","])
    _check_choice("dates", dates, list(DATE_ORDERS))
    _check_choice("totals", totals, ["drop", "keep"])
    if sep is not None and (len(sep) != 1 or sep in '"\r\n'):
        raise DataError('sep must be the one character between cells, such as ";" or " ".')
    if header not in ("auto", None) and type(header) is not int:
        raise DataError("header must be a row's number, counting from 1, or None for no header.")

    content = content_of(source)
    if isinstance(content, bytes) and content.startswith(WORKBOOK_STARTS):
        rows, sep = worksheet_rows(content, sheet), None
    else:
        rows, sep = split_text(
            content if isinstance(content, str) else decode(content, encoding), sep
        )
    table = find_table(rows, sep, header, sideways, totals)
    frame = to_frame(table, sep, decimal, dates, [text] if isinstance(text, str) else text)
    if totals != "keep" and (found := summary_rows(frame, table.rows)):
        indices, kind = found
        if totals is None:
            raise DataError(
                f"{table.place(indices[0])} equals the {kind} of the other numbers. If it sums "
                'them up, add totals="drop". If it is an observation, add totals="keep".'
            )
        frame = frame.drop(index=indices).reset_index(drop=True)
    for notice in table.notices[:5]:
        warnings.warn(notice, DataWarning, stacklevel=2)
    return frame


def _check_choice(argument: str, value: str | None, choices: list[str]) -> None:
    if value is not None and value not in choices:
        raise DataError(f"{argument} must be one of {choices}, not {value!r}.")
