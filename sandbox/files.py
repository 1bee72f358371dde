"""Where files live, and how to write one without losing another."""

import itertools
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, Literal

import platformdirs

from sandbox.errors import InputError, SandboxError

_PRODUCT = "Least Action"


def bundled(folder: Literal["scenes", "assets"]) -> Path:
    """A folder that ships with the product: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def user_folder(kind: Literal["videos", "pictures", "saves", "settings"]) -> Path:
    """The platform's usual folder for a kind of file, or its place under $SANDBOX_HOME."""
    if home := os.environ.get("SANDBOX_HOME"):
        return Path(home) / kind
    if kind == "settings":
        return platformdirs.user_config_path(_PRODUCT, appauthor=False)
    usual = {
        "videos": platformdirs.user_videos_path,
        "pictures": platformdirs.user_pictures_path,
        "saves": platformdirs.user_documents_path,
    }
    return usual[kind]() / _PRODUCT


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a user's file. An InputError gives the cause, and leaves it to the caller to name the file."""
    try:
        try:
            mode = path.stat().st_mode
        except ValueError:
            raise InputError("this is not a possible file name") from None
        if not stat.S_ISREG(mode):  # a pipe or a device could keep us waiting for ever
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
            raise InputError(f"this is {kind}: give the path of a file")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError("no such file: check the name and the folder") from None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report a refusal by the operating system as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise SandboxError(f"cannot write {path}: {error.strerror or error}") from error


def typed_path(typed: str, folder: Path) -> Path:
    """A name in `folder`, or a whole path. It may begin with ~, and be in quotes."""
    path = Path(typed.strip().strip("\"'"))
    try:
        return folder / path.expanduser()
    except RuntimeError:  # there is no such user
        return folder / path


def dated_name(stem: str) -> str:
    return f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}"


def claim_dated_file(folder: Path, stem: str, suffix: str) -> Path:
    """Create an empty file named for `stem` and this moment. It never takes an existing file's name."""
    dated = dated_name(stem)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        attempts = itertools.count(2)
        path = folder / f"{dated}{suffix}"
        while True:
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                path = folder / f"{dated}-{next(attempts)}{suffix}"
            else:
                return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside `path`, which takes its place only if the block succeeds."""
    target = path.resolve()
    draft = target.with_name(f".{target.stem[:40]}-{secrets.token_hex(4)}{target.suffix}")
    with writing(path):
        if target.exists() and not target.is_file():
            raise SandboxError(f"cannot write {path}: it is not an ordinary file")
        draft.touch(exist_ok=False)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
