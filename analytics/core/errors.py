"""Problems that are told to the user as a sentence, never as a traceback."""


class InputError(ValueError):
    """The user can fix this. The message names the cause and the remedy."""


class SelectionError(InputError):
    """The selection cannot hold on this data, so nothing can be shown until it changes."""


class UnsuitableDataError(InputError):
    """The data is sound, but lacks what an analysis needs."""


class DownloadError(InputError):
    """Something could not be fetched, and the same request may succeed later."""
