"""The rules reference: the poker engine, the catalogue, the judge and the host's tools."""
