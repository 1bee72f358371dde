"""The player reaching into a state. Whatever that does to the energy is booked as work."""

from collections.abc import Mapping

import numpy as np

from sandbox.core.parameters import Given
from sandbox.core.state import is_set_field, requested_field
from sandbox.core.values import Floats, State
from sandbox.engines.lagrangian.declaration.parts import Button
from sandbox.engines.lagrangian.model import Model
from sandbox.engines.lagrangian.starting import resolve
from sandbox.errors import InputError, SimulationError, find_name
from sandbox.kernel.native import interpret

_LONGEST_MOVE = 0.5  # m or rad: short moves follow a wire, and wind no angle round by whole turns
_CLOSE_ENOUGH = 1e-9  # m or rad
_PARTED = 1e-6  # m: a closed gap drifts by far less than this


def tune(model: Model, state: State, changes: Mapping[str, Given | None]) -> State:
    """Change parameters; None returns one to its default. The coordinates make no jump.

    In a scene that is played in rounds, a change before or after one sets up the next.
    """
    system, values = model.system, model.fields(state.copy())
    for typed, given in changes.items():
        name = find_name("parameter", typed, system.parameters)
        values[requested_field(name)] = 0.0 if given is None else system.parameters[name].read(given)
        values[is_set_field(name)] = given is not None
    if np.array_equal(values.array, state):
        return state
    if system.phases:
        fresh = model.next_round(values.array)  # refuses now what could not be started later
        if values["@phase"] == 0 or system.phases[int(values["@phase"])].ends_round:
            return fresh
    at_once = [name for name, parameter in system.parameters.items() if not parameter.next_round]
    interpret(lambda record: resolve(system, record, at_once), model.names, values.array)
    return _booked(model, state, values.array)


def press(model: Model, state: State, button: Button) -> State:
    """Make the changes of a button, each worked out from the state before any of them."""
    evaluate, parameters = model.dynamics_at(state).evaluate, model.system.parameters
    changes = {name: float(evaluate(value)) for name, value in button.changes.items()}  # type: ignore[arg-type]
    settings = {
        name: parameters[name].write(changes.pop(name)) for name in list(changes) if name in parameters
    }
    state = tune(model, state, settings)
    values = model.fields(state.copy())
    for name, value in changes.items():
        values[name] = value
    values["@jumps"] += any(each.name in changes for each in model.system.coordinates)
    return _booked(model, state, values.array)


def act(model: Model, state: State) -> State:
    """Space: the scene's own button, or the event that waits for it, or else the next round."""
    if model.system.space_button:
        return press(model, state, model.system.space_button)
    values = model.fields(state.copy())
    values["@pressed"] = 1
    holds, pressed = model.dynamics_at(values.array).evaluate.holds, model.system.pressed
    is_awaited = any(each.at_once.has(pressed) and holds(each.at_once) for each in model.system.events)
    return values.array if is_awaited or not model.system.phases else model.next_round(state)


def place(model: Model, state: State) -> State:
    """With time stopped, bring what the hand holds as near to it as it can go, and leave all at rest."""
    system, now = model.system, model.read(state)
    if not now["@grip"]:
        return state
    moved, target = state.copy(), np.array([now["hand_x"], now["hand_y"]])
    positions = [model.rows[each.name] for each in system.coordinates]
    moved[[model.rows[each.rate.name] for each in system.coordinates]] = 0
    model.fields(moved)["@jumps"] += 1
    try:
        for _ in range(100):
            earlier, moved = moved, _toward(model, moved, target)
            if system.constraints:
                moved = _settled(model, moved)
            if np.allclose(moved[positions], earlier[positions], rtol=0, atol=_CLOSE_ENOUGH):
                break
        return _booked(model, state, moved)
    except InputError:
        return state  # the hand is somewhere that the system cannot be


def _toward(model: Model, state: State, target: Floats) -> State:
    """A Gauss-Newton step on the distance from the held point to the target: the best of several lengths."""
    rows, nudge = _movable(model, state), 1e-6

    def misses(shifts: Floats) -> Floats:
        states = np.repeat(state[:, np.newaxis], shifts.shape[1], axis=1)
        states[rows] += shifts
        return model.read_many(states).points("grip") - target

    miss, *nudged = misses(np.column_stack((np.zeros(len(rows)), nudge * np.eye(len(rows)))))
    jacobian = np.nan_to_num((np.reshape(nudged, (len(rows), 2)) - miss).T / nudge)
    step = np.linalg.lstsq(jacobian, -miss, rcond=1e-6)[0]
    size = float(np.linalg.norm(step))
    if not size:
        return state
    lengths = np.append([0, min(size, _LONGEST_MOVE)], _LONGEST_MOVE * 0.6 ** np.arange(24))
    shifts = np.outer(step / size, lengths)
    moved = state.copy()
    moved[rows] += shifts[:, np.nanargmin(np.linalg.norm(misses(shifts), axis=1))]
    return moved


def _movable(model: Model, state: State) -> list[int]:
    """The rows of the coordinates that the hand may move. Only a handle moves driven ones."""
    system, now = model.system, model.read(state)
    is_handle = system.grips[int(now["@grip"]) - 1].body is None
    return [
        model.rows[each.name]
        for each in system.coordinates
        if not now[f"{each.name}.locked"] and (is_handle or each.name not in system.drives)
    ]


def _settled(model: Model, state: State) -> State:
    """Back onto the constraints. A rope that has been given slack, or a floor that has been left, lets go."""
    values, dynamics = model.fields(state.copy()), model.dynamics_at(state)
    for each in model.system.constraints:
        if each.one_sided and dynamics.evaluate(each.gap) > _PARTED:
            values[f"{each.name}.closed"] = 0
    try:
        return model.settle(values.array)
    except SimulationError as error:
        raise InputError(str(error)) from None


def _booked(model: Model, before: State, after: State) -> State:
    model.check(after)
    values = model.fields(_settled(model, after))
    values["work"] += model.read(values.array)["drift"] - model.read(before)["drift"]
    return values.array
