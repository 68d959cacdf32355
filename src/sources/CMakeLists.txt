cerium_layer(sources USES catalyst)
