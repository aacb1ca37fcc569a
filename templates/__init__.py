"""Templates, styles and scripts. This file only lets the folder ship inside the package."""
