"""Three ways to weigh binary features. Each takes a sparse matrix of examples by features and each
example's class, and gives weights of features by classes, with the classes' biases as a last row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

Floats = NDArray[np.floating[Any]]
Classes = NDArray[np.intp]
Matrix = Any  # SciPy's sparse arrays carry no types.

_SMOOTHING = 0.1
_PENALTY = 1 / 3
_BAYES_SHARE = 0.1
_NEWTON_STEPS = 3


def _with_bias(examples: Matrix) -> Matrix:
    return sparse.hstack([examples, np.ones((examples.shape[0], 1))], format="csr")


def _indicators(classes: Classes) -> Floats:
    return np.equal.outer(classes, np.arange(classes.max() + 1)).astype(float)


def naive_bayes(examples: Matrix, classes: Classes) -> Floats:
    """Multinomial Naive Bayes with additive smoothing."""
    counts = examples.T @ _indicators(classes) + _SMOOTHING
    priors = np.bincount(classes) / len(classes)
    return np.log(np.vstack([counts / counts.sum(axis=0), priors]))


def maximum_entropy(examples: Matrix, classes: Classes, rounds: int) -> Floats:
    """Improved iterative scaling (Berger, Della Pietra and Della Pietra 1996).

    There is one feature function for each feature and class that occur together. A round moves
    each one's weight by the `d` that solves

        sum over examples of  p(class | example) * exp(d * active) = its count in the data,

    where the sum runs over the examples that have the feature, and `active` is the number of
    functions that hold for the example and that class.
    """
    examples = _with_bias(examples)
    counts = examples.T @ _indicators(classes)
    seen = counts > 0
    active = (examples @ seen.astype(float)).astype(np.intp)
    # Gather each function's terms by `active`: its equation is then a short polynomial in exp(d).
    rows, features = examples.nonzero()
    pair, label = np.nonzero(seen[features])
    numbers = np.cumsum(seen).reshape(seen.shape) - 1
    base = active.max() + 1
    keys = numbers[features[pair], label] * base + active[rows[pair], label]
    distinct, term = np.unique(keys, return_inverse=True)
    function, power = np.divmod(distinct, base)
    cells = (term, rows[pair] * seen.shape[1] + label)
    gather = sparse.csr_array((np.ones(len(term)), cells), shape=(len(distinct), active.size))

    weights, wanted = np.zeros(seen.shape), np.log(counts[seen])
    for _ in range(rounds):
        coefficients = gather @ softmax(examples @ weights, axis=1).ravel()
        step = np.zeros(len(wanted))
        # Newton's method on the equation's logarithm, which is nearly a straight line.
        for _ in range(_NEWTON_STEPS):
            terms = coefficients * np.exp(step[function] * power)
            total = np.bincount(function, terms)
            step -= (np.log(total) - wanted) * total / np.bincount(function, terms * power)
        weights[seen] += step
    return weights


def logistic(examples: Matrix, classes: Classes) -> Floats:
    """Multinomial logistic regression with an L2 penalty, by L-BFGS."""
    examples, wanted = _with_bias(examples), _indicators(classes)
    shape = examples.shape[1], wanted.shape[1]

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape)
        logs = log_softmax(examples @ weights, axis=1)
        slope = examples.T @ (np.exp(logs) - wanted)
        slope[:-1] += _PENALTY * weights[:-1]
        return _PENALTY / 2 * np.square(weights[:-1]).sum() - (logs * wanted).sum(), slope.ravel()

    options = {"maxiter": 40, "maxcor": 5, "ftol": 1e-4}
    best = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    return np.reshape(best.x, shape)


def ensemble(examples: Matrix, classes: Classes) -> Floats:
    """Logistic regression, which trusts the frequent clues near the target, plus a share of Naive
    Bayes, which heeds the rare words of the topic. Both are linear, so their weights add up."""
    return logistic(examples, classes) + _BAYES_SHARE * naive_bayes(examples, classes)
