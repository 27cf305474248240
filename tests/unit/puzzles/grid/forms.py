"""The ways in which people write the same grid. Each takes clean text."""

from tests.unit.puzzles.rescue.forms import each_line


def labelled(text, separator, corner, column, row):
    rows = [line.split() for line in text.splitlines()]
    header = [*corner, *map(column, range(len(rows[0])))]
    body = [[row(y), *words] if row else words for y, words in enumerate(rows)]
    return "".join(separator.join(map(str, line)) + "\n" for line in [header, *body])


def size(text, form):
    rows = text.splitlines()
    return form.format(rows=len(rows), columns=len(rows[0].split())) + "\n" + text


def letter(number):
    return "ABCDEFGH"[number]


def spaced_by(separator):
    return lambda text: text.replace(" ", separator)


def decimal_commas(separator):
    return lambda text: text.replace(".", ",").replace(" ", separator)


FORMS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    **{f"split-by-{gap!r}": spaced_by(gap) for gap in ["\t", ",", ", ", ";", " ; ", "\xa0", "   ", ",\t"]},
    **{f"decimal-commas-{gap!r}": decimal_commas(gap) for gap in [";", "\t", " "]},
    "quoted": lambda text: each_line(
        text.replace(".", ","), lambda line: '"' + line.replace(" ", '","') + '"'
    ),
    "margins": lambda text: (
        ",,,\n" + each_line(text, lambda line: ",," + line.replace(" ", ",") + ",,") + ",,"
    ),
    "blank-lines": lambda text: "\n \n" + text.replace("\n", " \n\n\t "),
    "titles": lambda text: "Test 3, from 2012\n# the hard one\n-----\n" + text,
    "markdown": lambda text: f"```text\n{text}```\n",
    "excel-hint": lambda text: "sep=;\n" + text.replace(" ", ";"),
    "size": lambda text: size(text, "{rows} {columns}"),
    "size-swapped": lambda text: size(text, "{columns} {rows}"),
    "size-and-titles": lambda text: size(text, "Maze\n{rows}x{columns}\nCosts:"),
    "pandas-csv": lambda text: labelled(text, ",", [""], str, str),
    "pandas-print": lambda text: labelled(text, "  ", [" "], str, str),
    "pasted-sheet": lambda text: labelled(text, "\t", [""], letter, lambda y: y + 1),
    "lettered-rows": lambda text: labelled(text, ";", [""], lambda x: x + 1, letter),
    "r": lambda text: labelled(text, " ", [], lambda x: f'"V{x + 1}"', lambda y: f'"{y + 1}"'),
    "named-corner": lambda text: labelled(text, ",", ["y\\x"], lambda x: x + 1, lambda y: y + 1),
    "named-all": lambda text: labelled(text, ",", ["name"], lambda x: f"Col {x}", lambda y: f"Row {y}"),
    "id-column": lambda text: labelled(text, ",", ["id"], lambda x: f"c{x}", lambda y: y + 1),
    "header-only": lambda text: labelled(text, ",", [], letter, None),
}
