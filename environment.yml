# In a clone:  conda env create -f environment.yml  (or: micromamba create -f environment.yml)
name: ggt
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - babel>=2.16
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - joblib>=1.6
  - matplotlib-base>=3.10.7
  - nbclient>=0.10
  - nbformat>=5.10.4
  - networkx>=3.4
  - openpyxl>=3.1
  - pandas>=2.2.1
  - tomli-w>=1.1
  - tqdm>=4.66
  - voila>=0.5.8
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pip
  - pip:
      # This adds JupyterLab, which we need newer than conda-forge has it, a few small libraries,
      # the tools of the browser tests and Dask.
      - --editable .[test]
