class AuditError(Exception):
    """No audit can take place. The message is written for the user."""


class BrowserUnavailable(AuditError):
    pass


class BrowserBroken(BrowserUnavailable):
    """It is installed, but keeps failing before any file is shown."""


class FileError(Exception):
    """One file cannot be audited. The message gives the cause; the other files go on."""


class EmptyFile(FileError):
    pass


class TimedOut(FileError):
    """The cause may be a busy machine or server."""


class PageLost(FileError):
    """The browser crashed or was killed, which need not be the file's fault."""
