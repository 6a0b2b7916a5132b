"""What shows the notebooks: JupyterLab, the app and the site."""
