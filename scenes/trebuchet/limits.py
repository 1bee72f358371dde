"""Max and Min, without SymPy's slow attempt to prove which of two formulas is the greater."""

from functools import partial

from sympy import Max, Min

at_least, at_most = partial(Max, evaluate=False), partial(Min, evaluate=False)
