"""Nothing is lost: saving as one builds, and My machines."""

import shutil
import time
from dataclasses import replace

import pytest

from sandbox import Machine
from sandbox.app.requests import Action
from sandbox.app.screens.workshop.library import Errand
from sandbox.app.screens.workshop.requests import Order
from sandbox.app.storage import my_machines
from sandbox.app.storage.my_machines import Autosave, deleted_folder, files_in, my_folder
from sandbox.errors import SandboxError
from sandbox.machines.parts import Bar
from sandbox.play.catalogue import machine_path
from tools.building import Maker

BAR = Machine(floor=0).add("point", "a", at=(0, 1)).add("point", "b", at=(1, 1)).add("bar", ends=("a", "b"))
LONGER = BAR.set({"b.x": 2})


def kept():
    return [Machine.load(path) for path in files_in(my_folder())]


def saved(autosave, machine):
    autosave.hear(machine)
    autosave.finish()
    return autosave.path


@pytest.fixture
def maker():
    with Maker(size=(900, 520)) as maker:
        maker.press("g")
        yield maker


def test_an_edit_reaches_the_disk_with_no_further_frame(maker):
    assert not my_folder().exists(), "an empty workshop leaves nothing"
    maker.drag((0, 1), (1, 1))
    maker.drag((1, 1), (1, 2))
    for expected in (maker.machine, None):
        deadline = time.monotonic() + 60
        while kept() != [expected or maker.machine]:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        maker.press("ctrl+z")


@pytest.mark.parametrize("whose", ["shelf", "elsewhere", "commented"])
def test_a_file_that_is_not_the_workshops_own_is_never_written(whose, tmp_path):
    path = {"shelf": machine_path("cradle"), "elsewhere": tmp_path / "a.machine"}.get(whose)
    path = path or my_folder() / "a.machine"
    if whose != "shelf":
        path.parent.mkdir(parents=True, exist_ok=True)
        BAR.save(path)
        path.write_text(path.read_text() + "# by hand\n" * (whose == "commented"))
    before = path.read_bytes()
    with Maker(Machine.load(path), path=path) as maker:
        maker.press("g", "ctrl+a", "right")
    assert path.read_bytes() == before
    assert kept()[0] == maker.machine != Machine.load(path)


def test_two_windows_on_one_file_both_keep_their_work():
    path = my_machines.add(BAR)
    first, second, shorter = Autosave(BAR, path), Autosave(BAR, path), BAR.set({"b.x": 0.5})
    assert saved(first, LONGER) == path
    assert saved(second, shorter) != path
    assert (Machine.load(first.path), Machine.load(second.path)) == (LONGER, shorter)


@pytest.mark.parametrize(
    "title", ["../../up", "CON", "a/b\\c:*?", "…", "Крана 起重機", "𐐀" * 80, 'a "b" # c']
)
def test_any_title_names_a_file_in_the_folder(title):
    autosave = Autosave(BAR, my_machines.add(BAR))
    path = saved(autosave, replace(BAR, title=title))
    assert files_in(my_folder()) == [path]
    assert Machine.load(path).title == title
    assert Autosave(Machine.load(path), path).path == path


def test_a_disk_that_refuses_is_reported_and_the_design_is_saved_once_it_can_be(home):
    home.mkdir()
    (home / "saves").write_text("a file, where the folder should be")
    autosave = Autosave(BAR, None)
    with pytest.raises(SandboxError, match="cannot write"):
        saved(autosave, LONGER)
    (home / "saves").unlink()
    autosave.finish()
    assert kept() == [LONGER]


def test_machines_are_named_copied_deleted_and_brought_back(maker):
    def errand(path, chore, icon):
        wait_for_previews()
        maker.click((Errand(path, chore), icon))
        wait_for_previews()

    def wait_for_previews():
        maker.frame(0)
        while maker.app.context.dialog and maker.app.context.dialog.is_moving:
            time.sleep(0.01)
            maker.frame(0)

    maker.drag((0, 1), (1, 1))
    maker.click((Order.LIBRARY, "folder"))
    [path] = files_in(my_folder())
    errand(path, "duplicate", "copy")
    maker.click((path, "name"))
    maker.frame(0, text="Crane")
    maker.press("enter")
    maker.frame(0)
    assert maker.machine.title == "Crane"
    assert sorted(each.title for each in kept()) == ["Crane", "Machine copy"]

    copy = my_folder() / "machine-copy.machine"
    content = copy.read_bytes()
    errand(copy, "delete", "delete")
    assert [path.name for path in files_in(deleted_folder())] == [copy.name] and not copy.exists()
    maker.click((Action.UNDO, "undo"))
    assert copy.read_bytes() == content and not files_in(deleted_folder())

    errand(copy, "insert", "plus")
    assert len(maker.machine.all(Bar)) == 2


def test_undo_outlasts_a_visit_to_another_machine_and_to_the_gallery(maker):
    maker.drag((0, 1), (1, 1))
    maker.drag((1, 1), (1, 2))
    maker.press("ctrl+n")
    assert not maker.machine.items
    maker.drop(files_in(my_folder())[0])
    maker.click((Action.GALLERY, "home"))
    maker.press("o", "ctrl+z")
    assert len(maker.machine.all(Bar)) == 1


def test_a_file_that_cannot_be_read_is_listed_and_left_alone(maker):
    my_folder().mkdir(parents=True)
    (broken := my_folder() / "broken.machine").write_text("[bars]\nb = 3\n")
    shutil.copy(broken, my_folder() / "notes.txt")
    maker.click((Order.LIBRARY, "folder"))
    maker.click((broken, "open"))
    assert "broken.machine, line 2" in maker.notices
    assert files_in(my_folder()) == [broken]
