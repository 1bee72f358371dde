"""The edits of a machine. Each returns a valid machine, or raises InputError and changes nothing."""

import collections
import dataclasses
import keyword
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from sandbox.errors import distinct_name, plain_name
from sandbox.machines.checks import check_counts, check_item, check_names, linked
from sandbox.machines.forms import Leaf, Record, Reference, changed, leaves
from sandbox.machines.formulas import with_names
from sandbox.machines.joints import Joint, Rope
from sandbox.machines.machine import Machine, in_order
from sandbox.machines.mechanism import GROUND
from sandbox.machines.numbers import addresses_in, with_numbers
from sandbox.machines.parts import Item, NamedPoint, Part
from sandbox.machines.puzzle import Puzzle
from sandbox.machines.settings import Measure, Result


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


def with_world(machine: Machine, **fields: Any) -> Machine:
    """With some fields of its `World` changed. Formulas fare as they do in `put` and `remove`."""
    draft = dataclasses.replace(machine, **fields)

    def value_now(address: str) -> float | None:
        return draft.numbers[address].value if address in draft.numbers else None

    usable = _formulas_without(machine, lambda address: value_now(address) is None)
    kept = {key: text for key, text in usable.items() if value_now(key) == machine.numbers[key].value}
    return with_numbers(dataclasses.replace(draft, formulas=kept), {})


def with_result(machine: Machine, measure: Measure, of: str | None) -> tuple[Machine, str]:
    """With one more result, and its name."""
    is_taken = measure in map(plain_name, machine.named)
    name = machine.fresh_name(measure) if is_taken else measure
    return put(machine, Result(name, measure, of)), name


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
    follow = None if machine.follow in gone else machine.follow
    puzzle = machine.puzzle and _puzzle_without(machine.puzzle, gone)

    def is_lost(address: str) -> bool:
        owner = machine.numbers[address].owner
        return owner in gone | rethreaded if owner else address.startswith("puzzle.") and not puzzle

    formulas = _formulas_without(machine, is_lost)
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

    def moved(address: str) -> str:
        owner = machine.numbers[address].owner or ""
        return renamed.get(owner, owner) + address.removeprefix(owner)

    unspeakable = {old for old, new in renamed.items() if not new.isidentifier() or keyword.iskeyword(new)}
    formulas = {}
    for address, text in machine.formulas.items():
        used = addresses_in(machine, text)
        if not any(machine.numbers[each].owner in unspeakable for each in used.values()):
            formulas[moved(address)] = with_names(text, {typed: moved(each) for typed, each in used.items()})
    follow = machine.follow and renamed.get(machine.follow, machine.follow)
    puzzle = changed(Record(Puzzle), machine.puzzle, "puzzle", change)
    result = dataclasses.replace(machine, items=items, formulas=formulas, follow=follow, puzzle=puzzle)
    for new in renamed.values():
        check_item(result, result.named[new])
    return result


def extract(machine: Machine, names: Iterable[str]) -> Machine:
    """A selection as a machine of its own: its items, their points, and the joints that join only those."""
    kept = set(names)
    kept |= points_of(machine, kept)
    kept |= {each.name for each in machine.all(Joint) if mentions(each) and mentions(each) <= kept}
    return remove(with_world(machine, puzzle=None), *(machine.named.keys() - kept))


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
    return names - {None, GROUND}


def points_of(machine: Machine, names: Collection[str]) -> set[str]:
    """The named points that go wherever some items do."""
    items = [machine.named[name] for name in names]
    own = {item.name for item in items if isinstance(item, NamedPoint)}
    return own.union(*(item.held if isinstance(item, Part) else mentions(item, "point") for item in items))


def _formulas_without(machine: Machine, is_lost: Callable[[str], bool]) -> dict[str, str]:
    """Those of its formulas that neither give nor use a number that is lost."""
    return {
        address: text
        for address, text in machine.formulas.items()
        if not any(map(is_lost, (address, *addresses_in(machine, text).values())))
    }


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
