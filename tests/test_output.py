import gzip
import lzma
import os

import pytest

from hybrid import HybridError
from hybrid.output import open_output


def save(path, text="é\n", **options):
    with open_output(path, **options) as file:
        file.write(text)


@pytest.mark.parametrize(("suffix", "unpack"), [("", bytes), (".gz", gzip.decompress), (".xz", lzma.decompress)])
def test_the_same_text_gives_the_same_bytes(tmp_path, suffix, unpack):
    first, second = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    save(first)
    save(second)
    assert unpack(first.read_bytes()) == "é\n".encode()
    assert first.read_bytes() == second.read_bytes()


def test_an_interrupted_write_leaves_the_old_file(write):
    path = write("out", "old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert (path.read_text(), os.listdir(path.parent)) == ("old", ["out"])


def test_a_link_and_its_files_permissions_stay(write, tmp_path):
    path, link = write("out", "old"), tmp_path / "link"
    path.chmod(0o600)
    link.symlink_to(path)
    save(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_an_input_is_not_replaced_under_any_name(write, tmp_path):
    path, link = write("in", "old"), tmp_path / "link"
    link.symlink_to(path)
    with pytest.raises(HybridError, match="would replace the input"):
        save(link, inputs=[path])
    assert path.read_text() == "old"


def test_standard_output_by_its_device_name(capfd):
    print("first")
    save("/dev/stdout")
    print("last")
    assert capfd.readouterr().out == "first\né\nlast\n"


@pytest.mark.parametrize(("name", "cause"), [("no/out", "No such file"), (".", "folder"), ("new/", "folder")])
def test_a_wrong_place(tmp_path, name, cause):
    with pytest.raises(HybridError, match=cause):
        save(f"{tmp_path}/{name}")
