cerium_layer(types USES base)
