"""Where files live, how to read a user's, and how to write one without losing another."""

from sandbox.files.drafts import Draft, remove_abandoned_drafts
from sandbox.files.loading import decode_text, reading
from sandbox.files.locks import taking_turns
from sandbox.files.patience import patiently
from sandbox.files.places import bundled, dated_file, dated_name, typed_path, user_folder
from sandbox.files.saving import create, destination, refuse_existing, replacing, writing

__all__ = [
    "Draft", "bundled", "create", "dated_file", "dated_name", "decode_text", "destination", "patiently",
    "reading", "refuse_existing", "remove_abandoned_drafts", "replacing", "taking_turns", "typed_path",
    "user_folder", "writing",
]  # fmt: skip
