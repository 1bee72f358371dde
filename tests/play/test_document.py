import codecs
import sys
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.errors import InputError
from sandbox.toml.document import MAX_BYTES, MAX_LINES, read_document

CLEAN = 'format = 1\nscene = "trebuchet"\n\n[params]  # façade\nrelease_angle = "45°"\n'

AWKWARD = '''\
text = """
x = 45°
[not a table] \\""" "" ""\"""
literal = \'\'\'
text = 1 # it's text\'\'\'
"a = b" = "no\u00a0break “and” # curls"
list = [  # a ] in a comment
  [1.5, "]"],
  {x = 1},
]
point = {x = 1, y.z = 2}
dotted.a = 1979-05-27 07:32:00
dotted.b = true
[outer.inner]
[outer]
[[shot]]
mass = 1
[shot.wind]
[[shot]]
mass = 2
[shot.wind]
[last]
key = 0x10'''


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("documents") / "mine.toml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return read


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_way_of_saving_gives_the_clean_result(read, mark, encoding, ending):
    document = read(mark + CLEAN.replace("\n", ending).encode(encoding))
    assert document.data == tomllib.loads(CLEAN)
    assert document.near("params", "release_angle") == f"{document.path}, line 5"


@pytest.mark.parametrize("comment", ["", '  # about 6\' 10", or "so"'])
@pytest.mark.parametrize(
    ("typed", "value"),
    [(text, text) for text in ("45°", "6' 10\"", "6'10''", "98 lbs", "2,5", ".5", "True", "trebuchet", "−3")]
    + [
        ("“45 deg”", "45 deg"),
        ("‘a # b’", "a # b"),
        ("“6’ 10””", "6’ 10”"),
        ('"6\' 10""', "6' 10\""),
        ('"C:\\Users\\me"', "C:\\Users\\me"),
        ("\u00a02.5\u00a0", 2.5),
        ("98\u00a0lb", "98 lb"),
        ("[1,\u00a02]", [1, 2]),
        ("[2 ft, -3, A]", ["2 ft", -3, "A"]),
        ("[“a, b”, 'c]', [45°]]", ["a, b", "c]", ["45°"]]),
        (
            "{ top speed = 2,5 mph, at = [1,2], on = True }",
            {"top speed": "2,5 mph", "at": [1, 2], "on": "True"},
        ),
    ],
)
def test_values_that_toml_rejects_are_kept(read, typed, value, comment):
    assert read(f"x = {typed}{comment}\ny = 1").data == {"x": value, "y": 1}


def test_loose_names_stay_as_typed_and_are_found_in_any_spelling(read):
    document = read("\u00a0\n[ My Params ] # mine\n\u00a0Sling Length = 2\n“arm” = [\n1]\nθ = 3\n")
    assert document.data == {"My Params": {"Sling Length": 2, "arm": [1], "θ": 3}}
    assert document.near("My Params", "Sling Length") == f"{document.path}, line 3"
    assert document.near("my_params", "θ") == f"{document.path}, line 6"
    assert document.near("absent") == document.near() == str(document.path)


def test_valid_toml_keeps_its_meaning_beside_a_repaired_line(read):
    assert read(AWKWARD).data == tomllib.loads(AWKWARD)
    document = read("top speed = 9 mph\n" + AWKWARD)
    assert document.data == {"top speed": "9 mph"} | tomllib.loads(AWKWARD)
    assert document.near("point", "y", "z").endswith("line 12")
    assert document.near("last", "key").endswith("line 24")


def test_each_table_of_an_array_has_its_own_lines(read):
    document = read("[[body]]\nmass = 1\n[[body]]\nname = 'b'\nmass = 2\nshape = { radius = 1 }")
    assert document.near("body", 0, "mass").endswith("line 2")
    assert document.near("body", 1, "mass").endswith("line 5")
    assert document.near("body", 1, "shape", "points", 3).endswith("line 6")
    assert document.near("body", 1, "absent").endswith("line 3")


REFUSALS = {
    "repeated key": ("a = 1\n\na = 2", "line 3: 'a' is given twice, first on line 1"),
    "respelt key": ("[p]\narm_mass = 1\nArm Mass = 2", "line 3: .* twice, first as 'arm_mass' on line 2"),
    "respelt inline key": ("p = {a-b = 1, a_b = 2}", "line 1: .* twice"),
    "repeated table": ("[params]\n[params]", "line 2: 'params' is given twice"),
    "respelt table": ("[params]\n[Params]", "line 2: 'Params' is given twice"),
    "value as table": ("a = 1\n[a]", "line 2: not valid TOML: cannot overwrite"),
    "no equals": ("a = 1\nmass: 3", "line 2: expected name = value"),
    "open header": ("[params\na = 1", "line 1: expected name = value or"),
    "no value": ("a =  # later", "line 1: the value is missing"),
    "no name": ("\n = 3", "line 2: a name is missing"),
    "stray dot": ("a..b = 3", "line 1: a name is missing"),
    "open quote": ('a = "45 deg\nb = "x"', "line 1: the quotes"),
    "open array": ("\na = [1,\nb = 2", "line 2: a bracket"),
    "open text": ('a = """x\nb = 2', "line 1: not valid TOML: unterminated string"),
    "two on a line": ("a = 1 b = 2", "line 1: more than one ="),
    "deep array": ("a = " + "[" * 400_000 + "]" * 400_000, "line 1: nested too deeply"),
    "deep inline table": ("a = " + "{a=" * 100_000, "line 1: nested too deeply"),
    "deep key": ("a." * 400_000 + "a = 1", "line 1: nested too deeply"),
    "deep header": ("[ " + '"a".' * 200_000 + "a]", "line 1: nested too deeply"),
    "deep inline key": ("a = {" + "a." * 400_000 + "a = 1}", "line 1: nested too deeply"),
    "long integer": ("a = " + "9" * 900_000, "line 1: the number is too large"),
    "large integer": ("\na = [0x" + "f" * 5000 + "]", "line 2: the number is too large"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
    "zeros": (bytes(64), "not a text file"),
    "large file": (b"#" * (MAX_BYTES + 1), "the limit is 1 MB"),
    "long file": ("\n" * (MAX_LINES + 1), "too long"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_refusal_names_the_file_the_line_and_the_cause(read, fault):
    content, cause = REFUSALS[fault]
    with pytest.raises(InputError, match=rf"mine\.toml.*{cause}"):
        read(content)


TOO_LONG = "no such file" if sys.platform == "win32" else "cannot read"  # as each system reports such a name


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent.toml", "no such file"), ("", "a folder"), ("x" * 5000, TOO_LONG), ("\0", "file name")],
    ids=["missing", "folder", "unreadable", "impossible"],
)
def test_a_path_that_cannot_be_read_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        read_document(tmp_path / name)


KEYS = st.text("ab.=#[]'\"\\é", max_size=4)
TEXTS = st.text() | st.text("\"'\\\n#[]{}=.\u00a0“ ")
VALUES = st.recursive(
    TEXTS | st.integers() | st.floats(allow_nan=False) | st.booleans() | st.datetimes(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(KEYS, values, max_size=3),
    max_leaves=10,
)


@settings(max_examples=200)
@given(st.dictionaries(KEYS, VALUES, max_size=4), st.booleans())
def test_valid_toml_means_what_tomllib_says(read, data, multiline):
    text = tomli_w.dumps(data, multiline_strings=multiline)
    assert read(text).data == tomllib.loads(text)


PIECES = [*"aA1 .,=#[]{}\"'\\\n\r\u00a0\ufeff“”°", '"""', "'''", "\na = ", "\nb c = ", "\n[a]\n", "\n[[a]]\n"]


@settings(max_examples=800)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_file_gives_a_document_or_one_line_of_error(read, content):
    try:
        assert isinstance(read(content).data, dict)
    except InputError as error:
        assert "mine.toml" in str(error)
        assert "\n" not in str(error)
