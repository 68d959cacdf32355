cerium_layer(functions USES vector)
