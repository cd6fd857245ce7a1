# Goes before a twin whose quotients and roots are exact. They are printed as floats are.
import fractions as gavel_fractions
import math as gavel_math
import typing as gavel_typing

for gavel_name, gavel_method in {
    "__str__": lambda value: str(float(value)),
    "__repr__": lambda value: repr(float(value)),
    "__format__": lambda value, layout: format(float(value), layout),
}.items():
    setattr(gavel_fractions.Fraction, gavel_name, gavel_method)


def gavel_exact(value: gavel_typing.Any) -> gavel_typing.Any:
    return gavel_fractions.Fraction(value) if value.__class__ is (0).__class__ else value


def gavel_root(value: gavel_typing.Any) -> gavel_fractions.Fraction:
    scale = 10**40
    return gavel_fractions.Fraction(gavel_math.isqrt(gavel_fractions.Fraction(value) * scale**2 // 1), scale)


def gavel_power(base: gavel_typing.Any, power: gavel_typing.Any) -> gavel_typing.Any:
    return gavel_root(base) if power == 0.5 else gavel_exact(base) ** power


class GavelBase:
    def __init__(self, value: gavel_typing.Any) -> None:
        self.value = value

    def __pow__(self, power: gavel_typing.Any) -> gavel_typing.Any:
        return gavel_power(self.value, power)
