"""Failures that are not bugs, by what a caller can do about them."""


class Error(Exception):
    """Its message names the cause, then the next step."""


class BadInputError(Error, ValueError):
    """Correct the argument, sentence, plan or file."""


class NotFoundError(Error, LookupError):
    """A file, folder, library, photo or person is not there."""


class BusyError(Error):
    """Another indexer holds the library; try again."""


class StorageError(Error, OSError):
    """A disk is full, read-only or failing, or the library is damaged."""


class NetworkError(Error, ConnectionError):
    """A download failed; trying again resumes it."""


class UnsupportedError(Error):
    """A library, model or format that this release cannot read."""
