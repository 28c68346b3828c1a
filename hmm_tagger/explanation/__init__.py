"""Why a model chose what it did: its decoders' own figures, as data, tables and drawings."""
