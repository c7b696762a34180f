"""Bake-Off: roll the recipe before the timer rings."""
