cerium_layer(base PRIVATE mimalloc)
