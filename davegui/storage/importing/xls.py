"""Reading an .xls workbook, the format of Excel 2003 and earlier."""

import io
from typing import Any

import xlrd

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.limits import check_rows_so_far
from davegui.storage.importing.sheets import Sheet, Totals, number_text, struck

_MAX_BYTES = 2 * 2**20  # The library reads a whole sheet before any other limit can be checked.


def _text(book: Any, cell: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return number_text(cell.value, number_format.format_str or "")
        case xlrd.XL_CELL_BOOLEAN:
            return "yes" if cell.value else "no"
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    return str(cell.value)


def _sheet(book: Any, source: Any, totals: Totals) -> Sheet:
    sheet = Sheet(source.name, totals, is_hidden=bool(source.visibility))
    if sheet.is_hidden:
        return sheet
    sheet.hidden_rows = {index + 1 for index, row in source.rowinfo_map.items() if row.hidden}
    sheet.hidden_columns = {index for index, column in source.colinfo_map.items() if column.hidden}
    sheet.merged_down = [(left, top + 1, end) for top, end, left, right in source.merged_cells if right == left + 1]
    filled_rows = [index for index in range(source.nrows) if any(source.row_values(index))]
    check_rows_so_far(len(filled_rows))
    for index in filled_rows:
        for column, value in enumerate(source.row_values(index)):
            if value != "":
                cell = source.cell(index, column)
                font = book.font_list[book.xf_list[cell.xf_index].font_index]
                sheet.put(index + 1, column, struck(_text(book, cell)) if font.struck_out else _text(book, cell))
    return sheet


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > _MAX_BYTES:
        raise InvalidContent("it is over 2 MB, which is the most that davegui imports as .xls; save it as .xlsx")
    sheets = []
    totals = Totals()
    try:
        options = {"formatting_info": True, "ragged_rows": True, "on_demand": True}
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
        for index in range(book.nsheets):
            sheets.append(_sheet(book, book.sheet_by_index(index), totals))
            book.unload_sheet(index)
    except InvalidContent:
        raise
    except Exception as error:  # For a damaged file, the library raises whatever error it runs into.
        raise ValueError(error) from None
    return sheets
