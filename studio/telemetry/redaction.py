import logging

SECRET_ARGUMENTS = ("key", "token")


class HideLinkSecrets(logging.Filter):
    """Django logs the path of a request that failed. That of a set-up link or an invitation lets a reader in."""

    def filter(self, record: logging.LogRecord) -> bool:
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            for secret in filter(None, map(match.kwargs.get, SECRET_ARGUMENTS)):
                record.msg, record.args = record.getMessage().replace(str(secret), "…"), None
        return True
