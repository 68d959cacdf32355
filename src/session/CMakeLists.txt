cerium_layer(session USES commands execution)
