"""The one loop, which lets time pass and hands on what players did."""
