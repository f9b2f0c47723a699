"""Parts of a model: objectives, distortions, sparse input and a shared network."""
