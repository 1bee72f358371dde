"""Where files live, and what new ones are called."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

import platformdirs

from sandbox.files.saving import writing

_PRODUCT = "Least Action"


def bundled(folder: Literal["scenes", "assets"]) -> Path:
    """A folder that ships with the product: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def user_folder(kind: Literal["videos", "pictures", "saves", "settings", "cache"]) -> Path:
    """The platform's usual folder for a kind of file, or where $SANDBOX_CACHE or $SANDBOX_HOME puts it."""
    if kind == "cache" and (cache := os.environ.get("SANDBOX_CACHE")):
        return Path(cache)
    if home := os.environ.get("SANDBOX_HOME"):
        return Path(home) / kind
    if kind == "cache":
        return platformdirs.user_cache_path(_PRODUCT, appauthor=False)
    if kind == "settings":
        return platformdirs.user_config_path(_PRODUCT, appauthor=False)
    usual = {
        "videos": platformdirs.user_videos_path,
        "pictures": platformdirs.user_pictures_path,
        "saves": platformdirs.user_documents_path,
    }
    return usual[kind]() / _PRODUCT


def typed_path(typed: str, folder: Path) -> Path:
    """A name in `folder`, or a whole path. It may begin with ~, and be in quotes."""
    path = Path(typed.strip().strip("\"'"))
    try:
        return folder / path.expanduser()
    except RuntimeError:  # there is no such user
        return folder / path


def dated_name(stem: str) -> str:
    return f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}"


def dated_file(folder: Path, stem: str, suffix: str) -> Path:
    """A path in `folder`, which is made if need be, that is named for `stem` and this moment."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{dated_name(stem)}{suffix}"
