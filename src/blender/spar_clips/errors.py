"""What the user can put right."""


class ClipError(Exception):
    """Its message gives the cause and the cure."""
