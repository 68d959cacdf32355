cerium_layer(vector USES types)
