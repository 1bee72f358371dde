"""The engine for scenes written in Python: it derives their motion from a Lagrangian, with SymPy."""
