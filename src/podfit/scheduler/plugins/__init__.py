"""One module per scheduler plugin, with its filter, its scorer and its rejection reasons."""
