# From this folder: micromamba create -f environment.yml (or conda env create -f environment.yml)
name: cvkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3
  - formulaic>=1.2
  - ipykernel>=6.29,<7
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - numpy>=2.0
  - pandas>=2.2
  - pyreadstat>=1.3.3
  - python-docx>=1.1
  - scikit-learn>=1.9
  - scipy>=1.14
  - statsmodels>=0.14.5
  - tqdm>=4.66
  - pip
  - pip:
      - matplotlib-fontja>=1.1
      - python-calamine>=0.12
      - -e .
