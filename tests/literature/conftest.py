import pytest

import sddtools


@pytest.fixture
def extract(tmp_path):
    def run(*descriptions, methods="", **options):
        named = (f"Aus {'bcfgh'[i]}ella\n{text}" for i, text in enumerate(descriptions))
        text = "\n\n".join(filter(None, (methods, *named)))
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        return sddtools.extract(tmp_path / "a.txt", **options)

    return run
