cerium_layer(commands USES catalog execution)
