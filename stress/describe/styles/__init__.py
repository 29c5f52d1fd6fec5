"""How fields turn a family, or a seed's own style, into values. Parsing never imports these."""
