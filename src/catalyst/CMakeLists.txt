cerium_layer(catalyst USES functions)
