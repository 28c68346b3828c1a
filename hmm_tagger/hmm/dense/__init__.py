"""First-order recursions over every state, for the textbook model and for induction."""
