"""The screens of the lab, which asks "what if?" about any position."""
