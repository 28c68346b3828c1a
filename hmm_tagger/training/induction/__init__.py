"""Tags without tagged text: a first-order HMM, started from word classes or a dictionary."""
