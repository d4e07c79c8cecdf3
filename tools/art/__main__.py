"""Run from tools/ as `python -m art`."""

from . import app_icon, atlas, donuts

atlas.bake()
donuts.bake()
app_icon.bake()
