"""The classroom: large views that open beside the scene, a page for each topic."""
