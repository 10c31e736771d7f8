"""The Python that runs in the page's workers. It is ordinary Python, and its tests run without a browser."""
