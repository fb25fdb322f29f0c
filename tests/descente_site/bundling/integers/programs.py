"""Small NumPy programs whose numbers outgrow 32 bits, and calls to all of NumPy's functions."""

import random
import re

import numpy as np

# In a template, V is a vector of five integers, N an integer, L a list, and K a Python integer.
VECTORS = """
np.array(L)
np.asarray(tuple(L))
np.array(L, dtype=int)
np.array(L, dtype="int")
np.array(L, dtype=np.int_)
np.array(L, dtype=np.int32)
np.array(L, dtype=np.int64)
np.array(L).astype(np.uint8)
np.array(L).astype(np.int16)
np.array(L, dtype=float).astype(int)
np.array(range(5))
np.arange(5)
np.arange(K, K + 5)
np.full(5, K)
np.ones(5, dtype=int)
np.zeros(5, int)
np.linspace(0, K, 5, dtype=int)
np.fromiter(L, int)
np.loadtxt(io.StringIO(str(L)[1:-1]), dtype=int, delimiter=",")
np.genfromtxt(io.StringIO(str(L)[1:-1]), dtype=None, delimiter=",")
np.r_[0:5]
np.indices((5,))[0]
np.square(L)
np.random.randint(0, 500_000, 5)
np.random.randint(10**12, size=5)
np.random.randint(L)
np.random.permutation(5)
np.random.choice(900, 5)
np.random.choice(900, 5, replace=False)
np.random.choice(3, 5, p=[0.2, 0.3, 0.5])
np.random.binomial(1000, 0.4, 5)
np.random.binomial(np.array(L), 0.4)
np.random.poisson(50, 5)
np.random.geometric(0.01, 5)
np.random.multinomial(1000, [0.2] * 5)
np.random.RandomState(3).randint(1, 7, 5)
rng.integers(0, 500_000, 5)
rng.permutation(5)
rng.choice(900, 5)
rng.choice(5, 5, p=[0.2] * 5)
rng.binomial(L, 0.3)
""".strip().splitlines()
VECTOR_STEPS = """
(V + V)
(V - V)
(V * V)
(V * N)
(K * V)
(L * V)
(V ** 2)
(V // 7)
(V % 1000)
(V << 9)
(-V)
abs(V)
((V > N) * K)
((V > N) + 1)
np.square(V)
np.power(V, 3)
np.multiply(L, K)
np.maximum(V, K)
np.clip(V, 0, K)
np.where(V > N, K, 0)
np.where(V > N, V, V)
np.cumsum(V)
np.cumsum(V > N)
V.cumprod()
np.diff(V, prepend=0)
np.outer(V, V).sum(axis=0)
np.convolve(V, V, "same")
np.polyval([2, 1, K], V)
np.sort(V)
np.argsort(V, kind="stable")
V.argsort(stable=True)
np.lexsort((V, V))
np.outer(V, V).argmax(axis=1)
np.count_nonzero(np.outer(V, V), axis=0)
np.resize(np.where(V >= 0)[0], 5)
np.resize(V.nonzero()[0], 5)
np.bincount(V % 5, minlength=5)
np.searchsorted(np.sort(V), V)
np.arange(5).searchsorted(V, sorter=np.arange(5))
np.digitize(V, [10, 1000, 100_000])
np.histogram(V % 1000, 5)[0]
np.unique(V, return_inverse=True)[1]
np.resize(np.unique(V, return_counts=True)[1], 5)
np.add.reduceat(V, np.arange(5))
V[V % 5]
np.take(V, V % 5)
np.repeat(V, 1 + V % 3)[:5]
np.random.permutation(V)
np.random.choice(V, 5)
rng.permutation(V)
""".strip().splitlines()
NUMBERS = ["K", "np.square(K)", "np.sum(L)", "np.dot(L, L)", "np.random.randint(10**6)"]
NUMBER_STEPS = """
(N * N)
(N + K)
(N ** 2)
np.abs(N)
np.add(K, N)
np.prod(L)
V[2]
V.sum()
V.prod()
V.max()
(V @ V)
(V > N).sum()
sum(V)
np.argmax(V)
V.argmin()
np.count_nonzero(V)
np.trace(np.outer(V, V))
np.einsum("i,i", V, V)
np.linalg.matrix_power(np.outer(V, V), 2)[0, 1]
""".strip().splitlines()
RESULTS = ["V", "V * 10**6", "N", "N * 10**6", "np.mean((V - V) ** 2)", "np.var(V)"]


def generated(seed):
    draw = random.Random(seed)

    def expand(template, depth):
        integer = draw.choice([-1, 3, 1200, 50_000, 290_000, 2**31 - 3, 10**10])

        def part(found):
            match found[0]:
                case "V":
                    choices = VECTOR_STEPS if depth else VECTORS
                case "N":
                    choices = NUMBER_STEPS if depth else NUMBERS
                case "L":
                    return str([draw.randrange(1, 10 ** draw.randint(1, 6)) for _ in range(5)])
                case _:
                    return f"({integer})"
            return expand(draw.choice(choices), draw.randrange(depth or 1))

        return re.sub(r"\b[VNLK]\b", part, template)

    lines = [f"show({expand(draw.choice(RESULTS), draw.randint(0, 3))})" for _ in range(3)]
    return "\n".join([f"np.random.seed({seed})", f"rng = np.random.default_rng({seed})", *lines])


ARGUMENTS = "|3|v|m|v > 1|[3, 1, 2]|3, 2|v, 1|m, 1|v, v|m, m|m, axis=0"
NOT_CALLED = re.compile(
    "save|load|file|set(err|buf|_)|show|info|test|include|print|dump|seed"  # Files and settings.
    "|^u?(intp|long)$"  # C's own types, which keep their size.
    "|row_stack|default_rng|^resize"  # What they accept depends on NumPy's or Python's version.
)


def sweep():
    """Every function and method on a few small integers. Only the results' types are printed."""
    owners = {"np": np, "np.linalg": np.linalg, "np.ma": np.ma, "np.random": np.random}
    owners |= {"v": np.ndarray, "m": np.ndarray, "np.random.default_rng()": np.random.Generator}
    return [
        "v, m = np.array([2, 0, 1]), np.array([[2, 1, 1], [1, 2, 0], [0, 1, 2]])\n"
        f"print(types({owner}.{name}({arguments})))"
        for owner, namespace in owners.items()
        for name in dir(namespace)
        if name.islower() and name[0] != "_" and not NOT_CALLED.search(name)
        if callable(getattr(namespace, name))
        for arguments in ARGUMENTS.split("|")
    ]
