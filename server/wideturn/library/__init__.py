"""What a GM starts from: the catalogue and the sample encounters."""
