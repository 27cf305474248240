"""The errors that are not ours: bad input, and a broken problem."""


class InputError(ValueError):
    """Input or options that cannot be used.

    `line` and `column` count from 1, and are None when the fault has no place in the text.
    `option` names the option whose file holds the fault, if it is not in the main input.
    """

    def __init__(
        self, message: str, line: int | None = None, column: int | None = None, *, option: str | None = None
    ) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column
        self.option = option

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return f"line {self.line}, column {self.column or 1}: {self.message}"


class ProblemError(Exception):
    """A user's problem is at fault, as when its reference crashes. It is never held against a program."""
