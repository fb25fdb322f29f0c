import matplotlib.pyplot as plt

for k, family in enumerate(["sans-serif", "serif", "monospace"]):
    plt.text(0.05, 0.8 - k / 4, "Où fuit l’œuf ?", family=family, size=18)
    plt.text(0.55, 0.8 - k / 4, "AVANT", family=family, size=18, style="italic", weight="bold")
plt.text(0.4, 0.05, "penché", rotation=30, bbox={"boxstyle": "round", "fc": "yellow"})
