"""The ways in which people write the same input. Each takes clean text."""


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


def as_spreadsheet(text):
    widest = max(len(line.split()) for line in text.splitlines())
    return each_line(text, lambda line: ",".join(line.split() + [""] * (widest - len(line.split()))))


FORMS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ","),
    "commas-and-spaces": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0"),
    "spreadsheet": as_spreadsheet,
    "quoted": lambda text: each_line(text, lambda line: ",".join(f'"{word}"' for word in line.split())),
    "aligned": lambda text: each_line(text, lambda line: "".join(f"{word:>12}" for word in line.split())),
    "blank-lines-and-indentation": lambda text: "\n \n" + text.replace("\n", " \n\n\t "),
    "no-final-newline": str.rstrip,
    "one-line": lambda text: text.replace("\n", " "),
    "one-number-a-line": lambda text: text.replace(" ", "\n"),
    "leading-zeros": lambda text: each_line(text, lambda line: " ".join(f"0{word}" for word in line.split())),
    "point-zero": lambda text: each_line(text, lambda line: " ".join(f"{word}.0" for word in line.split())),
    "title": lambda text: "Test 3, from 2012\n# the hard one\n" + text,
}
