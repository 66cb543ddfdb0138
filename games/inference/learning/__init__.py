"""Networks, their file and their training. Only `training` needs JAX. docs/model.md explains."""
