"""The fingerprint of the source, by which machine code is found again."""

import os

from sandbox.kernel import sources


def test_a_file_that_changes_during_a_run_gives_a_fingerprint_that_no_later_run_has(tmp_path, monkeypatch):
    path = tmp_path / "edited.py"
    path.write_text("GRAVITY = 9.81\n")
    os.utime(path, (2000, 2000))
    monkeypatch.setattr(sources, "_ROOT", tmp_path)
    monkeypatch.setattr(sources, "_source", sources._source.__wrapped__)

    def in_a_run_from(time):
        monkeypatch.setattr(sources, "_IMPORTED_AT", time)
        return sources.fingerprint_of("edited")

    assert in_a_run_from(1000) != in_a_run_from(3000) == in_a_run_from(4000)
