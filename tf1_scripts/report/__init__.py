"""Many seeds of every experiment, and what they say of the articles' claims."""
