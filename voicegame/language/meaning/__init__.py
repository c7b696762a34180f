"""What words were meant as, when they are no phrase: a small model, learnt from wordings."""
