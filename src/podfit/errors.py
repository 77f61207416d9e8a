"""The exception for invalid input, the only one that podfit raises intentionally."""


class InputError(ValueError):
    """Invalid input. The message names the file, the line and the cause.

    `usage` is advice about command-line flags, which the web UI omits.
    """

    def __init__(
        self, cause: str, *, file: str | None = None, line: int | None = None, usage: str = ""
    ) -> None:
        self.cause, self.file, self.line, self.usage = cause, file, line, usage
        location = ", ".join(filter(None, [file, f"line {line}" if line else None]))
        message = f"{cause}; {usage}" if usage else cause
        super().__init__(f"{location}: {message}" if location else message)

    def with_default_file(self, file: str) -> "InputError":
        """Return a copy of the error that names `file`, unless it already names a file."""
        return InputError(self.cause, file=self.file or file, line=self.line, usage=self.usage)
