"""Linear regression: least squares, ridge, leave-one-out, and the Bayesian posterior.

Each is a line or two once X = U diag(s) Vᵀ is known. ``decomposition``, ``graded``, ``squared``
and ``products`` find that decomposition accurately and quickly, and can be left unread.
"""

from mlcourse.regression.bayesian import BayesianLinearRegression
from mlcourse.regression.decomposition import svd
from mlcourse.regression.evidence import log_evidence
from mlcourse.regression.ordinary import LinearRegression, least_squares
from mlcourse.regression.penalised import Ridge, RidgeCV, leave_one_out, ridge
from mlcourse.regression.weights import Posterior, posterior

__all__ = [
    "BayesianLinearRegression",
    "LinearRegression",
    "Posterior",
    "Ridge",
    "RidgeCV",
    "least_squares",
    "leave_one_out",
    "log_evidence",
    "posterior",
    "ridge",
    "svd",
]
