"""Run from tools/ as `python -m art`."""

from . import atlas, donuts

atlas.bake()
donuts.bake()
