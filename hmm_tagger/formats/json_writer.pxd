# Compiled as it stands: it looks at every passage.
