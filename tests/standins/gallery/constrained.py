import matplotlib.pyplot as plt

figure, axes = plt.subplot_mosaic("AAB;CDB", layout="constrained", width_ratios=[1, 2, 1])
for name, ax in axes.items():
    ax.plot([0, 1000], [0, 1e4])
    ax.set(title=name, xlabel="temps")
figure.colorbar(axes["D"].imshow([[1, 2], [3, 4]], aspect="auto"))
