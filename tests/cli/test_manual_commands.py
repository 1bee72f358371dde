"""The command lines in the manual are ones that the program takes."""

import re
import shlex
from pathlib import Path

from sandbox.cli.dispatch import _parser, _with_command

ROOT = Path(__file__).parents[2]


def test_every_command_in_a_shell_block_can_be_parsed():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", text, re.DOTALL | re.MULTILINE)).replace("\\\n", " ")
    lines = re.findall(r"^sandbox (.*?)(?: (?:[|>]|&&) .*)?$", blocks, re.MULTILINE)
    assert len(lines) > 20
    parser = _parser()
    for line in lines:
        if "--help" not in line:
            assert parser.parse_args(_with_command(shlex.split(line, comments=True))).execute, line
