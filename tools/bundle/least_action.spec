"""PyInstaller's recipe. It supplies SPECPATH, workpath, Analysis, PYZ, EXE and COLLECT."""

import re
import sys
from importlib.metadata import files
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]

# What scenes import, ours or a user's. They are loaded from their files, so no analysis sees it.
FOR_SCENES = """
    bisect cmath csv decimal fractions heapq random statistics
    pymunk scipy.integrate scipy.interpolate scipy.linalg scipy.optimize scipy.special
    sympy.abc sympy.physics.mechanics sympy.physics.vector
""".split()
UNUSED = """
    _pytest hypothesis pytest setuptools pkg_resources mypy PIL IPython matplotlib
    curses readline sqlite3 ssl _ssl _hashlib tkinter pydoc_data
    markdown_it pygments pygame._freetype pygame.freetype pygame.ftfont
    scipy.cluster scipy.io scipy.ndimage scipy.signal scipy.stats
""".split()
# The desktop's own graphics drivers need the desktop's own versions of these.
FROM_THE_DESKTOP = re.compile(r"lib(stdc\+\+|gcc_s|E?GL\w*|X\w+|xcb[a-z-]*|drm|gbm|mvec|bsd|md)\.so")
IN_WINDOWS = re.compile(r"api-ms-win-|ucrtbase\.dll")  # since Windows 10, which Python needs
# On Windows, SDL loads these only for kinds of picture and music that the game never opens.
FOR_OTHER_FORMATS = re.compile(
    r"(pygame.)?(lib(jpeg|ogg|opus|opusfile|tiff|wavpack|webp|webpdemux|xmp)(-\d+)?|freetype|portmidi)\.dll"
)
UNWANTED = (FROM_THE_DESKTOP, IN_WINDOWS, FOR_OTHER_FORMATS)

ours = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "sandbox").rglob("*.py"))
]
data = [
    (path, path.parent.relative_to(ROOT))
    for folder in ("scenes", "assets")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
# On Windows, Skia looks beside itself for the Unicode tables that it shapes text with.
data += [(file.locate(), ".") for file in files("skia-python") if file.name == "icudtl.dat"]

found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), str(folder)) for source, folder in data],
    hiddenimports=[*ours, *FOR_SCENES],
    excludes=UNUSED,
    module_collection_mode={"sandbox": "pyz+py"},  # the kernel is compiled from its source
)
# pygame finds its libraries in its own folder, and PyInstaller's hook would put a second copy beside it.
in_pygame = {Path(name).name for name, *_ in found.binaries if Path(name).parent == Path("pygame")}
libraries = [
    (name, *rest)
    for name, *rest in found.binaries
    if not (name in in_pygame or any(pattern.match(name) for pattern in UNWANTED))
]
modules = PYZ(found.pure, name=str(Path(workpath) / "modules.pyz"))
# Each program has an empty archive of its own, which its loader insists on.
program = [("shared_modules", str(HERE / "shared_modules.py"), "PYSOURCE")], PYZ([]), found.scripts
icon = str(ROOT / "assets" / "icon.png") if sys.platform == "win32" else None
programs = [EXE(*program, name="LeastAction", console=False, icon=icon, exclude_binaries=True)]
if sys.platform == "win32":  # where a program is made either with a console or without
    programs.append(EXE(*program, name="sandbox", icon=icon, exclude_binaries=True))
COLLECT(*programs, libraries, found.datas, [("modules.pyz", modules.name, "DATA")], name="LeastAction")
