"""The parts from which variants are made. Each one both acts and describes itself."""
