class UploadRefused(Exception):
    """Nothing of the upload was kept. The message is written for the user."""
