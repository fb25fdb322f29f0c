"""The usual calls of pandas, SciPy and scikit-learn, as a few lines that run here.

Their lines fit a phone. `np` is NumPy.
"""

from typing import NamedTuple


class Equivalent(NamedTuple):
    package: str
    purpose: str
    """It completes « pour … »."""
    code: str


EQUIVALENTS = {
    "read_csv": Equivalent(
        "pandas",
        "lire un tableau, puis l’une de ses colonnes",
        'from descente import lire_tableau\ndf = lire_tableau("fichier.csv")\nx = df["colonne"]',
    ),
    "linregress": Equivalent(
        "scipy",
        "obtenir la pente, l’ordonnée à l’origine et le coefficient de corrélation",
        "m, b = np.polyfit(x, y, 1)\nr = np.corrcoef(x, y)[0, 1]",
    ),
    "curve_fit": Equivalent(
        "scipy",
        "obtenir les paramètres d’une droite et leurs incertitudes",
        "(m, b), cov = np.polyfit(\n    x, y, 1, cov=True)\nu_m, u_b = np.diag(cov) ** 0.5",
    ),
    "odeint": Equivalent(
        "scipy",
        "résoudre dy/dt = f(y, t) par la méthode du point milieu, à des instants `t` rapprochés",
        "y = [np.array(y0, float, ndmin=1)]\n"
        "for s, h in zip(t, np.diff(t)):\n"
        "    v = y[-1]\n"
        "    w = v + h / 2 * np.array(f(v, s))\n"
        "    pente = np.array(f(w, s + h / 2))\n"
        "    y.append(v + h * pente)\n"
        "y = np.array(y)",
    ),
    "LinearRegression": Equivalent(
        "sklearn",
        "obtenir les coefficients, puis les prédictions",
        "A = np.c_[X, np.ones(len(X))]\n"
        "p = np.linalg.lstsq(A, y)[0]\n"
        "coef, intercept = p[:-1], p[-1]\n"
        "y_pred = X @ coef + intercept",
    ),
    "make_regression": Equivalent(
        "sklearn",
        "disperser des points autour d’une droite (les tirages ne seront pas les mêmes)",
        "hasard = np.random.default_rng(0)\n"
        "X = hasard.normal(size=(100, 1))\n"
        "bruit = hasard.normal(0, 10, 100)\n"
        "y = 40 * X[:, 0] + bruit",
    ),
    "train_test_split": Equivalent(
        "sklearn",
        "mettre de côté un quart des lignes, au hasard",
        "hasard = np.random.default_rng(0)\n"
        "rangs = hasard.permutation(len(y))\n"
        "n = 3 * len(y) // 4\n"
        "a, t = rangs[:n], rangs[n:]\n"
        "X_train, X_test = X[a], X[t]\n"
        "y_train, y_test = y[a], y[t]",
    ),
    "mean_squared_error": Equivalent(
        "sklearn", "calculer la moyenne des carrés des écarts", "mse = np.mean((y - y_pred) ** 2)"
    ),
    "r2_score": Equivalent(
        "sklearn",
        "calculer la part de la variation que le modèle explique",
        "mse = np.mean((y - y_pred) ** 2)\nr2 = 1 - mse / np.var(y)",
    ),
}
