site_name: Descente
site_description: Une leçon interactive sur la façon dont un modèle apprend.
copyright: Texte et code sous licence MIT.
site_url: !ENV [SITE_URL, ""]
use_directory_urls: false
exclude_docs: /dev/

nav:
  - La leçon: index.md
  - Exercices:
      - Exercices en Python: exercices.md
      - Au crayon: au-crayon.md
      - Aide-mémoire: aide-memoire.md
  - Bac à sable: bac-a-sable.md
  - Vos données: vos-donnees.md
  - Plus loin:
      - D’autres modèles: plus-loin.md
      - Bien juger un modèle: bien-juger.md
      - Mieux descendre: mieux-descendre.md
  - Enseigner:
      - Préparer un cours: enseigner.md
      - Votre classe: classe.md
      - Écrire vos pages: ecrire.md
  - Glossaire: glossaire.md
  - Crédits: credits.md

theme:
  name: material
  language: fr
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.tabs, toc.integrate, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Passer au thème sombre }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Passer au thème clair }

extra:
  generator: false

extra_css: [assets/theme.css, assets/lecon.css]

plugins:
  - search: { lang: fr }
  - descente: { hors_ligne: true, partout: true }

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - pymdownx.details
  - toc: { toc_depth: 3 }

validation:
  omitted_files: warn
  anchors: warn
