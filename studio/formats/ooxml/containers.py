"""Says what a file is when it is not the package that its name promises."""

import re
from typing import IO

from studio.formats.ooxml.errors import AccessRestricted, PackageError, damaged

ZIP = b"PK"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
PROGRAMS = {"docx": "Word", "xlsx": "Excel", "pptx": "PowerPoint"}
NOUNS = {"docx": "a Word document", "xlsx": "an Excel workbook", "pptx": "a PowerPoint presentation", "pdf": "a PDF"}
LEGACY_STREAMS = {"worddocument": "docx", "workbook": "xlsx", "book": "xlsx", "powerpoint document": "pptx"}
FOREIGN = {
    rb"\{\\rtf": "Rich Text",
    rb"<\?xml": "plain XML",
    rb"(?i)<(!doctype html|html|table|head|meta)|MIME-Version": "a web page",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "an image",
}


def misnamed(actual: str, expected: str) -> PackageError:
    return PackageError(f"The file is {NOUNS[actual]}, not {NOUNS[expected]}. Rename it to end in .{actual}.")


def foreign(what: str, expected: str) -> PackageError:
    return PackageError(f"The file is {what}, not {NOUNS[expected]}. Open it and save a copy as .{expected}.")


def why_not_a_zip(file: IO[bytes], expected: str) -> PackageError:
    file.seek(0)
    head = file.read(1024)
    if not head:
        return PackageError("The file is empty. Copy or download it again.")
    if head.startswith(ZIP):
        return PackageError("The file is cut short or damaged. Copy or download it again.")
    if head.startswith(OLE):
        return _why_ole(file, expected)
    if b"%PDF-" in head:
        return misnamed("pdf", expected)
    if head.startswith(b"version https://git-lfs"):
        return PackageError("The file is a Git LFS pointer. Run `git lfs pull` to fetch the document itself.")
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    what = next((name for pattern, name in FOREIGN.items() if re.match(pattern, start)), None)
    return foreign(what or ("of an unknown kind" if b"\0" in head else "plain text"), expected)


def _why_ole(file: IO[bytes], expected: str) -> PackageError:
    import olefile

    try:
        container = olefile.OleFileIO(file)
        names = {name.lower() for entry in container.listdir(storages=True) for name in entry}
    except Exception:  # olefile lets many kinds of error out of a broken container
        return damaged("it is an encrypted or Office 97–2003 file whose directory cannot be read")
    if "encryptedpackage" in names:
        if names & {"drmencryptedtransform", "drmencrypteddataspace"}:
            return AccessRestricted("Rights management restricts the file. Ask its owner for an unrestricted copy.")
        return PackageError(
            "The file is protected by a password. Remove it under File > Info > Protect, and save a copy."
        )
    for stream, kind in LEGACY_STREAMS.items():
        if stream in names:
            program = PROGRAMS[kind]
            return PackageError(
                f"The file is in the {program} 97–2003 format. Open it in {program} and save it as .{kind}."
            )
    return foreign("in an old binary format", expected)
