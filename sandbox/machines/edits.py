"""The edits of a machine. Each returns a valid machine, or raises InputError and changes nothing."""

import collections
import dataclasses
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from sandbox.errors import distinct_name
from sandbox.machines.checks import check_counts, check_item, check_names, linked
from sandbox.machines.forms import Leaf, Record, Reference, changed, leaves
from sandbox.machines.formulas import names_in, with_names
from sandbox.machines.joints import Joint, Rope
from sandbox.machines.machine import Machine, in_order
from sandbox.machines.numbers import with_numbers
from sandbox.machines.parts import Item, Part
from sandbox.machines.puzzle import Puzzle
from sandbox.machines.settings import Result


def put(machine: Machine, *items: Item, formulas: Mapping[str, str] | None = None) -> Machine:
    """With items added, or in the place of those with their names.

    A number that this changes drops its formula, and the formulas that use it follow.
    """
    kept = dict(machine.formulas)
    for item in items:
        if kept and item.name in machine.named:
            now = {address: value for address, _, value in leaves(item, item.name)}
            for address, _, value in leaves(machine.named[item.name], item.name):
                if now.get(address) != value:
                    kept.pop(address, None)
    is_new = any(type(machine.named.get(item.name)) is not type(item) for item in items)
    named = {**machine.named, **{item.name: item for item in items}}
    draft = dataclasses.replace(machine, items=tuple(named.values()))
    if is_new:
        check_counts(collections.Counter(map(type, draft.items)).items())
        check_names(draft.items)
    # An item that changes its kind may no longer suit those that mention it.
    changes_kind = is_new and any(item.name in machine.named for item in items)
    touched = [linked(draft, item) for item in (draft.items if changes_kind else items)]
    named |= {item.name: item for item in touched}
    result = dataclasses.replace(machine, items=in_order(list(named.values())), formulas=kept)
    result = with_numbers(result, {}, formulas)
    for name in dict.fromkeys(item.name for item in (*touched, *result.all(Result))):
        check_item(result, result.named[name])
    return result


def remove(machine: Machine, *names: str) -> Machine:
    """Without some items, or those that cannot do without them. Formulas that used them become numbers."""
    gone, items = set(names), list(machine.items)
    while True:
        items = [_letting_go(item, gone) for item in items if item.name not in gone]
        orphans = {item.name for item in items if mentions(item) & gone}
        if not orphans:
            break
        gone |= orphans
    rethreaded = {item.name for item in items if isinstance(item, Rope) and item != machine.named[item.name]}
    formulas = {
        address: text
        for address, text in machine.formulas.items()
        if machine.numbers[address].owner not in gone | rethreaded and not names_in(text) & gone
    }
    follow = None if machine.follow in gone else machine.follow
    puzzle = machine.puzzle and _puzzle_without(machine.puzzle, gone)
    if not puzzle:
        formulas = {address: text for address, text in formulas.items() if not address.startswith("puzzle.")}
    return dataclasses.replace(machine, items=tuple(items), formulas=formulas, follow=follow, puzzle=puzzle)


def rename(machine: Machine, renamed: Mapping[str, str]) -> Machine:
    """With new names for some items, wherever they are mentioned."""

    def change(address: str, form: Leaf, value: Any) -> Any:
        return renamed.get(value, value) if isinstance(form, Reference) else value

    items = tuple(
        dataclasses.replace(
            changed(Record(type(item)), item, item.name, change), name=renamed.get(item.name, item.name)
        )
        for item in machine.items
    )
    check_names(items)
    unusable = {old for old, new in renamed.items() if not new.isidentifier()}
    formulas = {}
    for address, text in machine.formulas.items():
        owner = machine.numbers[address].owner or ""
        if not names_in(text) & unusable:
            formulas[renamed.get(owner, owner) + address.removeprefix(owner)] = with_names(
                text, dict(renamed)
            )
    follow = machine.follow and renamed.get(machine.follow, machine.follow)
    puzzle = changed(Record(Puzzle), machine.puzzle, "puzzle", change)
    result = dataclasses.replace(machine, items=items, formulas=formulas, follow=follow, puzzle=puzzle)
    for new in renamed.values():
        check_item(result, result.named[new])
    return result


def extract(machine: Machine, names: Iterable[str]) -> Machine:
    """A selection as a machine of its own: its items, their points, and the joints that join only those."""
    kept = set(names)
    for name in list(kept):
        item = machine.named[name]
        kept |= set(item.held) if isinstance(item, Part) else mentions(item, "point")
    kept |= {each.name for each in machine.all(Joint) if mentions(each) and mentions(each) <= kept}
    return remove(dataclasses.replace(machine, puzzle=None), *(machine.named.keys() - kept))


def insert(machine: Machine, other: Machine) -> tuple[Machine, list[str]]:
    """With the items of another machine added, and the names that they now have. Its world is left out."""
    taken, renamed = {distinct_name(name) for name in machine.named}, {}
    avoided = taken | {distinct_name(name) for name in other.named}
    for name in other.named:
        if distinct_name(name) in taken:
            stem = name.rstrip("0123456789")[:50]
            numbered = (f"{stem}{number}" for number in range(2, len(avoided) + 3))
            renamed[name] = next(each for each in numbered if distinct_name(each) not in avoided)
            avoided.add(distinct_name(renamed[name]))
    other = rename(other, renamed)
    formulas = {key: text for key, text in other.formulas.items() if other.numbers[key].owner is not None}
    return put(machine, *other.items, formulas=formulas), list(other.named)


def mentions(item: Item, kind: str | None = None) -> set[str]:
    """The names of the other items that an item refers to, or only of the points."""
    found = leaves(item, item.name)
    names = {value for _, form, value in found if isinstance(form, Reference) and kind in (None, form.kind)}
    return names - {None, "ground"}


def _puzzle_without(puzzle: Puzzle, gone: Collection[str]) -> Puzzle | None:
    """It cannot do without what it measures."""
    if not puzzle.subjects.isdisjoint(gone):
        return None
    given = puzzle.given and tuple(name for name in puzzle.given if name not in gone)
    sealed = tuple(name for name in puzzle.sealed if name not in gone)
    return dataclasses.replace(puzzle, given=given, sealed=sealed)


def _letting_go(item: Item, gone: Collection[str]) -> Item:
    """An item without the points that it merely carries, or the pulleys that it merely passes."""
    if isinstance(item, Part) and any(name in gone for name in item.holds):
        return dataclasses.replace(item, holds=tuple(name for name in item.holds if name not in gone))
    if isinstance(item, Rope):
        over = tuple(each for each in item.over if each.on not in gone and each.centre not in gone)
        return dataclasses.replace(item, over=over)
    return item
