import os
import tempfile

import pytest

from sqlmine.engine.folders import Folder


@pytest.mark.parametrize("removed", [0, 1, 2])
def test_a_folder_whose_removal_was_cut_short_goes_with_the_next_run(tmp_path, monkeypatch, removed):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder, unlink, left = Folder(), os.unlink, [None] * removed
    for name in "abz":
        (folder.path / name).touch()

    def dying(*arguments, **options):
        left.pop()
        unlink(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(os, "unlink", dying)
        folder.close()
    assert (folder.path / "in-use").exists()
    Folder().close()
    assert list(tmp_path.iterdir()) == []
