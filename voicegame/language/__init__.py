"""English in both directions: phrases to understand, and pieces to speak."""
