"""The one kind of error that is the user's to mend."""


class UserError(Exception):
    """Bad input or a bad file. The message is one sentence that names the cause."""
