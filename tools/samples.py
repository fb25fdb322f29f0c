"""Programs that the tests check and the benchmark times."""

EXPERIMENT = """from descente import *

superficie, prix = maisons()
x = superficie / 100

@experience(taux=curseur(0.01, 0.4, depart=0.1))
def essai(taux):
    d = descendre(x, prix, taux, 50)
    tracer_trajet(d.m, d.b, x, prix)
    print("État :", d.etat)
"""
