"""Rebuilds grammar/weights.txt: a log-linear ranker that gives each line's right readings the most probability."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Sums in a fixed order, so that the weights are the same each time.


import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from assistant.language.scorer import WEIGHTS
from tools.examples import Example, digest, examples

_LEAST_LINES = 2
"""A feature seen in fewer lines than this gets no weight."""
_L2 = 1.0
_WRONG_MARGIN = 1.5
"""A wrong action must lose by this much more than a question or silence would."""
_SMALLEST_WEIGHT = 0.04
_STEPS = 75


def train(found: list[Example]) -> dict[tuple[str, str], float]:
    """Fits all the features, drops those that hardly count, and fits the rest again."""
    names, matrix = _matrix(found)
    weights = _fitted(found, matrix, np.zeros(len(names)), _STEPS)
    kept = np.flatnonzero(np.abs(weights) >= _SMALLEST_WEIGHT)
    weights = _fitted(found, matrix[:, kept], weights[kept], _STEPS // 3)
    return {names[column]: weight for column, weight in zip(kept, weights.round(2), strict=True) if weight}


def _matrix(found: list[Example]) -> tuple[list[tuple[str, str]], csr_matrix]:
    """A row for each candidate, and an empty one for talk."""
    lists = {id(listed): listed for example in found for candidate in example.candidates for _, listed in candidate}
    classes = sorted({name for example in found for candidate in example.candidates for name, _ in candidate})
    features = sorted(set().union(*lists.values()))
    offsets = {name: at * len(features) for at, name in enumerate(classes)}
    places = {feature: at for at, feature in enumerate(features)}
    numbered = {key: np.fromiter(map(places.get, listed), np.int32) for key, listed in lists.items()}
    rows = [candidate for example in found for candidate in (*example.candidates, [])]
    columns = np.concatenate([numbered[id(listed)] + offsets[name] for row in rows for name, listed in row])
    starts = np.cumsum([0, *(sum(len(listed) for _, listed in row) for row in rows)])
    matrix = csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(classes) * len(features)))
    matrix.sum_duplicates()  # It also sorts each row, whose features come from sets in no fixed order.
    firsts = np.cumsum([0, *(len(example.verdicts) for example in found)])
    by_line = csr_matrix((np.ones(len(rows), np.float32), np.arange(len(rows)), firsts)) @ matrix
    kept = np.flatnonzero(by_line.getnnz(axis=0) >= _LEAST_LINES).tolist()
    return [(classes[column // len(features)], features[column % len(features)]) for column in kept], matrix[:, kept]


def _fitted(found: list[Example], matrix: csr_matrix, start: np.ndarray, steps: int) -> np.ndarray:
    sizes = [len(example.verdicts) for example in found]
    firsts = np.cumsum([0, *sizes[:-1]])
    line = np.repeat(np.arange(len(found)), sizes)
    counts = np.array([example.weight for example in found])
    right = np.array([each == "right" for example in found for each in example.verdicts])
    costs = _WRONG_MARGIN * np.array([each == "wrong" for example in found for each in example.verdicts])
    possible = np.ones(len(right), dtype=bool)

    def share(scores: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores = np.where(among, scores, -np.inf)
        top = np.maximum.reduceat(scores, firsts)
        odds = np.exp(scores - top[line])
        total = np.add.reduceat(odds, firsts)
        return top + np.log(total), odds / total[line]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (matrix @ weights.astype(np.float32)).astype(float)
        (whole, expected), (wanted, aimed) = share(scores + costs, possible), share(scores, right)
        gradient = matrix.T @ ((expected - aimed) * counts[line]).astype(np.float32) + _L2 * weights
        return counts @ (whole - wanted) + _L2 / 2 * weights @ weights, gradient

    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 5}).x


def written(weights: dict[tuple[str, str], float], stamp: str) -> str:
    lines = [
        "# Built by `make train`. Under each class: a weight and its feature, the most telling first.",
        f"# {stamp}",
    ]
    last = None
    for (name, feature), weight in sorted(weights.items(), key=lambda pair: (pair[0][0], -abs(pair[1]), pair[0][1])):
        if name != last:
            lines.append(f"[{(last := name)}]")
        lines.append(f"{weight:g} {feature}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    lines = examples()
    trained = train(lines)
    WEIGHTS.write_text(written(trained, digest(lines)), encoding="utf-8")
    print(f"{len(trained)} weights from {len(lines)} lines")
