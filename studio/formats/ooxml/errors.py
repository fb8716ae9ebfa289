class PackageError(Exception):
    """The file cannot be read. The message gives the user the cause and what to do."""


class AccessRestricted(PackageError):
    """Rights management (IRM) has encrypted the file."""


def damaged(cause: str) -> PackageError:
    return PackageError(f"The file is damaged: {cause}. Get a new copy, or open it in Office and save it again.")
