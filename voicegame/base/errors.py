"""The errors that end a command."""


class UserError(Exception):
    """Bad input or a bad file. The message is one sentence that names the cause."""


class Reported(Exception):
    """A fault of ours that has already been spoken, printed and logged."""


def reason(error: Exception) -> str:
    """An operating system's complaint, fit to end a sentence."""
    return str(getattr(error, "strerror", None) or error).lower().rstrip(".")
