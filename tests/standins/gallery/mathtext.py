import matplotlib.pyplot as plt

plt.plot([0, 1], [0, 1], label=r"$\hat{y} = \theta_0 + \theta_1 x$")
plt.title(r"$J = \frac{1}{2n} \sum_{i=1}^n \left(\hat{y}_i - y_i\right)^2$", fontsize=16)
plt.text(0.5, 0.2, r"$\sqrt{\alpha^2} \in \mathbb{R},\ \int_0^1 f'(x)\,dx$", size=18)
plt.legend()
