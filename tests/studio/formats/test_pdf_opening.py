import pikepdf
import pytest

from studio.formats.pdf.opening import PdfUnreadable, open_pdf, open_pdfium
from tests.support.pdf import sound


def with_password():
    sample = sound()
    sample.saving["encryption"] = pikepdf.Encryption(user="secret", owner="secret")
    return sample.data()


def without_pages():
    sample = sound()
    del sample.pdf.pages[0]
    return sample.data()


@pytest.mark.parametrize("opener", [open_pdf, open_pdfium])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"Dear reader", "is not a PDF"),
        (lambda: b"\xef\xbb\xbf\n<!DOCTYPE html>", "a web page"),
        (lambda: b"\x89PNG\r\n", "a PNG image"),
        (lambda: sound().data()[:-200], "cut short"),
        (lambda: sound().data() + b"99 0 obj\n<< /Half", "cut short"),
        (lambda: b"%PDF-1.7\nnothing\n%%EOF", "is damaged"),
        (with_password, "needs a password"),
        (lambda: with_password().replace(b"/Standard", b"/PubSec  "), "certificate or rights management"),
        (without_pages, "no pages"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(opener, make, cause):
    with pytest.raises(PdfUnreadable, match=cause), opener(make()):
        pass


@pytest.mark.parametrize(("before", "after"), [(b"", b""), (b"\xef\xbb\xbf\r\n", b""), (b"", b"\0" * 4000)])
def test_what_mail_and_web_servers_add_at_the_ends_does_no_harm(tmp_path, before, after):
    (tmp_path / "a.pdf").write_bytes(before + sound().data() + after)

    with open_pdfium(tmp_path / "a.pdf") as document:
        assert document[0].get_textpage().get_text_range().startswith("Opening hours")
