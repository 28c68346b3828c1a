"""Second-order recursions over the few states that each word can take."""
