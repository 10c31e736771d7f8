"""Tenliner in a browser: the same Python, run by Pyodide in a worker.

`runtime` gathers and builds what every site needs, `site` adds the pages and the programs, and `server` and
`output` serve or write the result. `worker` is the Python that runs in the browser, and `page` is the
TypeScript around it.
"""
