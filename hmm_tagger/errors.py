"""Every error that a user can cause. A message gives the place, the cause and what to do."""


class Error(Exception):
    """The base of all of this package's errors."""


class InputError(Error, ValueError):
    """A value that cannot be used, such as an empty corpus or a row that does not sum to one."""


class InputTypeError(Error, TypeError):
    """A value of the wrong type, such as a string where a list of words belongs."""


class LimitError(InputError):
    """Input past a documented limit."""


class FormatError(InputError):
    """A text file whose content cannot be read."""


class FileError(Error, OSError):
    """A file that cannot be opened, read or written."""


class ModelError(Error, ValueError):
    """A model file that is damaged, too new, or not a model."""


class WorkerError(Error, RuntimeError):
    """A thread or a process that the system will not start, or has ended."""


def option(keyword: str, value: str = "") -> str:
    """Return a setting's name for a message, in its Python form and then as a flag."""
    flag = "--input-format" if keyword == "format" else "--" + keyword.replace("_", "-")
    in_python = f'{keyword}="{value}"' if value else f"{keyword}="
    return f"{in_python} (or {f'{flag} {value}'.strip()})"


def for_command_line(message: str) -> str:
    """Return the message with only the flag of each setting that `option` named."""
    import re

    return re.sub(r'\b\w+=(?:"[^"]*"|\w*) \((?:or )?(--[^()]+)\)', r"\1", message)
