"""A script that imports scikit-learn, reads a table and fits. It is timed from outside."""

import numpy as np

from benchmarks.peers.estimators import estimator_of
from benchmarks.probe import request

if __name__ == "__main__":
    asked = request()
    table = np.loadtxt(asked["data"], delimiter=",", skiprows=1)
    given = (table[:, :-1], table[:, -1]) if asked["is_supervised"] else (table,)
    estimator_of(asked["algorithm"])(**asked["parameters"]).fit(*given)
