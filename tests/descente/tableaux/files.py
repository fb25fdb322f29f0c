"""Files as spreadsheets write them."""

import io
import zipfile

import openpyxl


def lists(table):
    return {name: values.tolist() for name, values in table.items()}


def workbook(*sheets, touch=lambda book: None):
    """Its sheets are named F1, F2 and so on, after an empty one. `touch` may alter it."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rank, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"F{rank}")
        for row in rows:
            sheet.append(row)
    touch(book)
    book.save(file)
    return file.getvalue()


def ods(*rows):
    """A row is its cells' attributes, or a number of empty rows."""

    def xml(row):
        if isinstance(row, int):
            return (
                f'<table:table-row table:number-rows-repeated="{row}">'
                '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
            )
        cells = "".join(f"<table:table-cell {cell}></table:table-cell>" for cell in row)
        return f"<table:table-row>{cells}</table:table-row>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="F">'
            + "".join(map(xml, rows))
            + "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_number(value, kind="float"):
    return f'office:value-type="{kind}" office:value="{value}"'
