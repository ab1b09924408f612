"""Opening and saving files in LibreOffice, as a user would."""

import os
import shutil
import subprocess

import pytest


def saved_by_libreoffice(paths, folder, suffix="xlsx"):
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs LibreOffice")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / f"{path.stem}.{suffix}" for path in paths]
