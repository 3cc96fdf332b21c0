"""The one error that visrec raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the file or value, the cause and the fix."""
