"""The first script that each of the bundle's programs runs, before PyInstaller's own.

PyInstaller would put all of the Python modules inside each program, and Windows has two. This points its
importer at one copy beside them. It has no public way to do so: the trial shows that this one works.
"""

import os
import sys

vars(sys)["_pyinstaller_pyz"] = f"{vars(sys)['_MEIPASS']}{os.sep}modules.pyz"
