"""The ratios, in symbols and then in values."""

from algorithms.core.confusion import Confusion
from algorithms.core.formula import formula


def ratio(symbols: str, above: str, below: str, value: float, is_defined: bool) -> str:
    """An arrow, and not an equals sign, leads from 0/0 to the 0 that convention gives it."""
    sign = "=" if is_defined else r"\to "
    return symbols + formula(r"=\frac{$a}{$b}$sign$value", a=above, b=below, sign=sign, value=value)


def precision_formula(counts: Confusion) -> str:
    tp, fp = counts.tp, counts.fp
    return ratio(r"P=\frac{TP}{TP+FP}", str(tp), f"{tp}+{fp}", counts.precision, tp + fp > 0)


def recall_formula(counts: Confusion) -> str:
    tp, fn = counts.tp, counts.fn
    return ratio(r"R=\frac{TP}{TP+FN}", str(tp), f"{tp}+{fn}", counts.recall, tp + fn > 0)
