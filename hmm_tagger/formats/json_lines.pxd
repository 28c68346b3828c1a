# Compiled as it stands: it looks at every token of every line.
