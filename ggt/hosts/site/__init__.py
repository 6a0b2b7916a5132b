"""The course as static files, with the engine running in the browser."""
