"""Plain arithmetic that also traces into machine code, and the Runge-Kutta steppers written in it."""
